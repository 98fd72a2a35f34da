"""Everything that the browser needs to draw one map."""

import base64
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from splogcore.analysis.chance import Chance
from splogcore.analysis.resampling import Ellipse
from splogcore.figures import colours
from splogcore.figures.wheel_scene import wheel_of
from splogcore.latent.space import Space
from splogcore.latent.view import AxisCaption, View, axis_captions, end_names, seen_like
from splogcore.settings.declared import BY_THEME, KEPT, LOST
from splogcore.settings.kinds import COLUMN
from splogcore.values.arrays import Floats, Indices, Mask, freeze
from splogcore.values.frames import SET, as_text, own_column
from splogcore.values.messages import abridged, distinctly_abridged, percent, shortened

MOST_DRAWN = 100_000
MOST_IN_SVG = 2_500  # more overlap enough to need contours and their themes' names
_LONGEST_NAME, LONGEST_LABEL = 120, 28
_ENCLOSED = (0.75, 0.5, 0.25)
KEY = "Lines enclose the densest 75%, 50% and 25%"
_CELLS, _BLUR = 160, 2.2  # the blur is in cells
_STRAYS = 0.005  # at each side, which the grid leaves out
_TERMS_AMONG_DOCUMENTS = 120
_SECTORS = 12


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
    """Name the points that are drawn. One whose label is blank goes by its id."""
    rows, labels = drawn_rows(len(view.ids)), _column(view, label)
    names = [""] * len(rows) if labels is None else as_text(labels.iloc[rows]).tolist()
    return [name or view.ids[row] for name, row in zip(names, rows.tolist(), strict=True)]


def keys_of(view: View, has_contours: bool) -> list[str]:
    """What a legend says besides its marks."""
    sample = f"A random {MOST_DRAWN:,} of {len(view.ids):,}"
    return ([KEY] if has_contours else []) + ([sample] if len(view.ids) > MOST_DRAWN else [])


def point_texts(
    view: View, colouring: colours.Colouring, label: str
) -> dict[str, list[Any] | None]:
    rows, shaded = drawn_rows(len(view.ids)), colouring.values
    labels = distinctly_abridged(names := list(point_names(view, label)), LONGEST_LABEL)
    # A legend cannot tell a point's exact value on a ramp, or among the others, so the hover does.
    values = None if shaded is None else as_text(shaded.iloc[rows])
    return {
        "names": [abridged(name, _LONGEST_NAME) for name in names],
        "labelTexts": None if labels == names else labels,
        "rows": view.roster.rows[rows].tolist() if view.roster else None,  # of the corpus
        "values": None if values is None else [shortened(value, _LONGEST_NAME) for value in values],
    }


def map_scene(
    space: Space,
    view: View,
    colouring: colours.Colouring,
    layout: Floats | None = None,
    chance: Chance | None = None,
) -> dict[str, Any]:
    """Pack a view for the browser.

    A `layout` such as UMAP's puts the points at other places, with no rings and no axes.
    """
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
    """Trace a large map's density.

    The wheel has none: they would suggest that nearness in a wedge means something.
    """
    rows = drawn_rows(len(view.ids))
    rows = rows[~(faint_of(view) | view.erased)[rows]]
    if len(rows) <= MOST_IN_SVG or (view.wedges and layout is None):
        return []
    return contours_of((view.xy if layout is None else layout)[rows])


def axis_ends(space: Space | None, view: View) -> dict[str, End]:
    """Describe the four ends of the axes, with their words if the `space` is given."""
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
        lead = f"{view.themes.column}:" if view.themes.column else "Theme"
        scene["themeNames"] = [f"{lead} {theme.title}" for theme in view.themes.members]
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
    """Colour the points as the `colour` setting asks. `kept` is their share of neighbours kept.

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


def contours_of(xy: Floats) -> list[list[Floats]]:
    """Trace the density's closed lines for each level, outermost first, if it has any."""
    from contourpy import contour_generator
    from scipy.ndimage import gaussian_filter

    low, high = np.quantile(xy, [_STRAYS, 1 - _STRAYS], axis=0)
    if (high - low).min() <= 1e-6 * (high - low).max():
        return []
    counts = np.histogram2d(xy[:, 0], xy[:, 1], _CELLS, np.column_stack([low, high]))[0]
    margin = int(4 * _BLUR) + 2  # so that every line closes
    heights = gaussian_filter(np.pad(counts, margin), _BLUR)
    falling = np.sort(heights, axis=None)[::-1]
    levels = falling[np.searchsorted(np.cumsum(falling), np.multiply(_ENCLOSED, len(xy)))]
    lines, cell = contour_generator(z=heights.T), (high - low) / _CELLS
    return [
        [low + (np.asarray(line) - margin + 0.5) * cell for line in lines.lines(level)]
        for level in levels
    ]


def links(xy: Floats, start: Floats, **kinds: Indices) -> dict[str, Any]:
    """Describe lines from one place to some of the points, by the style of line."""
    lines = [{"style": style, "to": to} for style in kinds for to in xy[kinds[style]].tolist()]
    # By their position among the points that are drawn.
    named = np.flatnonzero(np.isin(drawn_rows(len(xy)), np.concatenate(list(kinds.values()))))
    return {"from": start.tolist(), "links": lines, "named": named.tolist()}


def ellipse_mark(ellipse: Ellipse) -> dict[str, Any]:
    return {"ellipse": {"outline": ellipse.outline().tolist(), "centre": ellipse.centre.tolist()}}


def query_mark(query: View, view: View, found: Indices) -> dict[str, Any]:
    star = {"at": query.xy[0].tolist(), "label": "Your query", "ring": view.scale == "share"}
    return {"query": star} | links(view.xy, query.xy[0], true=found)


def strongest_terms(space: Space, view: View, selected: tuple[str, ...]) -> dict[str, Any]:
    """The terms that pull hardest in each direction of the plane, or in each wedge of the wheel."""
    terms = seen_like(view, space, "terms")
    if terms.wedges and terms.themes and terms.theme_of is not None:
        sectors, count, pulls = terms.theme_of, len(terms.wedges), np.zeros_like(terms.xy)
        for n, theme in enumerate(terms.themes.members):
            pulls[sectors == n] = space.terms.rows[sectors == n] @ theme.plane
    else:
        count, pulls = _SECTORS, space.terms.mixed(view.plane)
        sectors = np.floor(np.arctan2(pulls[:, 1], pulls[:, 0]) / (2 * np.pi) * count) % count
    strength = np.where(space.terms.erased, 0, np.hypot(*pulls.T))
    order = np.argsort(-strength, kind="stable")
    order = order[strength[order] > 1e-6 * strength.max()]
    leaders = [order[sectors[order] == n][: _TERMS_AMONG_DOCUMENTS // count] for n in range(count)]
    rows = order[np.isin(order, np.concatenate(leaders))].tolist()
    chosen = [row for row in space.terms.find(selected[:1]).tolist() if row >= 0]
    rows = list(dict.fromkeys(chosen + rows))
    return {
        "at": terms.xy[rows].tolist(),
        "names": [space.terms.ids[row] for row in rows],
        "selected": 0 if chosen else None,
    }
