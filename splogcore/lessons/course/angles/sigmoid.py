"""ICA's sigmoid."""

import numpy as np

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Axis, Bars, Line, Plot, Rule
from splogcore.lessons.course.common import balanced, figure, paired
from splogcore.lessons.experiments import angles
from splogcore.lessons.experiments.tools import evenly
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
from splogcore.values.arrays import Floats
from splogcore.values.wording import percent

_GAINS = (0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0, 4.0, 6.0, 10.0)


def _smoothest(bench: Bench) -> tuple[int, Floats]:
    space = balanced(bench)
    axis = bench.run(angles.most_sigmoid_axis, space, _GAINS)
    return axis + 1, space.documents.rows[:, axis]


def _sigmoid(bench: Bench, gain: str) -> Figure:
    axis, scores = _smoothest(bench)
    squashing = angles.squashing(scores, float(gain))
    values, some = squashing.values, evenly(len(squashing.values), 300)
    x = np.linspace(values[0] - 0.5, values[-1] + 0.5, 200)
    stairs = paired(
        np.repeat(values[some], 2), np.repeat(np.append(0, some + 1), 2)[1:-1] / len(values)
    )
    curves = [
        Line(stairs, name="share of documents at or below"),
        Line(paired(x, (1 + np.tanh(float(gain) * x / 2)) / 2), ink="orange", name="sigmoid"),
    ]
    heights = 100 * np.histogram(squashing.outputs, 8, (0, 1))[0] / len(values)
    bars = [
        Bars((np.arange(8) + 0.5) / 8, heights, 0.115, ink="orange"),
        Rule("y", 100 / 8, ink="grey", name="perfectly even", spoiler=True),
    ]
    charts = [
        Plot(
            "The cumulative distribution",
            curves,
            Axis(f"Axis {axis}, in standard deviations"),
            Axis(span=(0, 1)),
        ),
        Plot(
            "What comes out of the sigmoid",
            bars,
            Axis("Output"),
            Axis("Documents, %", (0, 60)),
            width=0.75,
        ),
    ]
    return Figure(
        charts,
        f"The largest gap between the two curves is {figure(squashing.gap)}.",
        MapSettings(balanced(bench).recipe, "orthonormal", rotate="ica"),
    )


def _best_gain(bench: Bench) -> str:
    return f"{angles.infomax_gain(_smoothest(bench)[1], _GAINS):g}"


def _flat(bench: Bench) -> Finding:
    (axis, scores), gain = _smoothest(bench), _best_gain(bench)
    gentle, best, steep = (
        angles.squashing(scores, g) for g in (_GAINS[0], float(gain), _GAINS[-1])
    )
    first = balanced(bench).documents.rows[:, 0]
    on_first = angles.squashing(first, angles.infomax_gain(first, _GAINS)).gap
    return Finding(
        band(best.middle, [0.3, 0.7], ["ends", "even", "middle"]),
        [
            "An even spread puts half of the outputs between ¼ and ¾. The best steepness, "
            f"{gain}, puts {percent(best.middle)} there; the gentlest {percent(gentle.middle)}, "
            f"and the steepest {percent(steep.middle)}.",
            "A perfect match turns each value into its percentile: the rank scale again. Infomax "
            f"ICA seeks the axes and slopes that come nearest to that. We drew axis {axis}, which "
            f"fits best, with a gap of {figure(best.gap)}."
            + f" Axis 1 leaves {figure(on_first)}."
            * (axis > 1),
        ],
        Claim(
            "holds",
            "It describes ICA as matching a sigmoid to the data's cumulative distribution. That "
            "is the infomax kind; the map uses FastICA, a close relative.",
        ),
    )


STEP = Step(
    name="sigmoid",
    title="ICA's sigmoid",
    opening="One kind of ICA passes each axis through an S-shaped curve, a sigmoid, and "
    "tunes it. The blue staircase is the cumulative distribution: the share of documents "
    "at or below each value. The orange sigmoid starts out too gentle to match it.",
    question="Make the sigmoid fit as well as it can. Where do its outputs fall?",
    guesses={
        "middle": "Heaped in the middle",
        "even": "Roughly evenly",
        "ends": "Piled at the two ends",
    },
    control=Control("Steepness", numbers(_GAINS), _best_gain, "slider"),
    figure=_sigmoid,
    finding=_flat,
)
