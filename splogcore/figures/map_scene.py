"""Everything that the browser needs to draw one map."""

import base64
from typing import Any

import numpy as np
from numpy.typing import NDArray

from splogcore.figures.colours import Colouring, by_column, by_share_lost, one_colour
from splogcore.latent.captions import axis_captions
from splogcore.latent.space import Space
from splogcore.latent.view import View
from splogcore.values.frames import as_text
from splogcore.values.wording import percent, shortened

# The choices of colour and label. A prefix keeps a column called "lost" apart from the share.
LOST, PLAIN, COLUMN = "lost", "none", "column:"
_LONGEST_NAME = 120


def packed(values: NDArray[Any], dtype: str) -> str:
    return base64.b64encode(np.ascontiguousarray(values, dtype).tobytes()).decode("ascii")


def map_scene(space: Space, view: View, colour: str, label: str) -> dict[str, Any]:
    colouring = _colouring(view, colour)
    names = _column_text(view, label) or view.ids
    captions = zip(view.axes, view.axis_shares, axis_captions(space, view), strict=True)
    return {
        "picture": view.fingerprint,
        "noun": view.points.removesuffix("s"),
        "rings": view.scale == "share",
        "x": packed(view.xy[:, 0], "<f4"),
        "y": packed(view.xy[:, 1], "<f4"),
        "shown": packed(view.shown, "<f4"),
        "erased": packed(view.erased, "u1"),
        "groups": packed(colouring.groups, "u1"),
        "names": [shortened(name, _LONGEST_NAME) for name in names],
        # A ramp's legend cannot tell a point's exact value, so the hover does.
        "values": _column_text(view, colour) if colouring.ends else None,
        "legend": {
            "title": colouring.title,
            "ends": colouring.ends,
            "swatches": [swatch._asdict() for swatch in colouring.swatches],
        },
        "axes": [
            {"title": f"Axis {axis}", "share": percent(share), **caption._asdict()}
            for axis, share, caption in captions
        ],
    }


def _column_text(view: View, choice: str) -> list[str] | None:
    if not choice.startswith(COLUMN):
        return None
    return list(as_text(view.metadata[choice.removeprefix(COLUMN)]).tolist())


def _colouring(view: View, colour: str) -> Colouring:
    if colour.startswith(COLUMN):
        return by_column(view.metadata[colour.removeprefix(COLUMN)])
    return by_share_lost(view.lost) if colour == LOST else one_colour(len(view.ids))
