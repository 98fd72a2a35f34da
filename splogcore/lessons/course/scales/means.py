"""Three scales, three means."""

from collections.abc import Callable
from typing import Any

import numpy as np

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Axis, Bars, Ink, Plot, Rule
from splogcore.lessons.course.common import figure, quoted
from splogcore.lessons.experiments import scales
from splogcore.lessons.experiments.tools import typical_row
from splogcore.lessons.lesson import (
    Claim,
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
)
from splogcore.transform.recipe import Recipe
from splogcore.values.wording import percent

_BENDS: dict[str, Callable[[Any], Any]] = {
    "arithmetic": lambda f: f,
    "geometric": np.log2,
    "harmonic": lambda f: -1 / f,
}
_MEANS: dict[str, tuple[str, Ink]] = {
    "arithmetic": ("counts", "orange"),
    "geometric": ("log", "green"),
    "harmonic": ("reciprocal", "pink"),
}


def _means(bench: Bench, name: str) -> Figure:
    means = bench.run(scales.three_means, bench.counts())
    bend = _BENDS[name]
    uses, words = np.unique(means.values, return_counts=True)
    at = bend(uses)
    marks = [
        f for f in (1, 2, 3, 4, 8, 16, 32, 64, 128, 256, 512) if uses[0] <= f <= uses[-1]
    ] or uses[[0, -1]]
    layers = [
        Bars(at, words.astype(np.float64), 0.012 * np.ptp(at)),
        *(
            Rule("x", bend(mean), ink=_MEANS[kind][1], name=f"{kind} mean", spoiler=kind != name)
            for kind, mean in means.means.items()
        ),
    ]
    x = Axis(
        f"Uses of a word, spaced by their {_MEANS[name][0]}"
        if name != "arithmetic"
        else "Uses of a word",
        ticks=[(bend(f), f"{f:g}") for f in marks],
    )
    plot = Plot(
        f"The words of {quoted(bench.counts().ids[typical_row(bench.counts())])}",
        layers,
        x,
        Axis("Number of words"),
    )
    caption = (
        f"On this scale the bars balance at {figure(means.means[name])} uses: the {name} mean."
    )
    distortion = {"arithmetic": "none", "geometric": "splog", "harmonic": "interval"}[name]
    return Figure([plot], caption, MapSettings(Recipe(size="l1", distortion=distortion)))


def _lowest(bench: Bench) -> Finding:
    means = bench.run(scales.three_means, bench.counts())
    told = ", ".join(f"the {name} {figure(mean)}" for name, mean in means.means.items())
    return Finding(
        min(means.means, key=means.means.__getitem__),
        [
            f"The means are: {told}. They always come in that order, since each scale gives the "
            "large counts less pull than the one before. "
            f"{percent(means.share_above('arithmetic'))} of the words are above the arithmetic "
            "mean.",
            "So choosing a scale chooses what “typical” means. splog centres a document on its "
            "geometric mean, and the distortion called interval on its harmonic mean.",
        ],
        Claim(
            "holds",
            "It pairs the log with the geometric mean, and the reciprocal with the harmonic.",
        ),
    )


STEP = Step(
    name="means",
    title="Three scales, three means",
    opening="A mean is where the bars would balance. Space them by count, and you get the "
    "arithmetic mean. Space them by log, and they balance at the geometric mean. Space "
    "them by reciprocal, and it is the harmonic mean.",
    question="Which of the three is the lowest?",
    guesses={name: name.capitalize() for name in _MEANS},
    control=Control("Scale", {name: scale for name, (scale, _) in _MEANS.items()}, "geometric"),
    figure=_means,
    finding=_lowest,
)
