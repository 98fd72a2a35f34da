"""The steps on made-up vectors: one arrow's shadow, then a crowd's."""

import numpy as np

from splogcore.figures.charts import Dots, Line, Sphere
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
        Dots(others[:, :2], ink="grey", name="other arrows' shadows"),
        Line(segments(np.zeros(2), tip), ink="text"),
        Dots(tip, look="marked", ink="text", name="the arrow's shadow"),
        whole=True,
    )
    caption = (
        f"At {degrees}°, the shadow's length is {rounded(1 - arrow.shortening)}, and the tip's "
        f"height is {rounded(arrow.vector[2])}."
    )
    spoiler = f"Their squares: {percent(arrow.shown)} shown, {percent(1 - arrow.shown)} lost."
    return Illustration(
        [Sphere("Arrows of length 1", others, arrow.vector), disc], caption, _SETTINGS, spoiler
    )


def _conclude_sphere(data: LessonCorpus) -> Conclusion:
    arrow = experiments.tilted(_HALFWAY)
    length = rounded(1 - arrow.shortening)
    return Conclusion(
        band(arrow.shown, [0.375, 0.625], ["quarter", "half", "three-quarters"]),
        [
            f"The shadow's length is {length}, and {length}² = {rounded(arrow.shown)}. The other "
            f"{percent(1 - arrow.shown)} is in the height, which you cannot see from above.",
            "So square a point's distance from the centre, and you have its share shown. A point "
            "on the rim is all there. One at the centre points straight at you.",
        ],
        Claim(
            "loose",
            "These lessons also test a paper by David Powers. For a shadow that ends at (x, y), it "
            f"says that the arrow is shortened by 1 − √(x + y), here {rounded(arrow.by_the_paper)}"
            f". That needs squares: 1 − √(x² + y²) gives the true {rounded(arrow.with_squares)}.",
        ),
    )


SPHERE_STEP = LessonStep(
    name="sphere",
    title="A map is a shadow",
    opening="Draw each document as an arrow of length 1. With only three words, the tips would "
    "lie on a sphere. Light it from above: the shadows on the disc through its middle are the "
    "map. By Pythagoras, shadow² + height² = 1. We call the first part the share shown, and the "
    "second the share lost.",
    question="Tilt the arrow up until its shadow reaches just halfway to the rim. What share of "
    "it is shown?",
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
            f"In three dimensions the map shows {percent(few)} of the average arrow. In {_MANY} "
            f"it shows {percent(many)}. A random arrow is shared about equally among the "
            f"dimensions, and the map keeps only 2 of the {_MANY}.",
            "Nothing has shrunk: every arrow still has length 1. There are just so many other "
            "ways to point.",
        ],
    )


CROWD_STEP = LessonStep(
    name="crowd",
    title="A sphere with more dimensions",
    opening="Real text has a dimension for every word. Nobody can picture that sphere, but its "
    "shadow is as easy to draw as before: keep two coordinates and drop the rest. Start with "
    "arrows that point in random directions.",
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
