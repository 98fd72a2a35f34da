"""Why not just demean?"""

import numpy as np

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Grid
from splogcore.lessons.course.splog.shared import WAYS
from splogcore.lessons.experiments import splog
from splogcore.lessons.lesson import (
    Claim,
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
)
from splogcore.values.wording import percent


def _filling(bench: Bench, way: str) -> splog.Filling:
    return bench.run(splog.filling, bench.counts(), WAYS[way][1])


def _patch(bench: Bench, way: str) -> Figure:
    filling, cells = _filling(bench, way), int(np.prod(bench.counts().matrix.shape))
    grid = Grid(
        "A patch of the table: blue above zero, orange below, grey at zero",
        filling.patch,
        digits=None,
    )
    caption = (
        f"In the whole table, {filling.cells:,} of {cells:,} cells are not zero: "
        f"{percent(filling.cells / cells)}."
    )
    return Figure([grid], caption, MapSettings(WAYS[way][1]))


def _sparse(bench: Bench) -> Finding:
    log, exact, kept = (_filling(bench, way) for way in WAYS)
    terms = (
        "so does every column"
        if kept.terms_centred
        else "the columns do not, so the average document is still there"
    )
    return Finding(
        "same" if kept.cells <= log.cells else "all" if kept.cells >= exact.cells else "more",
        [
            f"The counts fill {log.cells:,} cells. Demeaning the terms fills {exact.cells:,}, and "
            f"splog {kept.cells:,}. After splog every row averages zero; {terms}.",
            "There is another way out, which this app takes: keep the sparse table and the means "
            "apart, and subtract only while multiplying. That is exact, and fills nothing.",
        ],
        Claim(
            "holds", "It says that splog demeans and keeps the table sparse. A zero stays a zero."
        ),
    )


STEP = Step(
    name="sparse",
    title="Why not just demean?",
    opening="Most documents lack most words, and a computer stores only the cells that "
    "are not zero. Ordinary demeaning turns each zero into minus the mean, and the whole "
    "table fills up. That is one reason why people skip it.",
    question="splog subtracts a mean too. How many cells does it fill?",
    guesses={
        "same": "No more than the counts",
        "more": "Somewhat more",
        "all": "All of them",
    },
    control=Control("Recipe", {name: label for name, (label, _) in WAYS.items()}, "splog"),
    figure=_patch,
    finding=_sparse,
)
