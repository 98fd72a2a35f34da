"""One more step."""

from dataclasses import replace

import numpy as np

from splogcore.lessons.bench import Bench
from splogcore.lessons.course import common
from splogcore.lessons.course.afterwards.shared import WAYS, recipe_of, square_of
from splogcore.lessons.experiments import demeaning
from splogcore.lessons.lesson import (
    Claim,
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
)

_MEANS = {
    "neither": "no mean",
    "documents": "only the documents' means",
    "terms": "only the terms' means",
    "both": "both kinds of mean",
}


def _left(bench: Bench, way: str) -> demeaning.Leans:
    return bench.run(demeaning.means_left, bench.counts(), recipe_of(way))


def _means(bench: Bench, way: str) -> Figure:
    grid = common.square_grid(
        "A corner of the table, put through the recipe by itself",
        bench.counts(),
        square_of(bench, way),
    )
    documents, terms = _left(bench, way)
    caption = (
        f"In the whole table, {np.count_nonzero(documents):,} of {len(documents):,} rows and "
        f"{np.count_nonzero(terms):,} of {len(terms):,} columns have a mean that is not zero."
    )
    return Figure([replace(grid, digits=3)], caption, MapSettings(recipe_of(way)))


def _back(bench: Bench) -> Finding:
    rows, columns = (_left(bench, way).remaining for way in ("l2", "standardize"))
    return Finding(
        rows,
        [
            f"Scaling the rows brings back {_MEANS[rows]}. A row that adds up to zero still does "
            "when you multiply it by a number. But a column takes one cell from each row, and "
            "if those are multiplied by different numbers they no longer cancel.",
            f"Scaling the columns, which is called standardizing, brings back {_MEANS[columns]}.",
        ],
        Claim(
            "loose",
            "It says that normalizing afterwards destroys the double demeaning. It can destroy "
            "one of the two; the other always survives.",
        ),
    )


STEP = Step(
    name="means",
    title="One more step",
    opening="This table has been through L1, a log, and both demeanings, so every row and "
    "every column averages zero. Many programs now add one more step, and scale each row "
    "or each column to length 1. It looks harmless.",
    question="Scale each document's row to length 1. Which means stop being zero?",
    guesses={
        "neither": "Neither",
        "documents": "The documents'",
        "terms": "The terms'",
        "both": "Both",
    },
    control=Control("Afterwards", WAYS, "l2"),
    figure=_means,
    finding=_back,
)
