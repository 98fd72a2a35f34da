"""How well a map, or a space, keeps what is near and what belongs together."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from splogcore.analysis.nearest import TREE_DIMENSIONS, nearest, nearly_nearest
from splogcore.transform.matrix import inverse
from splogcore.values.arrays import Floats, Indices
from splogcore.values.counts import Counts

AGREEMENT_NEIGHBOURS = 5
KEPT_NEIGHBOURS = 10
_MOST_EXACT = 20_000


def directions(scores: Floats) -> Floats:
    """Scale rows to length 1, so distances rank as cosines. Zero is at right angles to all."""
    lengths = np.linalg.norm(scores, axis=1)
    return np.column_stack([scores * inverse(lengths)[:, None], lengths == 0])


def nearest_others(
    points: Floats, most: int, metric: str = "euclidean", rows: Indices | None = None
) -> Indices:
    """Find the nearest others of each of `rows` (by default all), by "euclidean" or "cosine".

    Where exact search would take time as the square of very many, a few are missed.
    """
    points = directions(points) if metric == "cosine" else points
    rows = np.arange(len(points)) if rows is None else rows
    # Ties would otherwise go to the next rows of the file, which often share a label.
    shuffled = np.random.default_rng(0).permutation(len(points))
    most = min(most, len(points) - 1)
    is_many = metric == "cosine" and len(rows) > _MOST_EXACT and points.shape[1] > TREE_DIMENSIONS
    search = nearly_nearest if is_many else nearest
    near = shuffled[search(points[shuffled], np.argsort(shuffled)[rows], most + 1)]
    self_last = np.argsort(near == rows[:, None], axis=1, kind="stable")
    return np.take_along_axis(near, self_last[:, :most], axis=1)


def agreement(
    points: Floats,
    labels: Sequence[object] | pd.Series,
    metric: str = "euclidean",
    rows: Indices | None = None,
) -> Floats:
    """Give, for each point, the share of its 5 nearest others that have its label."""
    return agreement_among(nearest_others(points, AGREEMENT_NEIGHBOURS, metric, rows), labels, rows)


def agreement_among(
    near: Indices, labels: Sequence[object] | pd.Series, rows: Indices | None = None
) -> Floats:
    """Give `agreement` for neighbours that are already known."""
    codes = pd.factorize(pd.Series(labels))[0]
    own = codes if rows is None else codes[rows]
    return np.asarray(np.mean(codes[near[:, :AGREEMENT_NEIGHBOURS]] == own[:, None], axis=1))


def chance_agreement(labels: Sequence[object] | pd.Series) -> float:
    """The mean agreement over every shuffle of the labels."""
    sizes = pd.Series(labels).value_counts(dropna=False).to_numpy(np.float64)
    return float(np.sum(sizes * (sizes - 1)) / (sizes.sum() * (sizes.sum() - 1)))


def neighbours_kept(scores: Floats, xy: Floats, rows: Indices | None = None) -> Floats:
    """The share of each point's 10 nearest in K dimensions among its 10 nearest on the map."""
    return kept_among(nearest_others(scores, KEPT_NEIGHBOURS, "cosine", rows), xy, rows)


def kept_among(true: Indices, xy: Floats, rows: Indices | None = None) -> Floats:
    """Give `neighbours_kept` for true neighbours that are already known."""
    return overlap(true, nearest_others(xy, KEPT_NEIGHBOURS, rows=rows))


def overlap(true: Indices, mapped: Indices) -> Floats:
    """Give, for each row, the share of `true` that is in `mapped`."""
    return np.asarray((true[:, :, None] == mapped[:, None, :]).any(axis=2).mean(axis=1))


def correlation(first: Floats, second: Floats) -> float:
    """Give Pearson's correlation, or 0 if either side is constant but for rounding."""
    a, b = first - first.mean(), second - second.mean()
    sizes = np.linalg.norm(a), np.linalg.norm(b)
    if sizes[0] <= 1e-9 * np.linalg.norm(first) or sizes[1] <= 1e-9 * np.linalg.norm(second):
        return 0.0
    return float(np.clip(a @ b / (sizes[0] * sizes[1]), -1, 1))


def length_correlation(counts: Counts, xy: Floats) -> float:
    """The larger absolute correlation of x or y with the log of a document's total count."""
    sizes = np.log2(np.where(counts.totals > 0, counts.totals, 0.5))  # it may have only a vector
    return max(abs(correlation(axis, sizes)) for axis in xy.T)
