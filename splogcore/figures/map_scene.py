"""Everything that the browser needs to draw one map."""

import base64
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from splogcore.figures import colours
from splogcore.latent.captions import AxisCaption, axis_captions
from splogcore.latent.space import Space
from splogcore.latent.view import View
from splogcore.settings.declared import KEPT, LOST
from splogcore.settings.kinds import COLUMN
from splogcore.values.arrays import Floats, Indices, Mask, freeze
from splogcore.values.frames import as_text
from splogcore.values.wording import percent, shortened

# The choices of colour and label. A prefix keeps a column called "lost" apart from the share.
MOST_DRAWN = 100_000
MOST_IN_SVG = 2_500  # more go to WebGL, and do not glide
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


def point_texts(view: View, colour: str, label: str) -> dict[str, list[str] | None]:
    rows = drawn_rows(len(view.ids))
    labels, shaded = _column(view, label), _column(view, colour)
    names = (
        [view.ids[row] for row in rows.tolist()] if labels is None else as_text(labels.iloc[rows])
    )
    # A legend cannot tell a point's exact value on a ramp, or among the others, so the hover does.
    values = None if shaded is None else as_text(shaded.iloc[rows])
    return {
        "names": [shortened(name, _LONGEST_NAME) for name in names],
        "values": None if values is None else [shortened(value, _LONGEST_NAME) for value in values],
    }


def map_scene(space: Space, view: View, colour: str, kept: Floats | None = None) -> dict[str, Any]:
    """`kept` is each point's share of neighbours kept, for the colouring by it."""
    return layout_scene(view, view.xy, colour, kept) | {
        "rings": view.scale == "share",
        "shown": packed(view.shown[drawn_rows(len(view.ids))], "<f4"),
        "ends": axis_ends(space, view),
    }


def axis_ends(space: Space | None, view: View) -> dict[str, End]:
    """Without the `space`, they have no words."""
    x, y = axis_captions(space, view) if space else [AxisCaption([], [])] * 2
    (across, up), (x_share, y_share) = view.axis_names, map(percent, view.axis_shares)
    return {
        "left": End([f"← {across}"], x.low),
        "right": End([f"{across} →", f"shows {x_share}"], x.high),
        "top": End([f"↑ {up} shows {y_share}"], y.high),
        "bottom": End([f"↓ {up}"], y.low),
    }


def layout_scene(view: View, xy: Floats, colour: str, kept: Floats | None) -> dict[str, Any]:
    """`view`'s points at other places, such as UMAP's, with no rings and no axes."""
    colouring, rows = colouring_of(view, colour, kept), drawn_rows(len(view.ids))
    return packed_places(xy) | {
        "noun": view.noun,
        "isLarge": len(rows) > MOST_IN_SVG,
        "erased": packed(view.erased[rows], "u1"),
        "held": packed_rows(view.held_out),
        "groups": packed(colouring.groups[rows], "u1"),
        "legend": {
            "title": colouring.title,
            "ends": colouring.ends,
            "swatches": [swatch._asdict() for swatch in colouring.swatches],
        },
    }


def _column(view: View, choice: str) -> pd.Series | None:
    return view.metadata[choice.removeprefix(COLUMN)] if choice.startswith(COLUMN) else None


def colouring_of(view: View, colour: str, kept: Floats | None = None) -> colours.Colouring:
    if colour == KEPT and kept is not None:
        return colours.by_neighbours_kept(kept)
    if (column := _column(view, colour)) is not None:
        return colours.by_column(column)
    return colours.by_share_lost(view.lost) if colour == LOST else colours.one_colour(len(view.ids))
