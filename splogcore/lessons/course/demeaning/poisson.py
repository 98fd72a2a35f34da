"""Does the mean double the error?"""

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Axis, Dots, Line, Plot, Rule
from splogcore.lessons.course.common import figure, paired
from splogcore.lessons.course.demeaning.shared import MOST_KEPT, fitted_rates
from splogcore.lessons.experiments import demeaning
from splogcore.lessons.lesson import (
    Claim,
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
    band,
    numbers,
)
from splogcore.transform.recipe import Recipe
from splogcore.values.arrays import Floats
from splogcore.values.wording import counted

_MEANS = (0.1, 0.25, 0.5, 1, 1.5, 2, 3)


def _ratios(bench: Bench) -> Floats:
    return demeaning.error_ratios(fitted_rates(bench, "none"), fitted_rates(bench, "terms"))


def _poisson(bench: Bench, choice: str) -> Figure:
    kept, own = int(choice), _ratios(bench)
    ratios = [demeaning.poisson_error_ratios(mean)[kept] for mean in _MEANS]
    layers = [
        Rule("y", 2, ink="grey", name="double"),
        Line(paired([0, _MEANS[-1]], [1, 1 + _MEANS[-1]]), "thin", name="1 + λ"),
        *(
            [Rule("y", float(own[kept]), ink="orange", name="this corpus, after L1")]
            if kept < len(own)
            else []
        ),
        Dots(paired(_MEANS, ratios), name="random Poisson counts"),
    ]
    y = Axis("Squared error without demeaning ÷ with", (0.9, 4))
    plot = Plot(
        f"The cost of leaving the mean in, with {counted(kept, 'dimension')} kept",
        layers,
        Axis("λ, the mean count in a cell"),
        y,
    )
    caption = f"At λ = 1, the error is {figure(ratios[_MEANS.index(1)])} times as large."
    return Figure([plot], caption, MapSettings(Recipe(size="l1"), dimensions=kept or None))


def _doubled(bench: Bench) -> Finding:
    ratios, own = demeaning.poisson_error_ratios(1), _ratios(bench)
    on_corpus = (
        f"On this corpus the ratio is {figure(own[0])} with nothing kept, and {figure(own[2])} "
        "with two."
        if len(own) > 2
        else "This corpus fits a plane exactly once it is demeaned, so it has no such ratio."
    )
    return Finding(
        band(ratios[2], [1.2, 1.75], ["same", "half", "double"]),
        [
            f"For Poisson counts at λ = 1, the ratio is {figure(ratios[0])} with nothing kept, "
            f"and {figure(ratios[2])} with two dimensions. The first dimension soaks up the mean. "
            f"{on_corpus}",
            "So the mean costs at most one dimension. Among a hundred you would hardly miss it. "
            "On a map it is half of what you have.",
        ],
        Claim(
            "wrong",
            "It says that the error of a reduction tends to double without demeaning. The ratio "
            "is 1 + λ only when nothing is kept, and 2 only if λ is near 1.",
        ),
    )


STEP = Step(
    name="poisson",
    title="Does the mean double the error?",
    opening="If words fell at random, counts would follow a Poisson distribution, whose "
    "variance equals its mean, λ. A cell's average square is then λ + λ², and "
    "demeaning removes the λ². At λ = 1 that is half. The error is all that the "
    "kept dimensions leave out.",
    question="Keep two dimensions, at λ = 1. How much larger is the error if you do not demean?",
    guesses={
        "double": "About double",
        "half": "Half as much again",
        "same": "Hardly larger",
    },
    control=Control("Dimensions kept", numbers(range(MOST_KEPT + 1)), "2", "slider"),
    figure=_poisson,
    finding=_doubled,
)
