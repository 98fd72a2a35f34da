"""Two ways to normalize."""

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Dots, Line, Plot
from splogcore.lessons.course import common
from splogcore.lessons.course.common import ACROSS, UP, figure
from splogcore.lessons.experiments import size
from splogcore.lessons.experiments.tools import evenly
from splogcore.lessons.lesson import (
    Claim,
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
)
from splogcore.transform.recipe import Recipe

_BETWEEN = {"none": "nothing", "power": "square root", "log": "log"}


def _undoing(bench: Bench, between: str) -> size.Undoing:
    return bench.run(size.l1_before_l2, bench.space(Recipe(distortion=between, length="l2")))


def _both(bench: Bench, between: str) -> Figure:
    space = bench.space(Recipe(distortion=between, length="l2"))
    undoing, rows = _undoing(bench, between), evenly(len(space.counts.ids), 80)
    without, with_l1 = space.documents.scores[rows], undoing.places[rows]
    names = common.picked(space.counts.ids, rows)
    layers = [
        Line(common.segments(without, with_l1), "thin", ink="grey", spoiler=True),
        Dots(without, names, look="hollow", name="without L1"),
        Dots(with_l1, names, ink="orange", name="with L1 first", spoiler=True),
    ]
    plot = Plot(f"{len(rows)} documents after L2", layers, ACROSS, UP, "equal")
    spoiler = f"The most that L1 turns a document is {figure(undoing.largest_angle, 1)}°."
    settings = MapSettings(Recipe(size="l1", distortion=between, length="l2"), "principal")
    return Figure([plot], f"Between the two steps: {_BETWEEN[between]}.", settings, spoiler)


def _undone(bench: Bench) -> Finding:
    plain, root, log = (_undoing(bench, between).largest_angle for between in _BETWEEN)
    with_log = (
        f"Now put a log between them, and L1 turns a document by up to {figure(log, 1)}°, since "
        "the log bends large and small values differently."
        if log > 0
        else "A log between them usually makes L1 matter. Here it does not, as the documents are "
        "equally long or their counts all equal."
    )
    return Finding(
        "none" if plain == 0 else "little" if plain < 5 else "much",
        [
            f"The largest change is {figure(plain, 1)}°. L1 only stretches a row, and L2 then "
            "sets its length to 1, whatever it was.",
            f"{with_log} With a square root the change is {figure(root, 1)}°: the root of a "
            "stretched row is a stretched root.",
        ],
        Claim(
            "loose",
            "It says that L2 undoes L1. That holds with nothing between them, or only a power; a "
            "log in between can keep L1's effect.",
        ),
    )


STEP = Step(
    name="l2",
    title="Two ways to normalize",
    opening="There is a second way to be rid of size: divide each row by its length as a "
    "vector, √(Σx²). This is L2 normalization. Careful people sometimes do both.",
    question="If L2 comes straight afterwards, how much difference does L1 make?",
    guesses={"much": "A lot", "little": "A little", "none": "None at all"},
    control=Control("Between L1 and L2", _BETWEEN),
    figure=_both,
    finding=_undone,
)
