"""What several steps of this lesson use."""

from splogcore.latent.space import Space
from splogcore.lessons.bench import Bench
from splogcore.lessons.course.common import RAW
from splogcore.lessons.experiments import matrix
from splogcore.lessons.experiments.tools import Corner, corner


def space_of(bench: Bench) -> Space:
    return bench.space(RAW, matrix.ROWS)


def corner_of(bench: Bench) -> Corner:
    return bench.run(corner, bench.counts(), matrix.ROWS, matrix.COLUMNS)
