"""What several steps of this lesson use."""

from splogcore.lessons.bench import Bench
from splogcore.lessons.course.common import balanced
from splogcore.lessons.experiments import angles
from splogcore.values.arrays import Floats, Indices


def cloud(bench: Bench) -> tuple[Indices, Floats]:
    rows = angles.some_rows(balanced(bench))
    return rows, balanced(bench).documents.unit_scores(rows)[:, :2]
