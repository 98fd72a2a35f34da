"""A sparse matrix plus a low-rank correction, which is how demeaning stays sparse."""

from copy import copy
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy import sparse

from splogcore.runtime.threads import in_threads
from splogcore.values.arrays import Floats, Indices, Sparse

# A difference this small, relative to the numbers it came from, is rounding error.
DUST = 1e-10
# Below this fraction of its parts, a length from the expanded square has lost too many digits.
_CANCELLED = 1e-2
_WORTH_THREADS = 100_000  # cells
_BLOCK_CELLS = 1_000_000


def without_dust(values: Floats, magnitude: Floats | float) -> Floats:
    return np.where(np.abs(values) <= DUST * magnitude, 0.0, values)


def inverse(values: Floats) -> Floats:
    """Give 1/x, with 0 for 0: what has no length is never scaled up."""
    result = np.zeros(np.shape(values))
    np.divide(1.0, values, out=result, where=values != 0)
    return result


def times(cells: Sparse, block: Floats) -> Floats:
    """Compute `cells @ block`. SciPy multiplies by two vectors faster one at a time."""
    if block.ndim == 2 and block.shape[1] == 2:
        return np.column_stack([cells @ np.ascontiguousarray(column) for column in block.T])
    return np.asarray(cells @ block)


def row_sums(cells: Sparse) -> Floats:
    if cells.format != "csr":
        return np.asarray(cells @ np.ones(cells.shape[1]))
    sums, is_used = np.zeros(cells.shape[0]), np.diff(cells.indptr) > 0
    sums[is_used] = np.add.reduceat(cells.data, cells.indptr[:-1][is_used])
    return sums


@dataclass(frozen=True, eq=False)
class Matrix:
    """`cells + left @ right.T`, with shapes (N, V), (N, r) and (V, r)."""

    cells: Sparse
    left: Floats
    right: Floats

    @classmethod
    def of(cls, cells: Sparse) -> Self:
        rows, columns = cells.shape
        return cls(cells, np.zeros((rows, 0)), np.zeros((columns, 0)))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.left), len(self.right)

    @property
    def T(self) -> "Matrix":
        """The transpose, for products, means and lengths. It shares this matrix's memory."""
        return Matrix(self.cells.T, self.right, self.left)

    @property
    def values(self) -> Floats:
        """One value for each cell that occurs, row by row."""
        return np.asarray(self.cells.data)

    @property
    def cell_rows(self) -> Indices:
        return np.repeat(np.arange(self.shape[0]), np.diff(self.cells.indptr))

    @property
    def cell_columns(self) -> Indices:
        return np.asarray(self.cells.indices)

    def per_cell(self, per_column: Floats) -> Floats:
        return per_column.take(self.cell_columns, mode="clip")  # in range, so spare the check

    def with_values(self, values: Floats) -> Self:
        """The same cells with new values. A cell that becomes 0 still counts as occurring."""
        cells = copy(self.cells)  # SciPy's constructor would check the layout again
        cells.data = values
        return replace(self, cells=cells)

    def scale_rows(self, factors: Floats) -> Self:
        values = np.repeat(factors, np.diff(self.cells.indptr))
        values *= self.values
        return replace(self.with_values(values), left=self.left * factors[:, None])

    def scale_columns(self, factors: Floats) -> Self:
        values = self.per_cell(factors)
        values *= self.values
        return replace(self.with_values(values), right=self.right * factors[:, None])

    def minus_outer(self, per_row: Floats, per_column: Floats) -> Self:
        left = np.column_stack([self.left, -per_row])
        return replace(self, left=left, right=np.column_stack([self.right, per_column]))

    def __matmul__(self, other: Floats) -> Floats:
        product = times(self.cells, other)
        if self.left.size:
            product += self.left @ (self.right.T @ other)
        return product

    def row_means(self) -> Floats:
        sums = row_sums(self.cells)
        has_negatives = self.values.min(initial=0) < 0
        sizes = row_sums(self.with_values(np.abs(self.values)).cells) if has_negatives else sums
        sizes = sizes + np.abs(self.left) @ np.abs(self.right).sum(axis=0)
        return without_dust(sums + self.left @ self.right.sum(axis=0), sizes) / self.shape[1]

    def magnitude(self) -> float:
        """The norm if none of the parts cancelled: the yardstick for rounding error."""
        sizes = np.linalg.norm(self.left, axis=0) @ np.linalg.norm(self.right, axis=0)
        return float(np.linalg.norm(self.values) + sizes)

    def lengths(self) -> tuple[Floats, Floats]:
        """Give `row_lengths` of this matrix and of its transpose."""
        squares = self.with_values(self.values**2).cells

        def of_side(is_columns: bool) -> Floats:
            matrix, cells = (self.T, squares.T) if is_columns else (self, squares)
            return matrix._lengths(row_sums(cells))

        sides = False, True
        is_large = squares.nnz > _WORTH_THREADS
        rows, columns = in_threads(of_side, sides) if is_large else map(of_side, sides)
        return rows, columns

    def row_lengths(self) -> Floats:
        """Each row's Euclidean length, and exactly 0 where the row is only rounding dust."""
        return self._lengths(row_sums(self.with_values(self.values**2).cells))

    def _lengths(self, cell_squares: Floats) -> Floats:
        if not self.left.size:
            return np.sqrt(cell_squares)
        cross = 2 * times(self.cells, self.right) + self.left @ (self.right.T @ self.right)
        lengths = np.sqrt(np.maximum(cell_squares + np.einsum("ij,ij->i", cross, self.left), 0))
        magnitudes = np.sqrt(cell_squares) + np.abs(self.left) @ np.linalg.norm(self.right, axis=0)
        doubtful = np.flatnonzero(lengths < _CANCELLED * magnitudes)
        if doubtful.size:
            by_row = Matrix(sparse.csr_array(self.cells), self.left, self.right)
            step = max(1, _BLOCK_CELLS // self.shape[1])
            for start in range(0, doubtful.size, step):
                block = doubtful[start : start + step]
                lengths[block] = np.linalg.norm(by_row.dense(block), axis=1)
        return without_dust(lengths, magnitudes)

    def dense(self, rows: Indices | slice = slice(None)) -> Floats:
        """Write these rows out in full. Only for a few rows, or a small matrix."""
        written: Floats = self.cells[rows].toarray()
        if self.left.size:
            written += self.left[rows] @ self.right.T
        return written
