"""How far a distortion that centres only the cells that occur is from exact double demeaning."""

from dataclasses import dataclass

import numpy as np

from splogcore.analysis.steps.stages import StepMatrices, terms_used, written_out
from splogcore.values.arrays import Floats

CENTRING = ("splog", "splog-term", "interval")


@dataclass(frozen=True, eq=False)
class Gap:
    """Of the fitted rows, just after the distortion."""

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
