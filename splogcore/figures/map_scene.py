"""Everything that the browser needs to draw one map."""

import base64
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from splogcore.figures.colours import Colouring, by_column, by_share_lost, one_colour
from splogcore.latent.captions import axis_captions
from splogcore.latent.space import Space
from splogcore.latent.view import View
from splogcore.values.arrays import Indices
from splogcore.values.frames import as_text
from splogcore.values.wording import percent, shortened

# The choices of colour and label. A prefix keeps a column called "lost" apart from the share.
LOST, PLAIN, COLUMN = "lost", "none", "column:"
MOST_DRAWN = 100_000
_LONGEST_NAME = 120


def packed(values: NDArray[Any], dtype: str) -> str:
    return base64.b64encode(np.ascontiguousarray(values, dtype).tobytes()).decode("ascii")


def drawn_rows(points: int) -> Indices:
    """Every point, or the same random sample each time."""
    if points <= MOST_DRAWN:
        return np.arange(points)
    return np.sort(np.random.default_rng(0).choice(points, MOST_DRAWN, replace=False))


def sampling_notice(view: View) -> list[str]:
    if len(view.ids) <= MOST_DRAWN:
        return []
    return [
        f"A random {MOST_DRAWN:,} of the {len(view.ids):,} {view.points} are drawn, and only they "
        "can be selected. The axes and shares come from all of them."
    ]


def point_texts(view: View, colour: str, label: str) -> dict[str, list[str] | None]:
    rows = drawn_rows(len(view.ids))
    labels, colours = _column(view, label), _column(view, colour)
    names = (
        [view.ids[row] for row in rows.tolist()] if labels is None else as_text(labels.iloc[rows])
    )
    # A legend cannot tell a point's exact value on a ramp, or among the others, so the hover does.
    values = None if colours is None else as_text(colours.iloc[rows])
    return {
        "names": [shortened(name, _LONGEST_NAME) for name in names],
        "values": None if values is None else [shortened(value, _LONGEST_NAME) for value in values],
    }


def map_scene(space: Space, view: View, colour: str) -> dict[str, Any]:
    colouring, rows = _colouring(view, colour), drawn_rows(len(view.ids))
    captions = zip(view.axis_names, view.axis_shares, axis_captions(space, view), strict=True)
    return {
        "noun": view.noun,
        "rings": view.scale == "share",
        "x": packed(view.xy[rows, 0], "<f4"),
        "y": packed(view.xy[rows, 1], "<f4"),
        "shown": packed(view.shown[rows], "<f4"),
        "erased": packed(view.erased[rows], "u1"),
        "groups": packed(colouring.groups[rows], "u1"),
        "legend": {
            "title": colouring.title,
            "ends": colouring.ends,
            "swatches": [swatch._asdict() for swatch in colouring.swatches],
        },
        "axes": [
            {"title": axis, "share": percent(share), **caption._asdict()}
            for axis, share, caption in captions
        ],
    }


def _column(view: View, choice: str) -> pd.Series | None:
    return view.metadata[choice.removeprefix(COLUMN)] if choice.startswith(COLUMN) else None


def _colouring(view: View, colour: str) -> Colouring:
    if (column := _column(view, colour)) is not None:
        return by_column(column)
    return by_share_lost(view.lost) if colour == LOST else one_colour(len(view.ids))
