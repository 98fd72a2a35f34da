"""Which words have the say?"""

import numpy as np

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Axis, Line, Plot
from splogcore.lessons.course import common
from splogcore.lessons.course.afterwards.shared import WAYS, recipe_of
from splogcore.lessons.experiments import demeaning
from splogcore.lessons.experiments.tools import evenly
from splogcore.lessons.lesson import (
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
    band,
)
from splogcore.values.arrays import Floats
from splogcore.values.wording import percent


def _say(bench: Bench, way: str) -> Floats:
    return demeaning.say_of_terms(bench.space(recipe_of(way)))


def _rare_half(bench: Bench, way: str) -> float:
    say = _say(bench, way)
    return float(np.interp(len(say) / 2, np.arange(1, len(say) + 1), say))


def _voices(bench: Bench, way: str) -> Figure:
    space, say = bench.space(recipe_of(way)), np.append(0, _say(bench, way))
    view, some = common.facing(space, bench.space(recipe_of("none"))), evenly(len(say), 200)
    layers = [
        Line(common.paired([0, 100], [0, 100]), "dashed", ink="grey", name="an equal say for all"),
        Line(100 * common.paired(some / (len(say) - 1), say[some]), ink="pink"),
    ]
    charts = [
        common.share_map("The map", common.documents(bench, view.xy), width=1.3),
        Plot(
            "Who has the say",
            layers,
            Axis("Terms, rarest first, %"),
            Axis("Their share of the sum of squares, %"),
        ),
    ]
    caption = (
        f"The rarer half of the terms holds {percent(_rare_half(bench, way))} of the sum of "
        f"squares. The map shows {percent(view.axis_shares.sum())} of the table."
    )
    return Figure(charts, caption, MapSettings(space.recipe, flip=view.flip))


def _equalled(bench: Bench) -> Finding:
    before, after = (_rare_half(bench, way) for way in ("none", "standardize"))
    shown = [percent(bench.space(recipe_of(way)).shares.sum()) for way in ("none", "standardize")]
    totals = np.sort(bench.counts().matrix.sum(axis=0))
    totals = totals[totals > 0]
    return Finding(
        band(after, [0.35, 0.65], ["little", "half", "most"]),
        [
            f"Their share goes from {percent(before)} to {percent(after)}. A term that occurs "
            f"{totals[0]:,g} times now pulls on the axes as hard as one that occurs "
            f"{totals[-1]:,g} times, though we know less about it.",
            f"The map's share of the table goes from {shown[0]} to {shown[1]}. Standardizing suits "
            "columns in different units, such as height and income. Counts already share a unit, "
            "and it discards how much evidence each column holds.",
        ],
    )


STEP = Step(
    name="say",
    title="Which words have the say?",
    opening="The SVD listens to squares. A column's say in where the axes go is its share "
    "of the table's sum of squares, and so far the common words, of which we have seen "
    "the most, have had the most say.",
    question="Scale each term's column to length 1. How much of the say goes to the "
    "rarer half of the terms?",
    guesses={"little": "Still only a little", "half": "Half", "most": "Most of it"},
    control=Control("Afterwards", WAYS, "standardize"),
    figure=_voices,
    finding=_equalled,
)
