"""Angles against distances, and what rotating the axes changes."""

from dataclasses import replace

import numpy as np

from splogcore.figures.charts import Axis, Bars, Dots, Ink, Line, Plot, Rule, paired
from splogcore.lessons.angles import experiments
from splogcore.lessons.angles.experiments import METRICS
from splogcore.lessons.common import (
    BALANCED,
    EXACT,
    balanced,
    distances,
    document_dots,
    rounded,
    share_map,
)
from splogcore.lessons.lesson import (
    Claim,
    Conclusion,
    Control,
    Illustration,
    LessonCorpus,
    LessonStep,
    MapSettings,
    band,
    numbers,
)
from splogcore.values.arrays import Floats, evenly
from splogcore.values.messages import percent

_INKS: dict[str, Ink] = {"euclidean": "text", "cityblock": "orange", "canberra": "pink"}
_TURN = 45
_STAGES = {"svd": "the SVD", "whitened": "whitened", "ica": "after ICA"}
_GAINS = (0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0, 4.0, 6.0, 10.0)


def _draw_chord(data: LessonCorpus, degrees: str) -> Illustration:
    pairs, theta = data.run(experiments.pairs, balanced(data)), np.radians(float(degrees))
    cos, sin, chord = np.cos(theta), np.sin(theta), 2 * np.sin(theta / 2)
    half, some = np.linspace(0, np.pi, 61), np.argsort(pairs.dots)[evenly(len(pairs.dots), 14)]
    circle = [
        Line(paired(np.cos(2 * half), np.sin(2 * half)), "thin", ink="grey"),
        Line(np.array([[[0, 0], [1, 0]], [[0, 0], [cos, sin]]]), "arrow", ink="text"),
        Line(
            0.2 * paired(np.cos(half * theta / np.pi), np.sin(half * theta / np.pi)),
            ink="green",
            name="θ",
        ),
        Line(paired([cos, cos], [sin, 0]), "thin"),
        Line(paired([0, cos], [0, 0]), name="dot product, cos θ"),
        Line(paired([1, cos], [0, sin]), ink="orange", name="chord, 2 sin(θ/2)"),
    ]
    curves = [
        Line(paired(np.degrees(half), np.cos(half))),
        Line(paired(np.degrees(half), 2 * np.sin(half / 2)), ink="orange"),
        Dots(
            paired(
                np.tile(pairs.degrees[some], 2), np.append(pairs.dots[some], pairs.chords[some])
            ),
            ink="grey",
            name="some real pairs",
            spoiler=True,
        ),
        Rule("x", float(degrees), ink="green"),
    ]
    bare, ticks = Axis(ticks=[]), [(d, f"{d}°") for d in range(0, 181, 45)]
    charts = [
        Plot("Two vectors of length 1", circle, bare, bare, "equal"),
        Plot("Both, against the angle", curves, Axis("θ", ticks=ticks)),
    ]
    caption = f"At {degrees}°, the dot product is {rounded(cos)} and the chord is {rounded(chord)}."
    return Illustration(charts, caption, MapSettings(balanced(data).recipe))


def _conclude_chord(data: LessonCorpus) -> Conclusion:
    pairs = data.run(experiments.pairs, balanced(data))
    return Conclusion(
        "never" if not pairs.reordered else "sometimes",
        [
            f"We sorted {len(pairs.dots):,} pairs of real documents by each measure, and found "
            f"{pairs.reordered:,} disagreements. As θ grows, the cosine only falls and the chord "
            "only rises. In fact chord = √(2 − 2 × dot).",
            "They do disagree about how much. The cosine hardly stirs at small angles, so 0.9 "
            f"sounds very close, and is {rounded(np.degrees(np.arccos(0.9)), 0)}° apart.",
        ],
        Claim(
            "holds",
            "For unit vectors, dot = cos θ and distance = 2 sin(θ/2). The largest error over "
            f"these pairs is {pairs.worst_error:.0e}, which is rounding.",
        ),
    )


CHORD_STEP = LessonStep(
    name="chord",
    title="Angle, cosine and chord",
    opening="There are three common ways to say how far apart two vectors of length 1 "
    "are: the angle θ, their dot product, and the straight line between their tips, which "
    "is the chord, or Euclidean distance.",
    question="Can the dot product and the chord disagree about which of two documents is "
    "nearer to a third?",
    guesses={"never": "Never", "sometimes": "Now and then", "often": "Often"},
    control=Control("θ", numbers(range(0, 181, 15), "°"), "", "slider", "60"),
    illustration=_draw_chord,
    conclusion=_conclude_chord,
)


def _draw_turn(data: LessonCorpus, degrees: str) -> Illustration:
    rows, xy = experiments.cloud(balanced(data))
    ends = [int(xy[:, 0].argmin()), int(xy[:, 0].argmax())]
    now, so_far = experiments.turned(xy, float(degrees)), np.arange(int(degrees) + 1.0)
    (x1, y1), (x2, y2) = now[ends]
    plane = share_map(
        f"The map, turned by {degrees}°",
        document_dots(data, now, rows),
        Line(paired([x1, x2, x2], [y1, y1, y2]), ink="orange"),
        Line(now[ends], ink="text"),
    )
    reach = float(np.linalg.norm(xy, axis=1).max())
    plane = replace(plane, x=Axis(span=(-reach, reach)), y=Axis(span=(-reach, reach)))
    layers: list[Line | Dots] = []
    for metric, name in METRICS.items():
        far = np.array([distances(experiments.turned(xy[ends], d), metric)[0, 1] for d in so_far])
        curve = paired(so_far, far / far[0])
        layers += [Line(curve, ink=_INKS[metric], name=name), Dots(curve[-1:], ink=_INKS[metric])]
    lengths = Plot(
        "The marked pair's distance",
        layers,
        Axis("Turn", (0, 90), ticks=[(d, f"{d}°") for d in (0, 45, 90)]),
        Axis("As a multiple of what it was", (0.6, 1.5)),
        width=0.8,
    )
    moved = ", ".join(
        f"{name} {percent(experiments.change(xy, now, metric).new_neighbours)}"
        for metric, name in METRICS.items()
    )
    return Illustration(
        [plane, lengths],
        f"Documents with a new nearest neighbour: {moved}.",
        MapSettings(BALANCED),
    )


def _conclude_turn(data: LessonCorpus) -> Conclusion:
    xy = experiments.cloud(balanced(data))[1]
    changes = {
        metric: experiments.change(xy, experiments.turned(xy, _TURN), metric) for metric in METRICS
    }
    euclidean, manhattan, canberra = changes.values()
    return Conclusion(
        ("none", "euclidean", "two", "all")[sum(not change.largest for change in changes.values())],
        [
            f"After {_TURN}°, Euclidean distances have changed by {percent(euclidean.largest)}, "
            f"and Manhattan distances by up to {percent(manhattan.largest)}. Manhattan gives "
            f"{percent(manhattan.new_neighbours)} of the documents a new nearest neighbour, and "
            f"Canberra {percent(canberra.new_neighbours)}.",
            "The SVD is itself a turn of the axes, followed by dropping some. A measure that "
            "depends on where the axes lie gives different answers before and after it.",
        ],
        Claim(
            "holds",
            "It says that Manhattan and Canberra distances change under rotation, and so sit "
            "badly with the SVD.",
        ),
    )


TURN_STEP = LessonStep(
    name="turn",
    title="Turn the page",
    opening="Euclidean distance goes as the crow flies. Manhattan distance walks along "
    "the axes: |Δx| + |Δy|. Canberra distance does too, but divides each leg by the size "
    "of its two coordinates. Now turn the map, and leave the axes where they are.",
    question="Which of the three distances stay the same?",
    guesses={
        "all": "All three",
        "two": "Euclidean and Manhattan",
        "euclidean": "Only Euclidean",
        "none": "None",
    },
    control=Control("Turn", numbers(range(0, 91, 15), "°"), str(_TURN), "slider"),
    illustration=_draw_turn,
    conclusion=_conclude_turn,
)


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
        rotate="ica" if stage == "ica" else "",
    )
    return Illustration([plot], captions[stage], settings)


def _conclude_ica(data: LessonCorpus) -> Conclusion:
    found = data.run(experiments.unmixing, balanced(data))
    rows = experiments.cloud(balanced(data))[0]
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
            + (f" Axis 1 leaves {rounded(on_first)}." if axis > 1 else ""),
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
