"""The lost rank."""

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Chart
from splogcore.lessons.course import common
from splogcore.lessons.experiments import demeaning
from splogcore.lessons.lesson import (
    Claim,
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
    band,
)
from splogcore.transform.recipe import Recipe

_WAYS = {"none": "nothing", "documents": "documents", "terms": "terms", "both": "both"}


def _square(bench: Bench, demean: str) -> demeaning.Square:
    return bench.run(demeaning.square, bench.counts(), Recipe(demean=demean))


def _rank(bench: Bench, demean: str) -> Figure:
    square = _square(bench, demean)
    charts: list[Chart] = [
        common.square_grid("A square corner of the table", bench.counts(), square),
        common.spectrum(square.singular_values),
    ]
    return Figure(charts, f"The rank is {square.rank}.", MapSettings(Recipe(demean=demean)))


def _lost(bench: Bench) -> Finding:
    ranks = {way: _square(bench, way).rank for way in _WAYS}
    cost = ranks["none"] - ranks["both"]
    return Finding(
        band(cost, [1, 2], ["none", "one", "two"]),
        [
            f"The rank goes from {ranks['none']} to {ranks['both']}. Once each column adds up to "
            "zero, the last row can be worked out from the others, and one singular value is "
            "exactly 0.",
            f"Demeaning only documents gives {ranks['documents']}, and only terms "
            f"{ranks['terms']}. The costs do not add. One demeaning makes a row redundant and the "
            "other a column, and a square that is one smaller each way has lost just one rank.",
        ],
        Claim(
            "holds" if cost == 1 else "not here",
            "It says that double demeaning shows as a loss of rank. The loss is one.",
        ),
    )


STEP = Step(
    name="rank",
    title="The lost rank",
    opening="A table's rank is the number of patterns that it takes to rebuild it "
    "exactly: the number of singular values above zero. In a small square of counts we "
    "can see them all.",
    question="Demean both the documents and the terms. How far does the rank fall?",
    guesses={"none": "Not at all", "one": "By one", "two": "By two"},
    control=Control("Demean", _WAYS, "both"),
    figure=_rank,
    finding=_lost,
)
