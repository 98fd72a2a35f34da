"""Which scales can be undone?"""

import numpy as np

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Axis, Dots, Plot
from splogcore.lessons.course.common import paired
from splogcore.lessons.experiments import scales
from splogcore.lessons.lesson import (
    Claim,
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
)
from splogcore.transform.recipe import Recipe

_CURVES = {"log": "log", "reciprocal": "reciprocal", "rank": "rank", "binary": "binary"}


def _twins(bench: Bench, distortion: str) -> Figure:
    twins = bench.run(scales.twins, bench.counts(), distortion)
    firsts = np.unique(twins.counts[0], return_index=True)[1]
    counts, (own, tripled) = twins.counts[0, firsts], twins.values[:, firsts]
    layers = [
        Dots(paired(counts, own), look="hollow", name="a document"),
        Dots(paired(counts, tripled), ink="orange", name="its twin, with every count tripled"),
    ]
    plot = Plot(
        f"What {distortion} makes of each word",
        layers,
        Axis("The word's count in the first document", (0, 1)),
        Axis("Value", (0, 0)),
    )
    caption = "The twins stay apart." if twins.told_apart else "The twins have become the same row."
    return Figure([plot], caption, MapSettings(Recipe(distortion=distortion)))


def _undone(bench: Bench) -> Finding:
    twins = {name: bench.run(scales.twins, bench.counts(), name) for name in _CURVES}
    kept = " and ".join(name for name, pair in twins.items() if pair.recovered) or "none"
    merged = [name for name, pair in twins.items() if not pair.told_apart]
    return Finding(
        merged[0],
        [
            f"We got every count back from {kept}: 2ˣ − 1 undoes log₂(1 + f), and x/(1 − x) "
            "undoes 1 − 1/(1 + f).",
            f"Under {' and '.join(merged)}, the twins become the same row, so no formula could "
            "tell which you began with. That may be what you want: a scale that forgets is hard "
            "for an outlier to upset.",
        ],
        Claim(
            "loose",
            "It says that a monotonic distortion loses no information. That needs one fixed "
            "curve that never goes flat. Binary goes flat, and rank draws a new curve for each "
            "document.",
        ),
    )


STEP = Step(
    name="undo",
    title="Which scales can be undone?",
    opening="A distortion reins in the large counts. The log counts doublings. The "
    "reciprocal works with 1/count, the gap between uses. Rank keeps each word's place "
    "in its document's order. None of them ever puts a smaller count above a larger.",
    question="One of the three loses the counts for good. Which?",
    guesses={"log": "Log", "reciprocal": "Reciprocal", "rank": "Rank"},
    control=Control("Distortion", _CURVES, "rank"),
    figure=_twins,
    finding=_undone,
)
