"""The angles of the wheel. They only put things in order: no share is read from them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from splogcore.latent.space import Points
from splogcore.values.arrays import Floats, Indices

_MARGIN = 0.06  # of a wedge, at each side
_MOST_RANKED = 3_000  # members


class Wedge(NamedTuple):
    """In radians, as atan2(y, x) has them but for whole turns, with `start` < `end`."""

    start: float
    end: float

    def angles(self, across: Floats) -> Floats:
        """For places from 0 to 1, clockwise."""
        return self.end - (self.end - self.start) * (_MARGIN + (1 - 2 * _MARGIN) * across)


class Spread(NamedTuple):
    """Spreads a theme's members evenly from 0 to 1, and sets any other point among its like."""

    plane: Floats
    keys: Floats  # ascending
    places: Floats

    def across(self, scores: Floats) -> Floats:
        return np.asarray(np.interp(_keys(scores, self.plane), self.keys, self.places))


def wedges_for(sizes: Sequence[int]) -> tuple[Wedge, ...]:
    """As wide as the root of each size, clockwise from the top."""
    reach = np.cumsum(np.sqrt([0, *sizes]))
    edges = (np.pi / 2 - 2 * np.pi * reach / reach[-1]).tolist()
    return tuple(map(Wedge, edges[1:], edges))


def leaf_order(centres: Floats) -> Indices:
    """An order in which like centres are neighbours."""
    from scipy.cluster import hierarchy

    if len(centres) < 3:
        return np.arange(len(centres))
    gaps = np.maximum(1 - centres @ centres.T, 0)[np.triu_indices(len(centres), 1)].round(9)
    tree = hierarchy.linkage(gaps, "average", optimal_ordering=True)
    return np.asarray(hierarchy.leaves_list(tree))


def spread_of(cloud: Points, members: Indices, plane: Floats) -> Spread:
    """The first of many `members` stand for them all. Identical ones share a place."""
    scores = cloud.unit_scores(members[:_MOST_RANKED])
    keys, copies = np.unique(_keys(scores, plane), return_counts=True)
    return Spread(plane, keys, (np.cumsum(copies) - copies / 2) / len(scores))


def _keys(scores: Floats, plane: Floats) -> Floats:
    x, y = (scores @ plane).T.round(10) + 0.0  # rounding error must not choose a side
    return np.asarray(-np.arctan2(y, x).round(8))
