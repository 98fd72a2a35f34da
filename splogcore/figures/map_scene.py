"""Everything that the browser needs to draw one map."""

import base64
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from splogcore.analysis.chance import Chance
from splogcore.figures import colours, density
from splogcore.figures.wheel_scene import wheel_of
from splogcore.latent.captions import AxisCaption, axis_captions, end_names
from splogcore.latent.space import Space
from splogcore.latent.view import View
from splogcore.settings.declared import BY_THEME, KEPT, LOST
from splogcore.settings.kinds import COLUMN
from splogcore.values.arrays import Floats, Indices, Mask, freeze
from splogcore.values.frames import SET, as_text, own_column
from splogcore.values.wording import percent, shortened

# The choices of colour and label. A prefix keeps a column called "lost" apart from the share.
MOST_DRAWN = 100_000
MOST_IN_SVG = 2_500  # more overlap enough to need contours and their themes' names
_LONGEST_NAME = 120


class End(NamedTuple):
    """One end of an axis."""

    titles: list[str]
    words: list[str]


def packed(values: NDArray[Any], dtype: str) -> str:
    return base64.b64encode(np.ascontiguousarray(values, dtype).tobytes()).decode("ascii")


@lru_cache(maxsize=4)
def drawn_rows(points: int) -> Indices:
    """Every point, or the same random sample each time."""
    rows = np.arange(points)
    if points > MOST_DRAWN:
        rows = np.sort(np.random.default_rng(0).choice(points, MOST_DRAWN, replace=False))
    freeze(rows)
    return rows


def packed_rows(is_marked: Mask) -> str:
    """The marked points, by their position among those drawn."""
    return packed(np.flatnonzero(is_marked[drawn_rows(len(is_marked))]), "<u4")


def packed_places(xy: Floats) -> dict[str, str]:
    x, y = xy[drawn_rows(len(xy))].T
    return {"x": packed(x, "<f4"), "y": packed(y, "<f4")}


def sampling_notice(view: View) -> list[str]:
    if len(view.ids) <= MOST_DRAWN:
        return []
    return [
        f"A random {MOST_DRAWN:,} of the {len(view.ids):,} {view.points} are drawn, and only they "
        "can be selected. The axes and shares come from all of them."
    ]


def point_names(view: View, label: str) -> list[str]:
    """Of the points that are drawn. One whose label is blank goes by its id."""
    rows, labels = drawn_rows(len(view.ids)), _column(view, label)
    names = [""] * len(rows) if labels is None else as_text(labels.iloc[rows]).tolist()
    return [name or view.ids[row] for name, row in zip(names, rows.tolist(), strict=True)]


def keys_of(view: View, has_contours: bool) -> list[str]:
    """What a legend says besides its marks."""
    sample = f"A random {MOST_DRAWN:,} of {len(view.ids):,}"
    return [density.KEY] * has_contours + [sample] * (len(view.ids) > MOST_DRAWN)


def point_texts(
    view: View, colouring: colours.Colouring, label: str
) -> dict[str, list[str] | None]:
    rows, shaded = drawn_rows(len(view.ids)), colouring.values
    # A legend cannot tell a point's exact value on a ramp, or among the others, so the hover does.
    values = None if shaded is None else as_text(shaded.iloc[rows])
    return {
        "names": [shortened(name, _LONGEST_NAME) for name in point_names(view, label)],
        "values": None if values is None else [shortened(value, _LONGEST_NAME) for value in values],
    }


def map_scene(
    space: Space,
    view: View,
    colouring: colours.Colouring,
    layout: Floats | None = None,
    chance: Chance | None = None,
) -> dict[str, Any]:
    """A `layout` such as UMAP's puts the points at other places, with no rings and no axes."""
    scene = _points(view, view.xy if layout is None else layout, colouring)
    if levels := contours_in(view, layout):
        scene["contours"] = {"levels": [[line.round(5).tolist() for line in one] for one in levels]}
    scene["keys"] = keys_of(view, bool(levels))
    if layout is not None:
        return scene
    scene["rings"] = view.scale == "share"
    scene["shown"] = packed(view.shown[drawn_rows(len(view.ids))], "<f4")
    if chance and scene["rings"]:
        scene["chance"] = {"ring": chance.ring, "label": chance_label(chance)}
    if wheel := wheel_of(view):
        return scene | {"wheel": wheel._asdict() | {"wedges": [w._asdict() for w in wheel.wedges]}}
    return scene | {"ends": axis_ends(space, view)}


def chance_label(chance: Chance) -> str:
    return f"chance: {percent(chance.ring)}"


def faint_of(view: View) -> Mask:
    return np.zeros(len(view.ids), bool) if view.is_faint is None else view.is_faint


def contours_in(view: View, layout: Floats | None) -> list[list[Floats]]:
    """The wheel has none: they would suggest that nearness in a wedge means something."""
    rows = drawn_rows(len(view.ids))
    rows = rows[~(faint_of(view) | view.erased)[rows]]
    if len(rows) <= MOST_IN_SVG or (view.wedges and layout is None):
        return []
    return density.contours_of((view.xy if layout is None else layout)[rows])


def axis_ends(space: Space | None, view: View) -> dict[str, End]:
    """Without the `space`, they have no words."""
    x, y = axis_captions(space, view) if space else [AxisCaption([], [])] * 2
    shares, members = view.axis_shares, ~faint_of(view)
    if view.opened and view.scale == "share" and members.any():
        shares = np.mean(view.xy[members] ** 2, axis=0)  # of its average member, not of the corpus
    ((left, right), (bottom, top)), (x_share, y_share) = end_names(view), map(percent, shares)
    return {
        "left": End([f"← {left}"], x.low),
        "right": End([f"{right} →", f"shows {x_share}"], x.high),
        "top": End([f"↑ {top} shows {y_share}"], y.high),
        "bottom": End([f"↓ {bottom}"], y.low),
    }


def _points(view: View, xy: Floats, colouring: colours.Colouring) -> dict[str, Any]:
    rows = drawn_rows(len(view.ids))
    scene: dict[str, Any] = {}
    if view.themes and view.theme_of is not None:
        scene["themeOf"] = packed(view.theme_of[rows], "<i2")
        scene["themeNames"] = [f"{theme.number}: {theme.name}" for theme in view.themes.members]
    return scene | {
        **packed_places(xy),
        "faint": packed_rows(faint_of(view)),
        "noun": view.noun,
        "isLarge": len(rows) > MOST_IN_SVG,
        "erased": packed(view.erased[rows], "u1"),
        "held": packed_rows(view.held_out),
        "groups": packed(colouring.groups[rows], "u1"),
        "legend": {
            "title": colouring.title,
            "ends": colouring.ends,
            "isByTheme": colouring.is_by_theme,
            "swatches": [swatch._asdict() for swatch in colouring.swatches],
            "members": [
                packed(np.flatnonzero(np.isin(rows, members)), "<u4")
                for members in colouring.members
            ],
        },
    }


def _column(view: View, choice: str) -> pd.Series | None:
    return view.metadata[choice.removeprefix(COLUMN)] if choice.startswith(COLUMN) else None


def colouring_of(
    view: View,
    colour: str,
    kept: Floats | None = None,
    space: Space | None = None,
    set_colours: Mapping[str, str] | None = None,
) -> colours.Colouring:
    """`kept` is each point's share of neighbours kept, for the colouring by it.

    Only the `space` can tell the sets from the corpus's columns.
    """
    if colour == BY_THEME and view.themes and view.theme_of is not None:
        return colours.by_theme(view.themes, view.theme_of)
    if colour == KEPT and kept is not None:
        return colours.by_neighbours_kept(kept)
    if (column := _column(view, colour)) is not None:
        own = space and own_column(SET, space.counts.corpus.metadata.columns)
        if set_colours and column.name == own:
            return colours.by_sets(column, set_colours)
        return colours.by_column(column)
    return colours.by_share_lost(view.lost) if colour == LOST else colours.one_colour(len(view.ids))
