"""Counts become rates."""

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Axis, Plot
from splogcore.lessons.course import common
from splogcore.lessons.course.common import ACROSS, RAW, UP, figure, paired
from splogcore.lessons.course.size.shared import by_size
from splogcore.lessons.experiments import size
from splogcore.lessons.experiments.tools import sizes
from splogcore.lessons.lesson import (
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
    band,
)
from splogcore.transform.recipe import Recipe


def _rates(bench: Bench, choice: str) -> Figure:
    recipe = Recipe(size=choice)
    space = bench.space(recipe)
    view = common.facing(space, bench.space(RAW), "principal")
    title = "Raw counts" if choice == "none" else "After L1"
    against = [by_size(bench, paired(sizes(space.counts), view.xy[:, 0]))]
    charts = [
        Plot(title, [by_size(bench, view.xy, 4)], ACROSS, UP, "equal"),
        Plot("Axis 1 against length", against, Axis("Words counted"), Axis("Axis 1", (0, 0))),
    ]
    caption = (
        f"The correlation is {figure(abs(size.size_correlations(space)[0]))}, ignoring its sign."
    )
    return Figure(charts, caption, MapSettings(recipe, "principal", flip=view.flip))


def _remains(bench: Bench) -> Finding:
    before, after = (
        abs(size.size_correlations(bench.space(Recipe(size=s)))[0]) for s in ("none", "l1")
    )
    answer = band(after, [0.3, 0.7], ["weak", "middling", "strong"])
    moral = "What is left is" if answer == "weak" else "That is still a real link. It is"
    return Finding(
        answer,
        [
            f"The correlation goes from {figure(before)} to {figure(after)}. After L1, a text and "
            "the same text pasted four times are exactly the same row.",
            f"{moral} no longer arithmetic: long documents may really use different words from "
            "short ones, and their rates are less noisy. L1 assumes that length itself tells you "
            "nothing that you want to know.",
        ],
    )


STEP = Step(
    name="l1",
    title="Counts become rates",
    opening="Divide each row by its total, and counts become rates. This is L1 "
    "normalization. Splog then multiplies by the average total, so that a cell reads as "
    "“how often, in a document of average length”.",
    question="After L1, how strongly does axis 1 follow a document's length?",
    guesses={
        "strong": "Strongly",
        "middling": "Moderately",
        "weak": "Weakly, or not at all",
    },
    control=Control("Size", {"none": "raw counts", "l1": "L1"}, "l1"),
    figure=_rates,
    finding=_remains,
)
