"""Turn the page."""

from dataclasses import replace

import numpy as np

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Axis, Dots, Ink, Line, Plot
from splogcore.lessons.course import common
from splogcore.lessons.course.angles.shared import cloud
from splogcore.lessons.course.common import BALANCED, paired
from splogcore.lessons.experiments import angles
from splogcore.lessons.experiments.angles import METRICS
from splogcore.lessons.lesson import (
    Claim,
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
    numbers,
)
from splogcore.values.wording import percent

_INKS: dict[str, Ink] = {"euclidean": "text", "cityblock": "orange", "canberra": "pink"}
_TURN = 45


def _turning(bench: Bench, degrees: str) -> Figure:
    rows, xy = cloud(bench)
    ends = [int(xy[:, 0].argmin()), int(xy[:, 0].argmax())]
    now, so_far = angles.turned(xy, float(degrees)), np.arange(int(degrees) + 1.0)
    (x1, y1), (x2, y2) = now[ends]
    plane = common.share_map(
        f"The map, turned by {degrees}°",
        common.documents(bench, now, False, rows),
        Line(paired([x1, x2, x2], [y1, y1, y2]), ink="orange"),
        Line(now[ends], ink="text"),
    )
    reach = float(np.linalg.norm(xy, axis=1).max())
    plane = replace(plane, x=Axis(span=(-reach, reach)), y=Axis(span=(-reach, reach)))
    layers: list[Line | Dots] = []
    for metric, name in METRICS.items():
        far = np.array([angles.distances(angles.turned(xy[ends], d), metric)[0, 1] for d in so_far])
        curve = paired(so_far, far / far[0])
        layers += [Line(curve, ink=_INKS[metric], name=name), Dots(curve[-1:], ink=_INKS[metric])]
    distances = Plot(
        "The marked pair's distance",
        layers,
        Axis("Turn", (0, 90), ticks=[(d, f"{d}°") for d in (0, 45, 90)]),
        Axis("As a multiple of what it was", (0.6, 1.5)),
        width=0.8,
    )
    moved = ", ".join(
        f"{name} {percent(angles.change(xy, now, metric).new_neighbours)}"
        for metric, name in METRICS.items()
    )
    return Figure(
        [plane, distances],
        f"Documents with a new nearest neighbour: {moved}.",
        MapSettings(BALANCED),
    )


def _unmoved(bench: Bench) -> Finding:
    xy = cloud(bench)[1]
    changes = {metric: angles.change(xy, angles.turned(xy, _TURN), metric) for metric in METRICS}
    euclidean, manhattan, canberra = changes.values()
    return Finding(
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


STEP = Step(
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
    figure=_turning,
    finding=_unmoved,
)
