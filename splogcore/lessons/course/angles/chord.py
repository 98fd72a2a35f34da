"""Angle, cosine and chord."""

import numpy as np

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Axis, Dots, Line, Plot, Rule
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
    numbers,
)


def _theta(bench: Bench, degrees: str) -> Figure:
    pairs, theta = bench.run(angles.pairs, balanced(bench)), np.radians(float(degrees))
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
    caption = f"At {degrees}°, the dot product is {figure(cos)} and the chord is {figure(chord)}."
    return Figure(charts, caption, MapSettings(balanced(bench).recipe))


def _same_order(bench: Bench) -> Finding:
    pairs = bench.run(angles.pairs, balanced(bench))
    return Finding(
        "never" if not pairs.reordered else "sometimes",
        [
            f"We sorted {len(pairs.dots):,} pairs of real documents by each measure, and found "
            f"{pairs.reordered:,} disagreements. As θ grows, the cosine only falls and the chord "
            "only rises. In fact chord = √(2 − 2 × dot).",
            "They do disagree about how much. The cosine hardly stirs at small angles, so 0.9 "
            f"sounds very close, and is {figure(np.degrees(np.arccos(0.9)), 0)}° apart.",
        ],
        Claim(
            "holds",
            "For unit vectors, dot = cos θ and distance = 2 sin(θ/2). The largest error over "
            f"these pairs is {pairs.worst_error:.0e}, which is rounding.",
        ),
    )


STEP = Step(
    name="chord",
    title="Angle, cosine and chord",
    opening="There are three common ways to say how far apart two vectors of length 1 "
    "are: the angle θ, their dot product, and the straight line between their tips, which "
    "is the chord, or Euclidean distance.",
    question="Can the dot product and the chord disagree about which of two documents is "
    "nearer to a third?",
    guesses={"never": "Never", "sometimes": "Now and then", "often": "Often"},
    control=Control("θ", numbers(range(0, 181, 15), "°"), "", "slider", "60"),
    figure=_theta,
    finding=_same_order,
)
