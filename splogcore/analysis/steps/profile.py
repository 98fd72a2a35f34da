"""What a whole matrix is like at one stage, found without writing it out."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from splogcore.analysis.steps.stages import StepMatrices, terms_used, written_out
from splogcore.runtime.progress import report
from splogcore.transform.matrix import Matrix, without_dust
from splogcore.values.arrays import Floats, Indices

SAMPLED_CELLS = 200_000
_BINS = 40
_SLAB_CELLS = 250_000
_MOST_RANK_WORK = 2e9  # the long side × the short side squared
_RANK_TOLERANCE = 1e-12  # as the SVD's
CENTRING = ("splog", "splog-term", "interval")


@dataclass(frozen=True, eq=False)
class Profile:
    """A summary of a matrix's fitted rows. Only `row_means` has the held-out ones too."""

    shape: tuple[int, int]
    edges: Floats
    occurring: Floats  # how many cells with a count fall in each bin
    absent: Floats  # and how many without one
    zero_share: float
    is_sampled: bool  # whether `absent`, and its part in `zero_share`, are estimates
    row_means: Floats
    column_means: Floats
    row_mean_range: tuple[float, float]
    held_bytes: int

    @property
    def dense_bytes(self) -> int:
        return 8 * self.shape[0] * self.shape[1]


def profile_of(stages: StepMatrices, stage: str) -> Profile:
    matrix = stages.fitted(stages.after(stage))
    size = matrix.shape[0] * matrix.shape[1]
    occurring = _values_at(matrix, matrix.cell_rows, matrix.cell_columns, matrix.values)
    absent, is_sampled = _absent_values(matrix)
    each_stands_for = (size - len(occurring)) / max(len(absent), 1)
    edges = _edges(np.concatenate([occurring, absent]))
    zeros = np.count_nonzero(occurring == 0) + np.count_nonzero(absent == 0) * each_stands_for
    row_means = stages.after(stage).row_means()
    fitted_means = row_means[~stages.counts.roster.unfitted]
    parts = matrix.values, matrix.cells.indices, matrix.cells.indptr, matrix.left, matrix.right
    return Profile(
        shape=matrix.shape,
        edges=edges,
        occurring=np.histogram(occurring, edges)[0].astype(np.float64),
        absent=np.histogram(absent, edges)[0] * each_stands_for,
        zero_share=float(zeros / size),
        is_sampled=is_sampled,
        row_means=row_means,
        column_means=matrix.T.row_means(),
        row_mean_range=(float(fitted_means.min()), float(fitted_means.max())),
        held_bytes=sum(part.nbytes for part in parts),
    )


def _values_at(matrix: Matrix, rows: Indices, columns: Indices, stored: Floats) -> Floats:
    values, sizes = stored.copy(), np.abs(stored)
    for left, right in zip(matrix.left.T, matrix.right.T, strict=True):
        correction = left[rows] * right[columns]
        values += correction
        sizes += np.abs(correction)
    return without_dust(values, sizes)


def _absent_values(matrix: Matrix) -> tuple[Floats, bool]:
    """Give values that stand equally for the cells with no count, and whether they are a sample."""
    height, width = matrix.shape
    stored = matrix.cell_rows.astype(np.int64) * width + matrix.cell_columns
    stored.sort()
    absent = height * width - len(stored)
    if not matrix.left.size or not absent:
        return np.zeros(min(absent, 1)), False
    is_sampled = absent > SAMPLED_CELLS
    rng = np.random.default_rng(0)
    nth = np.sort(rng.integers(absent, size=SAMPLED_CELLS)) if is_sampled else np.arange(absent)
    # The nth absent cell comes after as many stored ones as have n or fewer absent before them.
    places = nth + np.searchsorted(stored - np.arange(len(stored)), nth, side="right")
    return _values_at(matrix, places // width, places % width, np.zeros(len(places))), is_sampled


def _edges(values: Floats) -> Floats:
    low, high = float(values.min()), float(values.max())
    if high - low <= _BINS and np.all(values % 1 == 0):
        return np.arange(low - 0.5, high + 1)
    margin = abs(high) / 2 if high - low <= 1e-9 * abs(high) else 0
    return np.linspace(low - margin, high + margin, _BINS + 1)


def exact_rank(matrix: Matrix) -> int | None:
    """The numerical rank, from all the singular values; None where that would take too long."""
    short, long = sorted(matrix.shape)
    if long * short**2 > _MOST_RANK_WORK:
        return None
    tall = matrix
    if matrix.shape[0] < long:
        tall = Matrix(sparse.csr_array(matrix.cells.T), matrix.right, matrix.left)
    # QR, a slab at a time, keeps the singular values in a small triangle.
    triangle, step = np.zeros((0, short)), max(short, _SLAB_CELLS // short)
    for start in range(0, long, step):
        report("Finding the rank", start / long)
        slab = written_out(tall, slice(start, start + step))
        triangle = np.asarray(np.linalg.qr(np.vstack([triangle, slab]), mode="r"))
    values = np.linalg.svd(triangle, compute_uv=False)
    return int(np.count_nonzero(values > _RANK_TOLERANCE * matrix.magnitude()))


@dataclass(frozen=True, eq=False)
class Gap:
    """How far the fitted rows are from double demeaning, just after the distortion."""

    row_means: Floats
    column_means: Floats
    mean_share: float  # of the sum of squares: what exact double demeaning would still remove
    occurring: int
    below_absent: int
    level_with_absent: int


def splog_gap(stages: StepMatrices) -> Gap:
    matrix = stages.fitted(stages.after("distortion"))
    rows, columns, values = matrix.row_means(), matrix.T.row_means(), matrix.values
    # The two sets of means overlap only in the overall mean.
    mean_square = np.mean(rows**2) + np.mean(columns**2) - rows.mean() ** 2
    return Gap(
        row_means=rows,
        column_means=columns,
        mean_share=float(mean_square * len(rows) * len(columns) / (values @ values)),
        occurring=len(values),
        below_absent=int(np.count_nonzero(values < 0)),
        level_with_absent=int(np.count_nonzero(values == 0)),
    )


def terms_below_absent(stages: StepMatrices, row: int) -> list[str]:
    """The terms that occur in a row and yet end below 0, lowest first."""
    used = terms_used(stages.counts, row)
    values = written_out(stages.after("distortion"), np.array([row]), used)[0]
    lowest = np.argsort(values, kind="stable")[: np.count_nonzero(values < 0)]
    return [stages.counts.terms[column] for column in used[lowest].tolist()]
