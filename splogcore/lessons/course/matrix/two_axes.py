"""Two patterns make a map."""

import numpy as np

from splogcore.latent.view import project
from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Dots, Line, Plot
from splogcore.lessons.course import common
from splogcore.lessons.course.common import ACROSS, RAW, UP, picked, quoted
from splogcore.lessons.course.matrix.shared import space_of
from splogcore.lessons.experiments import matrix
from splogcore.lessons.experiments.tools import by_frequency, evenly
from splogcore.lessons.lesson import (
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
    band,
)
from splogcore.values.wording import percent


def _map(bench: Bench, points: str) -> Figure:
    space = space_of(bench)
    dots = common.documents(bench, project(space, scale="principal").xy)
    layers = [
        Line(common.segments(np.zeros(2), dots.xy[evenly(len(dots.xy), 30)]), "thin", ink="grey"),
        dots,
    ]
    caption = "Each document is an arrow from the origin. Similar documents point the same way."
    if points == "terms":
        columns = by_frequency(space.counts)[: matrix.COLUMNS]
        xy, names = space.terms.scores_of(columns)[:, :2], picked(space.counts.terms, columns)
        layers = [
            Line(common.segments(np.zeros(2), xy), "thin", ink="grey"),
            Dots(xy, names, len(names), ink="green"),
        ]
        caption = "The commonest terms, on the same axes. A document points the way its words do."
    plot = Plot(f"The {points}, two numbers each", layers, ACROSS, UP, "equal")
    return Figure([plot], caption, MapSettings(RAW, "principal", points))


def _kept(bench: Bench) -> Finding:
    space = space_of(bench)
    share, terms = float(space.shares[:2].sum()), space.counts.terms
    leaders = [
        " and ".join(map(quoted, picked(terms, np.argsort(-np.abs(axis))[:2])))
        for axis in space.loadings.T[:2]
    ]
    return Finding(
        band(share, [0.25, 0.75], ["little", "half", "most"]),
        [
            f"Two numbers in place of {len(terms):,} keep {percent(share)} of the table's sum of "
            "squares. No other plane keeps more: that is what the SVD is for.",
            f"Axis 1 leans most on {leaders[0]}; axis 2 on {leaders[1]}. Nobody chose those "
            f"words. The other {percent(1 - share)} is not in the picture, and lesson 2 is about "
            "where it went.",
        ],
    )


STEP = Step(
    name="map",
    title="Two patterns make a map",
    opening="With two patterns kept, a document is just two numbers: how much it has of "
    "each. Call them x and y, and you can draw it. From now on we call a pattern an axis, "
    "or a dimension. Terms get two numbers as well.",
    question="Square every count and add them up. How much of that total do these two axes keep?",
    guesses={
        "little": "Under a quarter",
        "half": "Between a quarter and three quarters",
        "most": "Over three quarters",
    },
    control=Control("Show", {"documents": "documents", "terms": "terms"}),
    figure=_map,
    finding=_kept,
)
