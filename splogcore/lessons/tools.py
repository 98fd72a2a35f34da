"""Arithmetic that several experiments use. None of it makes a large matrix dense."""

from typing import NamedTuple

import numpy as np

from splogcore.latent.space import Space
from splogcore.lessons.lesson_corpus import require
from splogcore.transform.matrix import Matrix, inverse
from splogcore.transform.recipe import Recipe
from splogcore.transform.transformed import transform
from splogcore.values.arrays import Floats, Indices, evenly
from splogcore.values.counts import Counts

# Anything smaller, beside numbers of about 1, is rounding error.
EXACT = 1e-7


class Corner(NamedTuple):
    """A piece of the table that is small enough to print."""

    values: Floats
    rows: Indices
    columns: Indices


def by_frequency(counts: Counts) -> Indices:
    """The columns that occur, commonest first."""
    totals = np.asarray(counts.matrix.sum(axis=0))
    return np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]


def typical_row(counts: Counts) -> int:
    """The document of median size, among those whose counts are not all equal if any are."""
    matrix, order = counts.matrix, np.argsort(counts.totals, kind="stable")
    starts = matrix.indptr[:-1]
    varied = np.maximum.reduceat(matrix.data, starts) > np.minimum.reduceat(matrix.data, starts)
    order = order[varied[order]] if varied.any() else order
    return int(order[len(order) // 2])


def one_of_each_count(counts: Counts, uses: Floats, most: int) -> Indices:
    """Familiar words for a row's largest count and its few smallest, from the largest down."""
    common = by_frequency(counts)
    columns = common[np.unique(uses[common], return_index=True)[1]]
    return np.append(columns[:-1][: most - 1], columns[-1])[::-1]


def corner(counts: Counts, rows: int, columns: int) -> Corner:
    """Evenly spaced documents by their commonest terms, both in the table's order."""
    some = evenly(counts.matrix.shape[0], rows)
    totals = counts.matrix[some].sum(axis=0)
    common = np.sort(np.argsort(-totals, kind="stable")[:columns])
    return Corner(counts.matrix[some][:, common].toarray(), some, common)


def prepared(counts: Counts, recipe: Recipe) -> Matrix:
    return transform(counts.matrix, recipe).matrix


def cosines(matrix: Matrix, rows: Indices) -> Floats:
    """Between these few rows, over all the columns."""
    cells, left, right = matrix.cells[rows], matrix.left[rows], matrix.right
    cross = (cells @ right) @ left.T
    dots = (cells @ cells.T).toarray() + cross + cross.T + left @ (right.T @ right) @ left.T
    scale = inverse(Matrix(cells, left, right).row_lengths())
    return np.asarray(np.clip(dots * np.outer(scale, scale), -1, 1))


def unit_rows(rows: Floats) -> Floats:
    return np.asarray(rows * inverse(np.linalg.norm(rows, axis=1))[:, None])


def relative_means(matrix: Matrix) -> Floats:
    """Each row's mean over its root mean square: 0 if it is demeaned, 1 if it is all mean."""
    means = matrix.row_means() * np.sqrt(matrix.shape[1]) * inverse(matrix.row_lengths())
    return np.where(np.abs(means) < EXACT, 0.0, means)


def distances(points: Floats, metric: str = "euclidean") -> Floats:
    from scipy.spatial.distance import cdist

    return np.asarray(cdist(points, points, metric))


def some_rows(space: Space, most: int = 300) -> Indices:
    """Evenly spaced, among the documents that have a direction."""
    placed = np.flatnonzero(space.documents.retained_lengths > 0)
    require(len(placed) >= 3, "Fewer than three of its documents keep a direction.")
    return placed[evenly(len(placed), most)]
