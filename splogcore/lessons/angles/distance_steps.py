"""The steps on distances: angle, cosine and chord, and which survive a turn."""

from dataclasses import replace

import numpy as np

from splogcore.figures.charts import Axis, Dots, Ink, Line, Plot, Rule, paired
from splogcore.lessons.angles import experiments
from splogcore.lessons.angles.experiments import METRICS
from splogcore.lessons.common import BALANCED, balanced, document_dots, rounded, share_map
from splogcore.lessons.lesson import (
    Claim,
    Conclusion,
    Control,
    Illustration,
    LessonStep,
    MapSettings,
    numbers,
)
from splogcore.lessons.lesson_corpus import LessonCorpus
from splogcore.lessons.tools import distances
from splogcore.values.arrays import evenly
from splogcore.values.wording import percent

_INKS: dict[str, Ink] = {"euclidean": "text", "cityblock": "orange", "canberra": "pink"}
_TURN = 45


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
