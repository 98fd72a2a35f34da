"""Who is really near a point or a group, and who only looks it."""

from typing import NamedTuple

import numpy as np

from splogcore.analysis.scores import KEPT_NEIGHBOURS
from splogcore.analysis.words import vector_of
from splogcore.latent.space import Space
from splogcore.latent.themes import batches
from splogcore.latent.view import View
from splogcore.transform.matrix import inverse
from splogcore.values.arrays import Floats, Indices, Mask, highest

_LISTED = 5


class Neighbours(NamedTuple):
    true: Indices  # the nearest by cosine in K dimensions
    false: Indices  # among the nearest on the map, but not among the 10 nearest in K dimensions
    cosines: Floats  # of every point with this one, in K dimensions


class Apart(NamedTuple):
    cosine: float | None  # None where a point has no direction
    distance: float

    @property
    def degrees(self) -> float | None:
        return None if self.cosine is None else float(np.degrees(np.arccos(self.cosine)))


class Pair(NamedTuple):
    """How far apart two unit vectors are in more and more dimensions. The distance only grows."""

    on_map: Apart
    kept: Apart
    whole: Apart


def neighbours_of(space: Space, points: str, xy: Floats, row: int) -> Neighbours:
    cloud = space.cloud(points)
    cosines = cloud.cosines_with(row)
    if not cloud.retained_lengths[row]:
        return Neighbours(np.empty(0, np.intp), np.empty(0, np.intp), cosines)
    true = cloud.nearest(row, KEPT_NEIGHBOURS)
    others = np.flatnonzero(~cloud.erased & (np.arange(len(xy)) != row))
    mapped = others[highest(-np.sum((xy[others] - xy[row]) ** 2, axis=1), _LISTED)]
    return Neighbours(true[:_LISTED], mapped[~np.isin(mapped, true)], cosines)


def pair_of(space: Space, view: View, first: int, second: int) -> Pair:
    """Measure how far apart two points are. On the wheel, `on_map` is in the first one's plane."""
    kept = space.cloud(view.points).unit_scores(np.array([first, second]))
    whole = np.array([vector_of(space, view.points, row) for row in (first, second)])
    return Pair(_apart(kept @ view.plane_of(first)), _apart(kept), _apart(whole))


def _apart(vectors: Floats) -> Apart:
    lengths = np.linalg.norm(vectors, axis=1)
    first, second = vectors * inverse(lengths)[:, None]
    cosine = float(np.clip(first @ second, -1, 1)) if lengths.min() > 1e-9 else None
    return Apart(cosine, float(np.linalg.norm(vectors[0] - vectors[1])))


def likeness(space: Space, members: Mask) -> Floats:
    """Each document's cosine with the mean direction of the members, in the kept dimensions."""
    documents, total = space.documents, np.zeros(space.dimensions)
    for rows in batches(np.flatnonzero(members)):
        total += inverse(documents.retained_lengths[rows]) @ documents.scores_of(rows)
    return documents.cosines(total)


def nearest_outside(space: Space, cosines: Floats, passed_over: Mask, most: int) -> Indices:
    rows = np.flatnonzero(space.documents.has_direction & ~passed_over)
    return rows[highest(cosines[rows], most)]
