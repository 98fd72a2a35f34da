"""Sort points into groups of one colour each, in palettes that survive colour blindness."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from splogcore.latent.themes import Theme, Themes
from splogcore.values.arrays import Floats, Indices, Mask
from splogcore.values.frames import JOINER, as_text
from splogcore.values.messages import percent

# Of middling lightness, so that each serves on a white page and on a dark one. Any two themes may
# be neighbours, so all are far apart, and the first, which the largest themes take, are farthest.
THEME_HUES = (
    "#3b82d6", "#e8912d", "#21a179", "#d6495b", "#9467cf", "#3fc1d9", "#ccba00", "#ea90fc",
    "#726c00", "#fc7e84", "#a83684", "#00d896", "#90a2fc", "#307866", "#c06612", "#c090b4",
    "#068412", "#965a60", "#96ba8a", "#0096ae", "#a29024", "#d260b4", "#606696", "#6cb436",
)  # fmt: skip
# After Okabe and Ito's palette: darker for a white page, lighter for a dark one.
HUES = {
    "light": ("#0063b3", "#d98f00", "#009972", "#b85699", "#222222", "#56c0e9", "#b84300"),
    "dark": ("#54bdf2", "#eb9a1c", "#00977d", "#e19bbd", "#f2f4f2", "#4a6be0", "#ffe53c"),
}
# Viridis, without the end that would vanish into the page.
RAMPS = {
    "light": ("#440154", "#443983", "#31688e", "#21918c", "#35b779", "#a5cf22"),
    "dark": ("#6557b5", "#3a72a8", "#21918c", "#35b779", "#90d743", "#fde725"),
}
# Past seven groups, shape tells them apart as well. The cross is kept for erased points.
SHAPES = ("circle", "square", "diamond", "triangle-up", "triangle-down", "star", "pentagon")
# So does a tint, since the points of a large map are too small to have a shape.
_TINTS = {"light": (0, 0.5, -0.45), "dark": (0, -0.42, 0.55)}
_GREY, _PALE, _DIM = "#9097a1", "#c3c8cf", "#565d68"
_NUMBERED = re.compile(r"([0-9]{1,9})(?:: |$)")  # as found groups are
_SHADES = 32
_FEW_VALUES = 2
_MOST_SETS = 127  # each has two swatches, and a point's swatch is sent as a byte


class Swatch(NamedTuple):
    label: str  # empty for a shade of a ramp
    light: str
    dark: str
    shape: str = "circle"


@dataclass(frozen=True)
class Colouring:
    title: str
    groups: Indices  # each point's swatch
    swatches: list[Swatch]
    ends: tuple[str, str] | None = None  # of a ramp
    is_by_theme: bool = False
    values: pd.Series | None = None  # the column that it stands for
    # The rows of each set. The swatches are then the sets', grey, and the sets' again for overlaps.
    members: tuple[Indices, ...] = ()

    def entry_of(self, groups: Indices) -> Indices:
        """The swatches that stand for these in the legend."""
        return groups % (len(self.members) + 1) if self.members else groups

    def switching_off(self, labels: Collection[str]) -> tuple[Indices, Mask]:
        """Each point's swatch, and whether it goes. It has the smallest of its sets that is on."""
        groups, sets = self.groups.copy(), len(self.members)
        is_off = np.array([one.label != "" and one.label in labels for one in self.swatches])
        for n, rows in sorted(enumerate(self.members), key=lambda one: -len(one[1])):
            if not is_off[n]:
                groups[rows[self.groups[rows] > sets]] = sets + 1 + n
        return groups, is_off[self.entry_of(groups)]


def one_colour(points: int) -> Colouring:
    return Colouring("", np.zeros(points, np.intp), [_swatch("", 0)])


def theme_colour(number: str) -> str:
    """A CSS colour for both a light and a dark page. A theme's first part has its colour."""
    lap, hue = divmod(sum(int(step) - 1 for step in number.split(".")), len(THEME_HUES))
    return tinted(THEME_HUES[hue], (0, 0.3, -0.25)[lap % 3])


def hue_of(theme: Theme) -> str:
    return _GREY if theme.is_mixed else theme.colour or theme_colour(theme.number)


def ink_on(colour: str) -> str:
    """Choose black or white, whichever is easier to read on `colour`."""
    luminance = (_channels(colour) / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722)
    return "#111111" if luminance > 0.24 else "#ffffff"


def by_theme(themes: Themes, theme_of: Indices) -> Colouring:
    """Colour by theme, with the legend in the order of their numbers."""
    order = themes.by_number
    swatches = [Swatch(f"{t.mark} {t.name}".strip(), *[hue_of(t)] * 2) for t in order]
    groups = np.array([*map(order.index, themes.members), len(order)])[theme_of]
    return Colouring(
        themes.column or "Theme", groups, [*swatches, Swatch("", _PALE, _DIM)], is_by_theme=True
    )


def by_share_lost(lost: Floats) -> Colouring:
    return _ramp("Share lost", lost.round(9), (percent(lost.min()), percent(lost.max())))


def by_neighbours_kept(kept: Floats) -> Colouring:
    """Colour by neighbours kept, always from none to all, so that two maps can share a legend."""
    colouring = _ramp("Neighbours kept", np.append(kept, [0, 1]), ("0%", "100%"))
    return replace(colouring, groups=colouring.groups[:-2])


def by_sets(column: pd.Series, colours: Mapping[str, str]) -> Colouring:
    """Colour by the named sets. A point in several is a diamond."""
    codes, cells = pd.factorize(as_text(column))
    holders: dict[str, list[int]] = {}
    for code, cell in enumerate(cells):
        for name in cell.split(JOINER):
            holders.setdefault(name, []).append(code)
    names = [name for name in colours if name in holders]
    if not 0 < len(names) <= _MOST_SETS:
        return by_column(column)
    members = tuple(np.flatnonzero(np.isin(codes, holders[name])) for name in names)
    groups = np.full(len(column), len(names))
    for n, rows in enumerate(members):
        groups[rows] = np.where(groups[rows] == len(names), n, len(names) + 1 + n)
    own = [Swatch(name, *[colours[name] or _GREY] * 2) for name in names]
    rest = Swatch("(in no set)" if np.any(groups == len(names)) else "", _PALE, _DIM)
    swatches = [*own, rest, *(one._replace(label="", shape="diamond") for one in own)]
    colouring = Colouring(str(column.name), groups, swatches, values=column, members=members)
    return replace(colouring, groups=colouring.switching_off(())[0])


def by_column(column: pd.Series) -> Colouring:
    return replace(_by_values(str(column.name), column), values=column)


def _by_values(title: str, column: pd.Series) -> Colouring:
    if pd.api.types.is_string_dtype(column) or column.nunique() <= _FEW_VALUES:
        return _categories(title, as_text(column))
    is_date = pd.api.types.is_datetime64_any_dtype(column)
    numbers = (column - column.min()).dt.total_seconds() if is_date else column
    low, high = as_text(column.loc[[column.idxmin(), column.idxmax()]])
    return _ramp(title, numbers.to_numpy(np.float64, na_value=np.nan), (low, high))


def _categories(title: str, labels: pd.Series) -> Colouring:
    room = len(HUES["light"]) * len(SHAPES)
    # In order of first appearance, which keeps presidents, chapters and years in theirs.
    codes, values = pd.factorize(labels)
    is_blank = np.asarray(values == "")
    commonest = np.argsort(-np.bincount(codes), kind="stable")
    named = np.sort(commonest[~is_blank[commonest]][:room])
    names = values[named].tolist()
    if all(numbers := [_NUMBERED.match(name) for name in names]):
        order = np.argsort([int(number[1]) for number in numbers if number], kind="stable")
        named, names = named[order], [names[n] for n in order]
    swatches = [_swatch(label, position) for position, label in enumerate(names)]
    groups = np.full(len(values), -1)
    groups[named] = np.arange(len(named))
    others = (groups < 0) & ~is_blank
    for label, members in ((f"{others.sum():,} others", others), ("(blank)", is_blank)):
        if members.any():
            groups[members] = len(swatches)
            swatches.append(Swatch(label, _GREY, _GREY))
    return Colouring(title, groups[codes], swatches)


def _swatch(label: str, position: int) -> Swatch:
    return Swatch(label, *_look(position))


@cache
def _look(position: int) -> tuple[str, str, str]:
    shape, hue = divmod(position, len(HUES["light"]))
    light, dark = (tinted(HUES[theme][hue], _TINTS[theme][shape % 3]) for theme in HUES)
    return light, dark, SHAPES[shape]


def tinted(colour: str, amount: float) -> str:
    """Tint a colour toward white, or toward black if `amount` is negative."""
    channels = _channels(colour)
    return _hex(channels + abs(amount) * (255 * (amount > 0) - channels))


def _channels(colour: str) -> Floats:
    return np.array(list(bytes.fromhex(colour[1:])), float)


def _hex(channels: Floats) -> str:
    return "#" + channels.round().astype(np.uint8).tobytes().hex()


def _ramp(title: str, values: Floats, ends: tuple[str, str]) -> Colouring:
    low, high = np.nanmin(values), np.nanmax(values)
    shades = np.round((values - low) / (high - low or 1) * (_SHADES - 1))
    pairs = zip(_shades(RAMPS["light"]), _shades(RAMPS["dark"]), strict=True)
    swatches = [Swatch("", light, dark) for light, dark in pairs]
    if np.isnan(values).any():
        swatches.append(Swatch("(blank)", _GREY, _GREY))
    return Colouring(title, np.nan_to_num(shades, nan=_SHADES).astype(np.intp), swatches, ends)


@cache
def _shades(stops: tuple[str, ...]) -> list[str]:
    channels = np.array([*map(_channels, stops)]).T
    at = np.linspace(0, len(stops) - 1, _SHADES)
    mixed = np.array([np.interp(at, range(len(stops)), channel) for channel in channels]).T
    return list(map(_hex, mixed))
