"""The matrix at each stage on its way to the SVD, and small parts of it written out in full."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from splogcore.transform.matrix import Matrix, without_dust
from splogcore.transform.recipe import Recipe
from splogcore.transform.steps import STEPS
from splogcore.transform.transformed import transform
from splogcore.values.arrays import Floats, Indices, evenly, fingerprint_of
from splogcore.values.counts import Counts

STAGES = ("counts", *(step.name for step in STEPS))
_WHOLE_SHAPE = 40, 64
_PART_ROWS, _PART_COLUMNS = 10, 11


@dataclass(frozen=True, eq=False)
class StepMatrices:
    """`matrices` follows `STAGES`, and has every row, held out or not."""

    counts: Counts
    recipe: Recipe
    matrices: tuple[Matrix, ...]

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(self.counts.fingerprint, self.recipe)

    def as_far_as(self, stage: str) -> "StepMatrices":
        """Turn off the steps after `stage`, so that they have no part in the fingerprint."""
        end = STAGES.index(stage) + 1
        later: dict[str, Any] = dict.fromkeys(STAGES[end:], "none")
        return StepMatrices(self.counts, replace(self.recipe, **later), self.matrices[:end])

    def after(self, stage: str) -> Matrix:
        return self.matrices[STAGES.index(stage)]

    def before(self, step: str) -> Matrix:
        return self.matrices[STAGES.index(step) - 1]

    def is_off(self, stage: str) -> bool:
        return getattr(self.recipe, stage, None) == "none"

    def fitted(self, matrix: Matrix) -> Matrix:
        """Drop the held-out rows, which the SVD never receives."""
        if not self.counts.roster.unfitted.any():
            return matrix
        rows = np.flatnonzero(~self.counts.roster.unfitted)
        return Matrix(matrix.cells[rows], matrix.left[rows], matrix.right)


def stages_of(counts: Counts, recipe: Recipe) -> StepMatrices:
    fitted = transform(counts.features.fitted_matrix, recipe).fitted
    return StepMatrices(counts, recipe, tuple(fitted.stages(counts.matrix)))


def written_out(
    matrix: Matrix, rows: Indices | slice = slice(None), columns: Indices | slice = slice(None)
) -> Floats:
    """A small block, with exactly 0 where the parts cancel."""
    cells = matrix.cells if isinstance(rows, slice) and rows == slice(None) else matrix.cells[rows]
    block = cells[:, columns].toarray()
    left, right = matrix.left[rows], matrix.right[columns]
    return without_dust(block + left @ right.T, np.abs(block) + np.abs(left) @ np.abs(right).T)


class Part(NamedTuple):
    rows: Indices
    columns: Indices

    def including(self, row: int, column: int) -> "Part":
        return Part(
            self.rows if row in self.rows else np.append(self.rows, row),
            self.columns if column in self.columns else np.append(self.columns, column),
        )


def readable_part(counts: Counts) -> Part:
    """All of a small matrix; else rows from first to last, with common terms and telling ones."""
    height, width = counts.matrix.shape
    if height <= _WHOLE_SHAPE[0] and width <= _WHOLE_SHAPE[1]:
        return Part(np.arange(height), np.arange(width))
    rows = evenly(height, _PART_ROWS)
    if width <= _PART_COLUMNS + 1:
        return Part(rows, np.arange(width))
    cells = counts.matrix[rows]
    spread = np.bincount(cells.indices, minlength=width)
    common = np.lexsort((-cells.sum(axis=0), -spread))[:_PART_COLUMNS].tolist()
    telling = cells.multiply(_rarity(counts)).tocsr().argmax(axis=1)
    ordered = [*common[: _PART_COLUMNS // 2 + 1], *telling[::2].tolist(), *common]
    return Part(rows, np.array(list(dict.fromkeys(ordered))[:_PART_COLUMNS]))


def opening_cell(counts: Counts, part: Part) -> tuple[int, int]:
    """A large count of a rare term, on which every step has something to do."""
    block = written_out(Matrix.of(counts.matrix), *part) * _rarity(counts)[part.columns]
    row, column = np.unravel_index(block.argmax(), block.shape)
    return int(part.rows[row]), int(part.columns[column])


def _rarity(counts: Counts) -> Floats:
    height, width = counts.matrix.shape
    df = np.bincount(counts.matrix.indices, minlength=width)
    return np.asarray(np.log2((height + 1) / np.maximum(df, 1)))


def terms_used(counts: Counts, row: int) -> Indices:
    """The columns that occur in a row, commonest first."""
    cells = counts.matrix[[row]]
    return np.asarray(cells.indices[np.argsort(-cells.data, kind="stable")])
