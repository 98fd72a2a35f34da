"""A sphere with more dimensions."""

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Dots
from splogcore.lessons.course.common import share_map
from splogcore.lessons.course.shadow.shared import MANY, SETTINGS
from splogcore.lessons.experiments import shadow
from splogcore.lessons.lesson import (
    Control,
    Figure,
    Finding,
    Step,
    band,
    numbers,
)
from splogcore.values.wording import percent


def _crowd(bench: Bench, dimensions: str) -> Figure:
    vectors = shadow.random_directions(int(dimensions))
    title = f"The shadows of {len(vectors)} random directions in {int(dimensions):,} dimensions"
    caption = f"On average, {percent(shadow.mean_shown(vectors))} of each is shown."
    return Figure([share_map(title, Dots(vectors[:, :2]), whole=True)], caption, SETTINGS)


def _crowded(bench: Bench) -> Finding:
    few, many = (shadow.mean_shown(shadow.random_directions(n)) for n in (3, MANY))
    return Finding(
        band(many, [0.1, 0.8], ["centre", "spread", "rim"]),
        [
            f"In three dimensions the map shows {percent(few)} of the average vector. In {MANY} "
            f"it shows {percent(many)}. Each dimension has an equal claim on the vector, so two "
            "out of D get 2/D of it, and a typical shadow has length √(2/D).",
            "Nothing has shrunk: every vector still has length 1. There are just so many other "
            "ways to point.",
        ],
    )


STEP = Step(
    name="crowd",
    title="A sphere with more dimensions",
    opening="Text has a dimension for every word. Nobody can picture that sphere, but its "
    "shadow is as easy to draw as before: keep two coordinates and drop the rest. Start "
    "with vectors that point in random directions.",
    question=f"Where do the shadows fall in {MANY} dimensions?",
    guesses={
        "rim": "Near the rim",
        "spread": "All over the disc",
        "centre": "Near the centre",
    },
    control=Control("Dimensions", numbers([2, 3, 5, 10, 30, MANY, 1000]), str(MANY), "slider", "3"),
    figure=_crowd,
    finding=_crowded,
    simulated=True,
)
