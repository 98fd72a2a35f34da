"""Short documents."""

import numpy as np

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Grid
from splogcore.lessons.course.common import RAW, picked
from splogcore.lessons.experiments import splog
from splogcore.lessons.experiments.splog import SPLOG
from splogcore.lessons.experiments.tools import corner, prepared
from splogcore.lessons.lesson import (
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
)
from splogcore.values.wording import counted


def _short(bench: Bench, way: str) -> Figure:
    counts = bench.counts()
    values, rows, columns = corner(counts, 9, 12)
    gone = bench.run(splog.vanished, counts) if way == "splog" else np.empty(0, np.intp)
    if way == "splog":
        values = (
            0 * values
            if len(gone) == len(counts.ids)
            else prepared(counts, SPLOG).dense(rows)[:, columns]
        )
    title = "The counts" if way == "counts" else "After splog"
    grid = Grid(
        title,
        values,
        picked(counts.ids, rows),
        picked(counts.terms, columns),
        2 if np.any(values % 1) else 0,
    )
    caption = f"{len(gone):,} of {counted(len(counts.ids), 'row')} are all zeros."
    return Figure([grid], caption, MapSettings(SPLOG if way == "splog" else RAW))


def _vanished(bench: Bench) -> Finding:
    gone, total = len(bench.run(splog.vanished, bench.counts())), len(bench.counts().ids)
    moral = (
        "When all of a document's counts are equal, each is the geometric mean, and is zero bits "
        "above it. The document is left with no direction."
        if gone
        else "Each document here uses some word more than another. One whose counts were all "
        "equal would have every word at the geometric mean, and become zeros."
    )
    return Finding(
        "none" if not gone else "some" if gone <= total / 2 else "most",
        [
            f"splog erases {gone:,} of the {counted(total, 'document')}. {moral}",
            "Titles, posts and survey answers seldom repeat a word. For those, use log(1 + f) "
            "and demean exactly.",
        ],
    )


STEP = Step(
    name="vanish",
    title="Short documents",
    opening="splog measures each word against the others in its document. That asks for "
    "a document long enough to use some words more than others. Look along each row "
    "before you guess.",
    question="How many of these documents does splog turn into nothing but zeros?",
    guesses={"none": "None", "some": "Up to half", "most": "Most of them"},
    control=Control("Show", {"counts": "counts", "splog": "splog"}, "splog"),
    figure=_short,
    finding=_vanished,
    sample="deerwester",
)
