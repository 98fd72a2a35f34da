"""Block Lanczos with full reorthogonalization and thick restarts.

It finds the leading eigenvectors of a Gram matrix G, which it only multiplies by.
Each step multiplies the newest block of the basis by G, and keeps what is new in the result
as the next block. The eigenvectors of G within that basis (Ritz vectors) approach the true
ones, and the last remainder says exactly how far off they still are.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from splogcore.latent.kernel import Block
from splogcore.latent.shards import Gram, spans
from splogcore.runtime.progress import report
from splogcore.runtime.threads import THREADS, in_threads
from splogcore.values.arrays import Floats

STAGE = "Finding the axes"
TOLERANCE = 4e-3  # for ‖Gv − λv‖/λ
MOST_RESTARTS = 30
_BLOCK = 16
_WORTH_THREADS = 2_000_000  # multiplications
_SAME = 1e-4  # eigenvalues this close, relatively, count as equal


class Ritz(NamedTuple):
    values: Floats  # descending
    residuals: Floats
    vectors: Floats  # one a column
    misfit: tuple[Block, Floats]  # their product is Gv − λv for every vector

    def images(self) -> Floats:
        """Compute G times the vectors, with no further product by G."""
        return np.asarray(self.vectors * self.values + self.misfit[0] @ self.misfit[1])


def leading(gram: Gram, wanted: int) -> Ritz | None:
    """Find `wanted` eigenvectors, as precise as `gram`, or None if they do not converge."""
    width = min(_BLOCK, wanted)
    found = _lanczos(gram, wanted, width)
    if found and width < wanted and _may_hide_copies(found, width):
        return _lanczos(gram, wanted, wanted)
    return found


def least_side(wanted: int) -> int:
    """Give the least size of G that has room for the basis."""
    return _capacity(wanted, max(wanted, _BLOCK)) + 2 * max(wanted, _BLOCK)


def _capacity(wanted: int, block: int) -> int:
    return block * -(-max(6 * wanted, 3 * wanted + 4 * block, 128) // block)


def _may_hide_copies(found: Ritz, width: int) -> bool:
    """Whether a repeated value may have been missed.

    A block of b vectors sees only b copies of a value, or of values too close to part.
    """
    runs = sliding_window_view(found.values, width)
    high, low = runs[:, 0], runs[:, -1]
    blur = 3 * sliding_window_view(found.residuals, width).max(axis=1) + _SAME * high
    # Missing a copy of the last value would change nothing.
    return bool(np.any((high - low < blur) & (low > (1 + _SAME) * found.values[-1])))


class _Basis:
    """Orthonormal vectors, with products shared among the threads. Here a vector is a row."""

    def __init__(self, capacity: int, gram: Gram) -> None:
        self.rows = np.empty((capacity, gram.side), gram.dtype)
        self.size = 0
        self._random = np.random.default_rng(0)
        self._spans = spans(gram.side, THREADS)

    def random_block(self, vectors: int) -> Block:
        return self._random.random((vectors, self.rows.shape[1]), self.rows.dtype) - 0.5

    def remove_from(self, block: Block, start: int = 0) -> Block:
        """Take the vectors from `start` on out of `block`, in place; return how much of each."""
        rows = self.rows[start : self.size]
        if rows.size * len(block) < _WORTH_THREADS:
            alone: Block = rows @ block.T
            block -= alone.T @ rows
            return alone
        parts = in_threads(lambda span: rows[:, span] @ block[:, span].T, self._spans)
        amounts: Block = np.sum(list(parts), axis=0)

        def subtract(span: slice) -> None:
            block[:, span] -= amounts.T @ rows[:, span]

        list(in_threads(subtract, self._spans))
        return amounts

    def extend(self, block: Block, noise: float) -> None:
        """Add what is new in `block`. Where that is only `noise`, add a random direction."""
        new = self.rows[self.size : self.size + len(block)]
        self._orthonormal(block, noise, new)
        for _ in range(4):
            self.remove_from(new)
            shortest = self._orthonormal(new, 100 * float(np.finfo(new.dtype).eps), new)
            if shortest > 0.5:  # little cancelled, so little error was magnified
                break
        self.size += len(block)

    def mixed(self, weights: Floats) -> Floats:
        """Mix the basis into a new column for each column of `weights`."""
        rows, mix = self.rows[: len(weights)], weights.astype(self.rows.dtype)
        columns = np.empty((rows.shape[1], mix.shape[1]))
        list(in_threads(lambda span: np.copyto(columns[span], rows[:, span].T @ mix), self._spans))
        return columns

    def _orthonormal(self, block: Block, noise: float, out: Block) -> float:
        """Write an orthonormal block of the same span; return this one's least singular value."""
        squares, directions = np.linalg.eigh(_overlaps(block))
        lengths = np.sqrt(np.maximum(squares, 0))
        if lengths[0] > max(noise, 1e-2 * lengths[-1]):
            np.matmul((directions / lengths).T.astype(block.dtype), block, out=out)
            return float(lengths[0])
        # Too uneven for the squares to resolve.
        columns, lengths, _ = np.linalg.svd(block.T, full_matrices=False)
        if (dead := lengths <= noise).any():
            columns[:, dead] = self.random_block(int(dead.sum())).T
            columns = np.linalg.qr(columns)[0]
        out[:] = columns.T
        return float(lengths[-1])


def _overlaps(block: Block) -> Floats:
    return np.asarray(block @ block.T, np.float64)


def _lanczos(gram: Gram, wanted: int, width: int) -> Ritz | None:
    capacity = _capacity(wanted, width)
    basis = _Basis(capacity + width, gram)
    precision = float(np.finfo(gram.dtype).eps)
    projected = np.zeros((capacity, capacity))  # G within the basis; only its upper triangle
    basis.extend(basis.random_block(width), 0)
    coupled_from = restarts = 0
    next_check, done = 2 * wanted, 0.0
    while restarts <= MOST_RESTARTS:
        size = basis.size
        newest = slice(size - width, size)
        remainder = gram.times_rows(basis.rows[newest])
        # G couples a block only to the one before it, except just after a restart.
        projected[coupled_from:size, newest] = basis.remove_from(remainder, coupled_from)
        coupled_from = newest.start
        noise = precision * projected.diagonal().max()
        is_full = size + width > capacity
        if size >= next_check or is_full:
            values, weights = np.linalg.eigh(projected[:size, :size], UPLO="U")
            values, weights = values[::-1], weights[:, ::-1]
            last = weights[newest, :wanted]
            residuals = np.sqrt(np.abs(np.sum(last * (_overlaps(remainder) @ last), axis=0)))
            is_settled = residuals <= np.maximum(_tolerances(wanted) * values[:wanted], noise)
            if is_settled.all():
                vectors = basis.mixed(weights[:, :wanted])
                return Ritz(
                    values[:wanted], np.maximum(residuals, noise), vectors, (remainder.T, last)
                )
            done = max(done, float(is_settled.mean()))
            # A check costs as much as a step, and each value takes about three vectors to settle.
            next_check = size + 3 * int(np.sum(~is_settled))
        done = max(done, 0.4 * size / capacity)
        report(STAGE, done)
        basis.extend(remainder, noise)
        if is_full:
            kept = 2 * wanted
            following = basis.rows[size : size + width].copy()
            basis.rows[:kept] = basis.mixed(weights[:, :kept]).T
            basis.rows[kept : kept + width], basis.size = following, kept + width
            projected[:] = np.diag(np.pad(values[:kept], (0, capacity - kept)))
            coupled_from, restarts, next_check = 0, restarts + 1, next_check - size + kept
    return None


def _tolerances(wanted: int) -> Floats:
    """Give each axis's tolerance: tighter for the first two, which are the usual picture."""
    return np.where(np.arange(wanted) < 2, TOLERANCE / 100, TOLERANCE)
