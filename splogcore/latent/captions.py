"""The words that say what an axis means."""

from typing import NamedTuple

import numpy as np

from splogcore.latent.planes import Axis
from splogcore.latent.space import Space
from splogcore.latent.view import View
from splogcore.values.arrays import Floats

# A loading this small beside the axis's largest does not describe an end of it.
_FAINT = 1e-3


class AxisCaption(NamedTuple):
    low: list[str]
    high: list[str]


def end_names(view: View) -> list[tuple[str, str]]:
    """What the low and the high end of x are called, then those of y."""
    titles = view.titles or [Axis(name) for name in view.axis_names]
    ends = [(low or name, high or name) for name, low, high in titles]
    return [pair[::-1] if x in view.flip else pair for x, pair in zip("xy", ends, strict=True)]


def axis_captions(space: Space, view: View, most: int = 5) -> list[AxisCaption]:
    """The strongest words at each end of x, then of y. An end that no word pulls to has none."""
    if view.wedges:  # its x and y are no directions
        return [AxisCaption([], [])] * 2
    loadings = space.terms.mixed(view.plane)
    loadings[space.terms.erased] = 0

    def strongest(pull: Floats) -> list[str]:
        last = -min(most, len(pull))
        leaders = np.flatnonzero(pull >= np.partition(pull, last)[last])
        order = leaders[np.argsort(-pull[leaders], kind="stable")[:most]]
        return [space.terms.ids[i] for i in order[pull[order] > _FAINT * np.abs(pull).max()]]

    return [AxisCaption(strongest(-axis), strongest(axis)) for axis in loadings.T]
