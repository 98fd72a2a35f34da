"""The √(K/N) rule."""

import numpy as np

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Axis, Dots, Plot, Rule
from splogcore.lessons.course import common
from splogcore.lessons.course.common import balanced, figure, paired
from splogcore.lessons.experiments import shadow
from splogcore.lessons.experiments.tools import EXACT
from splogcore.lessons.lesson import (
    Claim,
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
    numbers,
)
from splogcore.values.wording import counted


def _kept(bench: Bench) -> dict[str, str]:
    return numbers(range(1, balanced(bench).dimensions + 1))


def _rows(bench: Bench, kept: str) -> Figure:
    space = balanced(bench)
    rows = shadow.rows_of_u(space, int(kept))
    dots = common.documents(bench, paired(np.arange(len(rows.lengths)) + 1.0, rows.lengths), False)
    layers = [
        Dots(dots.xy, dots.names, colour_by=dots.colour_by, spoiler=True),
        Rule("y", rows.predicted, ink="text", name="√(K/N)"),
    ]
    x = Axis("Documents, in order", (1, len(rows.lengths)))
    plot = Plot("The length of each row of U", layers, x, Axis("Length", (0, rows.lengths.max())))
    caption = f"√({kept}/{len(rows.lengths):,}) = {figure(rows.predicted, 3)}."
    spoiler = f"The rows' root mean square is {figure(rows.root_mean_square, 3)}."
    return Figure(
        [plot],
        caption,
        MapSettings(balanced(bench).recipe, "orthonormal", dimensions=int(kept)),
        spoiler,
    )


def _root(bench: Bench) -> Finding:
    rows = shadow.rows_of_u(balanced(bench), 2)
    is_each = np.ptp(rows.lengths) < 0.01 * rows.predicted
    is_average = abs(rows.root_mean_square - rows.predicted) < np.sqrt(EXACT)
    return Finding(
        "each" if is_each else "average" if is_average else "neither",
        [
            f"With K = 2 and {counted(len(rows.lengths), 'document')}, √(K/N) is "
            f"{figure(rows.predicted, 3)}, and the rows' root mean square is "
            f"{figure(rows.root_mean_square, 3)}. It has to be: K columns of length 1 hold a sum "
            "of squares of K, which N rows share.",
            "Nothing makes them share it equally. Here they run from "
            f"{figure(rows.lengths.min(), 3)} to {figure(rows.lengths.max(), 3)}.",
        ],
        Claim(
            "loose",
            "It gives √(K/N) as the length of the rows. That is their root mean square; any one "
            "row can be far from it.",
        ),
    )


STEP = Step(
    name="root",
    title="The √(K/N) rule",
    opening="The SVD of a table A is written A = UΣVᵀ. V holds the mixes of words, and Σ "
    "their strengths. U has a row for each of the N documents, and a column of "
    "length 1 for each dimension. Powers draws the rows of U, cut down to K columns.",
    question="His paper says that the cut rows have length √(K/N). Do they?",
    guesses={
        "each": "Yes, every one",
        "average": "Only on average",
        "neither": "Not even on average",
    },
    control=Control("K, the columns kept", _kept, "", "slider", "2"),
    figure=_rows,
    finding=_root,
)
