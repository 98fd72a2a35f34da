"""Say it again, and again."""

import math

import numpy as np

from splogcore.lessons.bench import Bench, require
from splogcore.lessons.charts import Dots, Line, Plot
from splogcore.lessons.course.common import ACROSS, RAW, UP, figure, quoted
from splogcore.lessons.course.size.shared import by_size
from splogcore.lessons.experiments import size
from splogcore.lessons.experiments.tools import typical_row
from splogcore.lessons.lesson import (
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
    band,
    numbers,
)

_COPIES = 4


def _pasted(bench: Bench, copies: str) -> Figure:
    space = bench.space(RAW)
    name, at = space.counts.ids[typical_row(space.counts)], size.pasted(space, int(copies))
    layers = [
        by_size(bench, space.documents.scores, 4),
        Line(np.array([[0, 0], at]), ink="orange"),
        Dots(at[None, :], [f"{name} × {copies}"], 1, look="marked", ink="orange"),
    ]
    caption = f"{quoted(name)} × {copies} is {figure(math.hypot(*at), 1)} from the origin."
    return Figure(
        [Plot("Raw counts", layers, ACROSS, UP, "equal")], caption, MapSettings(RAW, "principal")
    )


def _farther(bench: Bench) -> Finding:
    space = bench.space(RAW)
    once, often = (math.hypot(*size.pasted(space, n)) for n in (1, _COPIES))
    along = abs(size.size_correlations(space)[0])
    moral = (
        "The best axis that the SVD could find is mostly a word count."
        if along >= 0.7
        else "So length does not rule this map, though it still moves each point."
    )
    require(once > 1e-9, "Its middling document lies at the origin, at right angles to this map.")
    ratio = often / once
    return Finding(
        band(ratio, [1.5, 3], ["still", "twice", "four"]),
        [
            f"It lands {figure(ratio, 1)} times as far out, with nothing new to say. The SVD is "
            "linear: multiply a row, and you multiply its coordinates.",
            f"Across the corpus, axis 1 has a correlation of {figure(along)} with the number of "
            f"words. {moral}",
        ],
    )


STEP = Step(
    name="paste",
    title="Say it again, and again",
    opening="Here is a map of raw counts, with nothing scaled to length 1. Take a document "
    "of middling length and paste it after itself. It is about the same things as before.",
    question="Where does it land when it is written out four times?",
    guesses={
        "still": "In the same place",
        "twice": "Twice as far out",
        "four": "Four times as far out",
    },
    control=Control("Copies", numbers(range(1, 7)), str(_COPIES), "slider"),
    figure=_pasted,
    finding=_farther,
)
