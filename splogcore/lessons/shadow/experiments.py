"""Unit vectors, and how long their shadows are."""

from typing import NamedTuple

import numpy as np

from splogcore.latent.space import Space
from splogcore.latent.view import plane_view
from splogcore.lessons.common import cosines
from splogcore.lessons.lesson import require
from splogcore.transform.matrix import inverse
from splogcore.values.arrays import Floats, evenly, unit

_MOST_COMPARED = 400
_LEAST_COMPARED = 8


class Tilted(NamedTuple):
    vector: Floats
    shown: float
    shortening: float
    by_the_paper: float  # 1 − √(Σx), as printed
    with_squares: float  # 1 − √(Σx²)


def tilted(degrees: float) -> Tilted:
    """A unit vector raised out of the plane of the first two coordinates."""
    tilt, bearing = np.radians(degrees), np.radians(30)
    shadow = np.cos(tilt) * np.array([np.cos(bearing), np.sin(bearing)])
    shown = float(shadow @ shadow)
    return Tilted(
        vector=np.append(shadow, np.sin(tilt)),
        shown=shown,
        shortening=float(1 - np.linalg.norm(shadow)),
        by_the_paper=float(1 - np.sqrt(shadow.sum())),
        with_squares=float(1 - np.sqrt(shown)),
    )


def random_directions(dimensions: int, number: int = 300) -> Floats:
    return unit(np.random.default_rng(0).normal(size=(dimensions, number)).T)


def mean_shown(vectors: Floats) -> float:
    return float(np.mean(np.sum(vectors[:, :2] ** 2, axis=1)))


def shadows(space: Space, dimensions: int | None) -> Floats:
    """The map, if each document had only its first `dimensions`; with None, all that it has."""
    if dimensions is None:
        return plane_view(space).xy
    return unit(space.documents.scores[:, :dimensions])[:, :2]


class RowsOfU(NamedTuple):
    lengths: Floats
    predicted: float
    root_mean_square: float


def rows_of_u(space: Space, kept: int) -> RowsOfU:
    u = (space.documents.scores / space.singular_values)[:, :kept]
    lengths = np.linalg.norm(u, axis=1)
    return RowsOfU(
        lengths, float(np.sqrt(u.shape[1] / len(u))), float(np.sqrt(np.mean(lengths**2)))
    )


class RimNeighbours(NamedTuple):
    shown: Floats  # of some documents
    likeness: Floats  # each one's true cosine with its nearest neighbour on the rim
    rim_cosine: float  # the median between those neighbours, on the renormalized map
    inner: float  # mean likeness in the quarter that is least shown
    outer: float  # and in the quarter that is most shown


def rim_neighbours(space: Space) -> RimNeighbours:
    view = plane_view(space)
    placed = np.flatnonzero(view.shown > 1e-9)
    require(len(placed) >= _LEAST_COMPARED, "Comparing neighbours needs eight or more documents.")
    rows = placed[evenly(len(placed), _MOST_COMPARED)]
    shown = view.shown[rows]
    rim = view.xy[rows] * inverse(np.sqrt(shown))[:, None]
    apparent = rim @ rim.T - 3 * np.eye(len(rows))
    likeness = cosines(space.matrix, rows)[np.arange(len(rows)), apparent.argmax(axis=1)]
    ordered, quarter = likeness[np.argsort(shown)], len(rows) // 4
    typical = float(np.median(apparent.max(axis=1)))
    return RimNeighbours(
        shown, likeness, typical, float(ordered[:quarter].mean()), float(ordered[-quarter:].mean())
    )
