"""Does the rank come back too?"""

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Chart
from splogcore.lessons.course import common
from splogcore.lessons.course.afterwards.shared import WAYS, recipe_of, square_of
from splogcore.lessons.lesson import (
    Claim,
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
    band,
)


def _rank(bench: Bench, way: str) -> Figure:
    square = square_of(bench, way)
    charts: list[Chart] = [
        common.square_grid("The same corner", bench.counts(), square),
        common.spectrum(square.singular_values),
    ]
    return Figure(charts, f"The rank is {square.rank}.", MapSettings(recipe_of(way)))


def _still_lost(bench: Bench) -> Finding:
    plain, rows, columns = (square_of(bench, way).rank for way in WAYS)
    return Finding(
        band(rows - plain, [0, 1], ["falls", "stays", "returns"]),
        [
            f"The rank is {plain} after demeaning, {rows} with the rows scaled, and {columns} "
            "with the columns scaled.",
            "If one row can be made from the others, it still can after each is stretched: you "
            "only need different amounts of them. The means come back, but the lost dimension "
            "does not.",
        ],
        Claim(
            "wrong",
            "It says that after such scaling, the loss no longer shows in the rank. It does: "
            "stretching rows or columns cannot change a rank.",
        ),
    )


STEP = Step(
    name="rank",
    title="Does the rank come back too?",
    opening="Demeaning cost this square one rank: its last singular value is 0. We have "
    "just seen that scaling the rows undoes some of the demeaning.",
    question="What does scaling the rows do to the rank?",
    guesses={
        "returns": "The lost one returns",
        "stays": "Nothing",
        "falls": "Another is lost",
    },
    control=Control("Afterwards", WAYS, "l2"),
    figure=_rank,
    finding=_still_lost,
)
