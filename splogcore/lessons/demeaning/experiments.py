"""What taking the means away does, and what brings them back."""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy import sparse

from splogcore.latent.space import Space
from splogcore.lessons.common import Corner, corner, prepared, relative_means
from splogcore.lessons.lesson import require
from splogcore.transform.matrix import inverse
from splogcore.transform.recipe import Recipe
from splogcore.transform.transformed import transform
from splogcore.values.arrays import Floats, unit
from splogcore.values.counts import Counts

_SIDE = 6
_POISSON_SHAPE = (150, 200)


def mean_direction(space: Space) -> Floats:
    """The cosines of the matrix's average row with axes 1 and 2; zeros if it has been removed."""
    return np.asarray(unit(space.matrix.T.row_means()[None, :])[0] @ space.loadings[:, :2])


class RelativeMeans(NamedTuple):
    """Each mean over the root mean square of its row or column."""

    documents: Floats
    terms: Floats

    @property
    def remaining(self) -> str:
        """Which means are not zero."""
        names = ("neither", "documents", "terms", "both")
        return names[bool(self.documents.any()) + 2 * bool(self.terms.any())]


def means_left(counts: Counts, recipe: Recipe) -> RelativeMeans:
    matrix = prepared(counts, recipe)
    return RelativeMeans(relative_means(matrix), relative_means(matrix.T))


class Square(NamedTuple):
    piece: Corner  # after the recipe
    singular_values: Floats
    rank: int


def square(counts: Counts, recipe: Recipe) -> Square:
    """A recipe on a square corner of the table, where every singular value can be seen."""
    side = min(_SIDE, *counts.matrix.shape)
    piece = corner(counts, side, side)
    # A row with none of these terms would stay empty, and not be demeaned with the rest.
    for tried in range(side + 1, min(counts.matrix.shape[0], 8 * side) + 1):
        if np.linalg.matrix_rank(piece.values) == side:
            break
        piece = _independent_rows(corner(counts, tried, side), side) or piece
    require(
        np.linalg.matrix_rank(piece.values) == side,
        "This step starts from a small square of the table with full rank, and found none: "
        "its documents, or its commonest terms, repeat one another.",
    )
    values = transform(sparse.csr_array(piece.values), recipe).matrix.dense()
    singular = np.asarray(np.linalg.svd(values, compute_uv=False), np.float64)
    singular[singular < 1e-10 * singular[0]] = 0
    return Square(piece._replace(values=values), singular, int(np.count_nonzero(singular)))


def _independent_rows(piece: Corner, side: int) -> Corner | None:
    chosen: list[int] = []
    for row in range(len(piece.rows)):
        if np.linalg.matrix_rank(piece.values[[*chosen, row]]) > len(chosen):
            chosen.append(row)
    if len(chosen) < side:
        return None
    return Corner(piece.values[chosen], piece.rows[chosen], piece.columns)


@cache
def poisson_error_ratios(mean: float, most: int = 5) -> Floats:
    """Divide the squared error without demeaning by that with it, on random counts, for each K."""
    table = np.random.default_rng(0).poisson(mean, _POISSON_SHAPE).astype(np.float64)
    plain, centred = (
        np.linalg.eigvalsh(cells @ cells.T) for cells in (table, table - table.mean(axis=0))
    )
    return np.asarray((np.cumsum(plain) / np.cumsum(centred))[::-1][: most + 1])


def errors(space: Space) -> Floats:
    """The squared error with K = 0, 1, ... dimensions kept."""
    total = np.sum(space.documents.lengths**2)
    left = total - np.cumsum([0, *space.singular_values**2])
    return np.where(left > 1e-9 * total, left, 0.0)


def error_ratios(plain: Space, demeaned: Space) -> Floats:
    """Give the same ratios for a corpus, for as long as the demeaned fit has any error."""
    below = np.trim_zeros(errors(demeaned), "b")[: plain.dimensions + 1]
    return np.asarray(errors(plain)[: len(below)] * inverse(below))
