"""The same documents as a shadow, and as a layout of their neighbours."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from splogcore.analysis.scores import KEPT_NEIGHBOURS, correlation, kept_among, nearest_others
from splogcore.latent.space import Space
from splogcore.latent.view import plane_view
from splogcore.lessons.lesson_corpus import require
from splogcore.lessons.tools import cosines, distances, some_rows
from splogcore.values.arrays import Floats, Indices, evenly

_MOST_POINTS, _LEAST_POINTS, _PAIRS_DRAWN = 600, 20, 1_200


class Fidelity(NamedTuple):
    rows: Indices  # the documents that were laid out
    xy: Floats
    neighbours: Floats  # for each, the share of its true neighbours that are so on the map
    true_neighbours: Indices  # (rows, 10), as places in `rows`
    pairs: Floats  # (some, 2): true distance in all dimensions, and distance on the map
    distance_order: float  # Spearman's correlation of the two, over all pairs
    gaps: tuple[float, float]  # in the true distances, and in the map's
    stretched: float  # the share of pairs drawn farther apart than they are
    shown: Floats  # by the SVD's map
    radius_order: float  # Spearman's correlation of that with the distance from the map's centre


def fidelity(space: Space, layout: Callable[[Floats], Floats] | None) -> Fidelity:
    """What a map keeps of the documents' directions. With no `layout`, the map is the SVD's."""
    rows = some_rows(space, _MOST_POINTS)
    require(len(rows) >= _LEAST_POINTS, "Comparing neighbours needs twenty or more documents.")
    scores, view = space.documents.scores[rows], plane_view(space)
    xy = layout(scores) if layout else view.xy[rows]
    whole = np.sqrt(2 - 2 * cosines(space.matrix, rows))
    upper = np.triu_indices(len(rows), 1)
    true, drawn = whole[upper], distances(xy)[upper]

    nearest = nearest_others(scores, KEPT_NEIGHBOURS, "cosine")
    return Fidelity(
        rows=rows,
        xy=xy,
        neighbours=kept_among(nearest, xy),
        true_neighbours=nearest,
        pairs=np.column_stack([true, drawn])[evenly(len(true), _PAIRS_DRAWN)],
        distance_order=_spearman(true, drawn),
        gaps=(_widest_gap(true), _widest_gap(drawn)),
        stretched=float(np.mean(drawn > true + 1e-6)),
        shown=view.shown[rows],
        radius_order=_spearman(view.shown[rows], np.sum(xy**2, axis=1)),
    )


def _widest_gap(lengths: Floats) -> float:
    """The widest empty stretch among the middle 80% of them, as a share of their range."""
    middle = np.sort(lengths)[len(lengths) // 10 : -len(lengths) // 10]
    return float(np.diff(middle).max() / (np.ptp(middle) or 1))


def _spearman(first: Floats, second: Floats) -> float:
    return correlation(*(pd.Series(v).round(12).rank().to_numpy() for v in (first, second)))
