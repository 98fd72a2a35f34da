"""A map is a shadow."""

import numpy as np

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Dots, Line, Sphere
from splogcore.lessons.course import common
from splogcore.lessons.course.common import figure, share_map
from splogcore.lessons.course.shadow.shared import HALFWAY, SETTINGS
from splogcore.lessons.experiments import shadow
from splogcore.lessons.lesson import (
    Claim,
    Control,
    Figure,
    Finding,
    Step,
    band,
    numbers,
)
from splogcore.values.wording import percent


def _tilt(bench: Bench, degrees: str) -> Figure:
    arrow, others = shadow.tilted(float(degrees)), shadow.random_directions(3, 40)
    tip = arrow.vector[None, :2]
    disc = share_map(
        "Its shadow, from above",
        Dots(others[:, :2], ink="grey", name="other vectors' shadows"),
        Line(common.segments(np.zeros(2), tip), ink="text"),
        Dots(tip, look="marked", ink="text", name="the arrow's shadow"),
        whole=True,
    )
    caption = (
        f"Tilted by {degrees}°, the arrow casts a shadow of length {figure(1 - arrow.shortening)}."
    )
    spoiler = f"That is {percent(arrow.shown)} shown and {percent(1 - arrow.shown)} lost."
    return Figure(
        [Sphere("Vectors of length 1", others, arrow.vector), disc], caption, SETTINGS, spoiler
    )


def _halfway(bench: Bench) -> Finding:
    arrow = shadow.tilted(HALFWAY)
    return Finding(
        band(arrow.shown, [0.375, 0.625], ["quarter", "half", "three-quarters"]),
        [
            "By Pythagoras, x² + y² + z² = 1, so it is the squares that share out the whole. At "
            f"{HALFWAY}° the shadow has length {figure(1 - arrow.shortening)}: "
            f"{percent(arrow.shown)} is shown, and {percent(1 - arrow.shown)} points straight at "
            "you.",
            "So a point's distance from the centre tells you how much of it you are seeing.",
        ],
        Claim(
            "loose",
            "These lessons test a paper by David Powers. It gives the shortening as 1 − √(Σx), "
            f"which here is {figure(arrow.by_the_paper)}. The true figure is "
            f"{figure(arrow.shortening)}. The formula needs squares: 1 − √(Σx²) over the kept "
            f"coordinates gives {figure(arrow.with_squares)}.",
        ),
    )


STEP = Step(
    name="sphere",
    title="A map is a shadow",
    opening="We care where a document points, not how long it is, so give every vector "
    "length 1. In three dimensions their tips lie on a sphere. Light it from above, and "
    "each casts a shadow on the disc through its middle. That disc is the map.",
    question="Tilt the arrow until its shadow reaches just halfway to the rim. How much of "
    "the arrow does the map now show?",
    guesses={"quarter": "A quarter", "half": "Half", "three-quarters": "Three quarters"},
    control=Control("Tilt", numbers(range(0, 91, 15), "°"), str(HALFWAY), "slider", "30"),
    figure=_tilt,
    finding=_halfway,
    simulated=True,
)
