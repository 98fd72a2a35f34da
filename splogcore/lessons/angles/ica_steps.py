"""The steps on ICA: its turn, and its sigmoid."""

import numpy as np

from splogcore.figures.charts import Axis, Bars, Line, Plot, Rule, paired
from splogcore.lessons.angles import experiments
from splogcore.lessons.common import balanced, document_dots, rounded
from splogcore.lessons.lesson import (
    Claim,
    Conclusion,
    Control,
    Illustration,
    LessonStep,
    MapSettings,
    band,
    numbers,
)
from splogcore.lessons.lesson_corpus import LessonCorpus
from splogcore.lessons.tools import EXACT
from splogcore.values.arrays import Floats, evenly
from splogcore.values.wording import percent

_STAGES = {"svd": "the SVD", "whitened": "whitened", "ica": "after ICA"}
_GAINS = (0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0, 4.0, 6.0, 10.0)


def _draw_ica(data: LessonCorpus, stage: str) -> Illustration:
    found = data.run(experiments.unmixing, balanced(data))
    xy = {
        "svd": found.scores / found.scores[:, 0].std(),
        "whitened": found.whitened,
        "ica": found.independent,
    }[stage]
    reach = float(np.linalg.norm(found.whitened, axis=1).max())
    cross = experiments.turned(
        reach * np.array([[[-1, 0], [1, 0]], [[0, -1], [0, 1]]]), found.degrees * (stage == "ica")
    )
    layers = [
        Line(cross, "dashed", ink="grey", name="the SVD's axes"),
        document_dots(data, xy),
    ]
    plot = Plot(
        f"Two dimensions: {_STAGES[stage]}",
        layers,
        Axis(span=(-reach, reach)),
        Axis(span=(-reach, reach)),
        "equal",
    )
    captions = {
        "svd": f"Axis 2 has {percent(found.scores[:, 1].std() / found.scores[:, 0].std())} of the "
        "spread of axis 1.",
        "whitened": "Now both axes have a standard deviation of 1.",
        "ica": f"ICA has turned the whitened cloud by {rounded(abs(found.degrees), 1)}°.",
    }
    settings = MapSettings(
        balanced(data).recipe,
        "principal" if stage == "svd" else "orthonormal",
        rotate="ica" * (stage == "ica"),
    )
    return Illustration([plot], captions[stage], settings)


def _conclude_ica(data: LessonCorpus) -> Conclusion:
    found, rows = (
        data.run(experiments.unmixing, balanced(data)),
        experiments.cloud(balanced(data))[0],
    )
    turn = experiments.change(found.whitened[rows], found.independent[rows])
    whitening = experiments.change(
        found.scores[rows] / found.scores[:, 0].std(), found.whitened[rows]
    )
    return Conclusion(
        band(turn.largest, [EXACT, 0.2], ["none", "little", "much"]),
        [
            f"The largest change in a distance is {percent(turn.largest)}. ICA turned the cloud "
            f"by {rounded(abs(found.degrees), 1)}°, and did nothing else. Its axes may be easier "
            "to name, but every document keeps its neighbours.",
            "The whitening before it is another matter: that changed distances by up to "
            f"{percent(whitening.largest)}.",
        ],
        Claim(
            "loose",
            "It calls ICA just a further turn, which changes no distance. That is true of the "
            "search, but not of the whitening.",
        ),
    )


ICA_STEP = LessonStep(
    name="ica",
    title="What ICA does",
    opening="Independent component analysis, or ICA, chooses axes in another way: so that a "
    "point's x tells you as little as possible about its y. It first stretches each of the SVD's "
    "axes to the same spread, which is called whitening. Then it searches for its own axes.",
    question="How much does that search change the distances between the whitened points?",
    guesses={"much": "A lot", "little": "A little", "none": "Not at all"},
    control=Control("Stage", _STAGES, "ica"),
    illustration=_draw_ica,
    conclusion=_conclude_ica,
)


def _smoothest(data: LessonCorpus) -> tuple[int, Floats]:
    space = balanced(data)
    axis = data.run(experiments.most_sigmoid_axis, space, _GAINS)
    return axis + 1, space.documents.rows[:, axis]


def _draw_sigmoid(data: LessonCorpus, gain: str) -> Illustration:
    axis, scores = _smoothest(data)
    squashing = experiments.squashing(scores, float(gain))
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
    return Illustration(
        charts,
        f"The largest gap between the two curves is {rounded(squashing.gap)}.",
        MapSettings(balanced(data).recipe, "orthonormal", rotate="ica"),
    )


def _best_gain(data: LessonCorpus) -> str:
    return f"{experiments.infomax_gain(_smoothest(data)[1], _GAINS):g}"


def _conclude_sigmoid(data: LessonCorpus) -> Conclusion:
    (axis, scores), gain = _smoothest(data), _best_gain(data)
    gentle, best, steep = (
        experiments.squashing(scores, g) for g in (_GAINS[0], float(gain), _GAINS[-1])
    )
    first = balanced(data).documents.rows[:, 0]
    on_first = experiments.squashing(first, experiments.infomax_gain(first, _GAINS)).gap
    return Conclusion(
        band(best.middle, [0.3, 0.7], ["ends", "even", "middle"]),
        [
            "An even spread puts half of the outputs between ¼ and ¾. The best steepness, "
            f"{gain}, puts {percent(best.middle)} there; the gentlest {percent(gentle.middle)}, "
            f"and the steepest {percent(steep.middle)}.",
            "A perfect match turns each value into its percentile: the rank scale again. This "
            f"ICA seeks the axes and slopes that come nearest to that. We drew axis {axis}, which "
            f"fits best, with a gap of {rounded(best.gap)}."
            + f" Axis 1 leaves {rounded(on_first)}."
            * (axis > 1),
        ],
        Claim(
            "holds",
            "It describes ICA as matching a sigmoid to the data's cumulative distribution. That "
            "kind is called infomax; the map uses FastICA, a close relative.",
        ),
    )


SIGMOID_STEP = LessonStep(
    name="sigmoid",
    title="ICA's sigmoid",
    opening="How does ICA judge an axis? One kind squashes it between 0 and 1 with an S-shaped "
    "curve, a sigmoid. The blue staircase is the cumulative distribution: for each place on the "
    "axis, the share of documents at or below it. The orange sigmoid starts out too gentle to "
    "match it.",
    question="Steepen the sigmoid until it fits best, and read off its height at each document. "
    "Where do those outputs fall, between 0 and 1?",
    guesses={
        "middle": "Heaped in the middle",
        "even": "Roughly evenly",
        "ends": "Piled at the two ends",
    },
    control=Control("Steepness", numbers(_GAINS), _best_gain, "slider"),
    illustration=_draw_sigmoid,
    conclusion=_conclude_sigmoid,
)
