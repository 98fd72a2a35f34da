"""A tall sparse-plus-low-rank matrix in row shards, multiplied on several threads."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike
from scipy import sparse

from splogcore.latent.kernel import WIDTHS, Block, aligned_copy, there_and_back
from splogcore.runtime.threads import THREADS, in_threads
from splogcore.transform.matrix import Matrix, times
from splogcore.values.arrays import Floats, Sparse

# Small enough that a shard's part of a product is never large.
_MOST_ROWS = 50_000
_CELLS_PER_ROW = 4  # what a row costs on top of its cells
# BLAS does about 200 multiplications in the time that a sparse product does one.
_FULL_ROW = 200**-0.5
_SLAB_CELLS = 250_000
# If less than this share of the cells' squares outlasts the correction, digits have been lost.
_CANCELLED = 0.1


class _Shard(NamedTuple):
    rows: slice
    cells: Sparse
    transposed: Sparse

    @classmethod
    def of(cls, rows: slice, layout: tuple[Block, Block, Block], width: int) -> "_Shard":
        # Assigned, since SciPy's constructors would copy a slice of a larger array.
        cells = sparse.csr_array((rows.stop - rows.start, width))
        transposed = sparse.csc_array(cells.shape[::-1])
        for view in (cells, transposed):
            view.data, view.indices, view.indptr = layout
        return cls(rows, cells, transposed)


def spans(length: int, most: int) -> list[slice]:
    """Cut `length` into at most `most` slices, nearly equal and none empty."""
    cuts = np.unique(np.linspace(0, length, most + 1).astype(int)).tolist()
    return [slice(*ends) for ends in pairwise(cuts)]


def _added(work: Callable[[_Shard], Block], shards: list[_Shard]) -> Block:
    results = in_threads(work, shards)
    total = next(results)
    for result in results:
        total += result
    return total


class Shards:
    """T = S + LRᵀ, of shape (long, short), with S in CSR form."""

    def __init__(self, tall: Matrix) -> None:
        self.matrix, cells = tall, tall.cells
        rows, width = self.shape = tall.shape
        work = cells.indptr + _CELLS_PER_ROW * np.arange(rows + 1)
        count = THREADS * -(-rows // (THREADS * _MOST_ROWS))
        cuts = np.searchsorted(work, np.linspace(0, work[-1], count + 1))
        self.parts = []
        for start, stop in pairwise(np.unique(cuts).tolist()):
            span = slice(*cells.indptr[[start, stop]])
            starts = cells.indptr[start : stop + 1] - span.start
            layout = cells.data[span], cells.indices[span], starts
            self.parts.append(_Shard.of(slice(start, stop), layout, width))

    def cross_term(self) -> Floats:
        """The C for which TᵀT = SᵀS + CRᵀ + RCᵀ."""
        left, right = self.matrix.left, self.matrix.right
        through_cells = _added(lambda part: times(part.transposed, left[part.rows]), self.parts)
        return through_cells + right @ (left.T @ left) / 2

    def times_both_ways(self, block: Floats) -> tuple[Floats, Floats]:
        """Compute T @ block, and Tᵀ times that."""
        left, right, width = self.matrix.left, self.matrix.right, block.shape[1]
        product, gram_product = np.empty((self.shape[0], width)), np.empty(block.shape)

        def both_ways(span: slice) -> None:
            strip = aligned_copy(block[:, span])
            low, total, back = right.T @ strip, np.zeros(strip.shape), np.zeros((len(right.T), 1))
            for part in self.parts:
                rows = (factor := left[part.rows]) @ low
                total += there_and_back(part.cells, part.transposed, strip, rows)
                back = back + factor.T @ rows
                product[part.rows, span] = rows
            gram_product[:, span] = total + right @ back

        step = min(-(-width // THREADS), WIDTHS[-1])
        list(in_threads(both_ways, (slice(at, at + step) for at in range(0, width, step))))
        return product, gram_product

    def times(self, block: Floats) -> Floats:
        """Compute T @ block."""
        product = self.matrix.left @ (self.matrix.right.T @ block)

        def add(part: _Shard) -> None:
            product[part.rows] += times(part.cells, block)

        list(in_threads(add, self.parts))
        return product

    def transposed_times(self, block: Floats) -> Floats:
        """Compute Tᵀ @ block."""
        product = _added(lambda part: times(part.transposed, block[part.rows]), self.parts)
        return product + self.matrix.right @ (self.matrix.left.T @ block)


class Gram:
    """G = TᵀT/scale², to multiply by. The correction is applied on the short side alone."""

    def __init__(self, tall: Shards, scale: float, dtype: DTypeLike) -> None:
        self.side = tall.shape[1]
        self.dtype: Any = np.dtype(dtype)

        def convert(part: _Shard) -> _Shard:
            values = (part.cells.data / scale).astype(dtype, copy=False)
            return _Shard.of(part.rows, (values, part.cells.indices, part.cells.indptr), self.side)

        self._parts = list(in_threads(convert, tall.parts))
        # Balanced, so that neither factor leaves the range of float32.
        sizes = np.abs(tall.matrix.right).max(axis=0, initial=0)
        sizes[sizes == 0] = 1
        cross, right = tall.cross_term() * (sizes / scale) / scale, tall.matrix.right / sizes
        self._outer = np.vstack([cross.T, right.T]).astype(dtype)
        self._inner = np.vstack([right.T, cross.T]).astype(dtype)

    def times_rows(self, rows: Block) -> Block:
        """Compute `rows @ G`."""
        block = aligned_copy(rows.T)

        def of_part(part: _Shard) -> Block:
            return np.ascontiguousarray(there_and_back(part.cells, part.transposed, block).T)

        product = _added(of_part, self._parts)
        if self._outer.size:
            product += (self._inner @ block).T @ self._outer
        return product


def slabs(rows: int, columns: int, cells: int = _SLAB_CELLS) -> Iterator[slice]:
    step = max(1, cells // columns)
    return (slice(start, start + step) for start in range(0, rows, step))


def gram_of(tall: Matrix) -> Floats:
    """Compute TᵀT. Full rows go through BLAS; the correction comes last, unless it cancels most."""
    side = tall.shape[1]
    is_full = np.diff(tall.cells.indptr) > _FULL_ROW * side
    full, thin = np.flatnonzero(is_full), np.flatnonzero(~is_full)

    def of_slabs(matrix: Matrix) -> Iterator[Floats]:
        def of_slab(rows: slice) -> Floats:
            slab = matrix.dense(full[rows])
            return slab.T @ slab

        return in_threads(of_slab, slabs(len(full), side))

    cells = tall.cells[thin]
    of_thin: Floats = (cells.T @ cells).toarray()
    correction = _correction(tall)
    squares = tall.values @ tall.values
    if squares + correction.trace() > _CANCELLED * squares:
        return sum(of_slabs(Matrix.of(tall.cells)), of_thin + correction)
    return sum(of_slabs(tall), of_thin + _correction(Matrix(cells, tall.left[thin], tall.right)))


def _correction(tall: Matrix) -> Floats:
    """What the low-rank part adds to the Gram matrix of the cells."""
    left, right = tall.left, tall.right
    cross = (times(tall.cells.T, left) + right @ (left.T @ left) / 2) @ right.T
    return np.asarray(cross + cross.T)
