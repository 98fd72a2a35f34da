"""What a step's formula may need to know, besides the cell itself."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from splogcore.analysis.steps.stages import StepMatrices, written_out
from splogcore.transform.matrix import Matrix
from splogcore.values.arrays import Floats


@dataclass(frozen=True, eq=False)
class Surroundings:
    """A cell's row and column as they reach `step`. Held-out rows are in no column or total."""

    stages: StepMatrices
    step: str
    row_index: int
    column_index: int

    @cached_property
    def row(self) -> Floats:
        return written_out(self._matrix, np.array([self.row_index])).ravel()

    @cached_property
    def column(self) -> Floats:
        return self._column_of(self._matrix)

    @cached_property
    def counts(self) -> Floats:
        """The column as it was counted."""
        return self._column_of(self.stages.after("counts"))

    @cached_property
    def used_in_row(self) -> Floats:
        return self.row[np.flatnonzero(self.row)]

    @cached_property
    def used_in_column(self) -> Floats:
        return self.column[np.flatnonzero(self.column)]

    @cached_property
    def documents(self) -> int:
        return int(np.count_nonzero(~self.stages.counts.roster.unfitted))

    @cached_property
    def df(self) -> int:
        return int(np.count_nonzero(self.counts))

    @cached_property
    def total(self) -> float:
        return float(self._fitted.row_means().sum() * len(self.row))

    @cached_property
    def occurring(self) -> int:
        return len(self._fitted.values)

    @cached_property
    def largest(self) -> float:
        return float(self._fitted.values.max())

    @property
    def _matrix(self) -> Matrix:
        return self.stages.before(self.step)

    @cached_property
    def _fitted(self) -> Matrix:
        return self.stages.fitted(self._matrix)

    def _column_of(self, matrix: Matrix) -> Floats:
        cells = written_out(matrix, columns=np.array([self.column_index]))
        return cells[~self.stages.counts.roster.unfitted, 0]
