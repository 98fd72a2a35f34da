"""The steps on made-up vectors: one arrow's shadow, then a crowd's."""

import numpy as np

from splogcore.figures.lesson_charts import Dots, Line, Sphere
from splogcore.lessons.common import BALANCED, rounded, segments, share_map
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
from splogcore.lessons.shadow import experiments
from splogcore.values.wording import percent

_SETTINGS = MapSettings(BALANCED)
_HALFWAY, _MANY = 60, 100


def _draw_sphere(data: LessonCorpus, degrees: str) -> Illustration:
    arrow, others = experiments.tilted(float(degrees)), experiments.random_directions(3, 40)
    tip = arrow.vector[None, :2]
    disc = share_map(
        "Its shadow, from above",
        Dots(others[:, :2], ink="grey", name="other vectors' shadows"),
        Line(segments(np.zeros(2), tip), ink="text"),
        Dots(tip, look="marked", ink="text", name="the arrow's shadow"),
        whole=True,
    )
    caption = (
        f"Tilted by {degrees}°, the arrow casts a shadow of length {rounded(1 - arrow.shortening)}."
    )
    spoiler = f"That is {percent(arrow.shown)} shown and {percent(1 - arrow.shown)} lost."
    return Illustration(
        [Sphere("Vectors of length 1", others, arrow.vector), disc], caption, _SETTINGS, spoiler
    )


def _conclude_sphere(data: LessonCorpus) -> Conclusion:
    arrow = experiments.tilted(_HALFWAY)
    return Conclusion(
        band(arrow.shown, [0.375, 0.625], ["quarter", "half", "three-quarters"]),
        [
            "By Pythagoras, x² + y² + z² = 1, so it is the squares that share out the whole. At "
            f"{_HALFWAY}° the shadow has length {rounded(1 - arrow.shortening)}: "
            f"{percent(arrow.shown)} is shown, and {percent(1 - arrow.shown)} points straight at "
            "you.",
            "So a point's distance from the centre tells you how much of it you are seeing.",
        ],
        Claim(
            "loose",
            "These lessons test a paper by David Powers. It gives the shortening as 1 − √(Σx), "
            f"which here is {rounded(arrow.by_the_paper)}. The true figure is "
            f"{rounded(arrow.shortening)}. The formula needs squares: 1 − √(Σx²) over the kept "
            f"coordinates gives {rounded(arrow.with_squares)}.",
        ),
    )


SPHERE_STEP = LessonStep(
    name="sphere",
    title="A map is a shadow",
    opening="We care where a document points, not how long it is, so give every vector "
    "length 1. In three dimensions their tips lie on a sphere. Light it from above, and "
    "each casts a shadow on the disc through its middle. That disc is the map.",
    question="Tilt the arrow until its shadow reaches just halfway to the rim. How much of "
    "the arrow does the map now show?",
    guesses={"quarter": "A quarter", "half": "Half", "three-quarters": "Three quarters"},
    control=Control("Tilt", numbers(range(0, 91, 15), "°"), str(_HALFWAY), "slider", "30"),
    illustration=_draw_sphere,
    conclusion=_conclude_sphere,
    simulated=True,
)


def _draw_crowd(data: LessonCorpus, dimensions: str) -> Illustration:
    vectors = experiments.random_directions(int(dimensions))
    title = f"The shadows of {len(vectors)} random directions in {int(dimensions):,} dimensions"
    caption = f"On average, {percent(experiments.mean_shown(vectors))} of each is shown."
    return Illustration([share_map(title, Dots(vectors[:, :2]), whole=True)], caption, _SETTINGS)


def _conclude_crowd(data: LessonCorpus) -> Conclusion:
    few, many = (experiments.mean_shown(experiments.random_directions(n)) for n in (3, _MANY))
    return Conclusion(
        band(many, [0.1, 0.8], ["centre", "spread", "rim"]),
        [
            f"In three dimensions the map shows {percent(few)} of the average vector. In {_MANY} "
            f"it shows {percent(many)}. Each dimension has an equal claim on the vector, so two "
            "out of D get 2/D of it, and a typical shadow has length √(2/D).",
            "Nothing has shrunk: every vector still has length 1. There are just so many other "
            "ways to point.",
        ],
    )


CROWD_STEP = LessonStep(
    name="crowd",
    title="A sphere with more dimensions",
    opening="Text has a dimension for every word. Nobody can picture that sphere, but its "
    "shadow is as easy to draw as before: keep two coordinates and drop the rest. Start "
    "with vectors that point in random directions.",
    question=f"Where do the shadows fall in {_MANY} dimensions?",
    guesses={
        "rim": "Near the rim",
        "spread": "All over the disc",
        "centre": "Near the centre",
    },
    control=Control(
        "Dimensions", numbers([2, 3, 5, 10, 30, _MANY, 1000]), str(_MANY), "slider", "3"
    ),
    illustration=_draw_crowd,
    conclusion=_conclude_crowd,
    simulated=True,
)
