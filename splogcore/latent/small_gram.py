"""TᵀT written out, for a tall sparse-plus-low-rank T with few columns."""

from collections.abc import Iterator

import numpy as np

from splogcore.runtime.threads import in_threads
from splogcore.transform.matrix import Matrix, times
from splogcore.values.arrays import Floats

# BLAS does about 200 multiplications in the time that a sparse product does one.
_FULL_ROW = 200**-0.5
_SLAB_CELLS = 250_000
# If less than this share of the cells' squares outlasts the correction, digits have been lost.
_CANCELLED = 0.1


def slabs(rows: int, columns: int, cells: int = _SLAB_CELLS) -> Iterator[slice]:
    step = max(1, cells // columns)
    return (slice(start, start + step) for start in range(0, rows, step))


def gram_of(tall: Matrix) -> Floats:
    """Full rows go through BLAS. The correction comes last, unless it cancels most of them."""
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
