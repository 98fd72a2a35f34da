"""Two kinds of mean."""

import numpy as np

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Axis, Plot, Rule
from splogcore.lessons.course import common
from splogcore.lessons.course.common import paired
from splogcore.lessons.experiments import demeaning
from splogcore.lessons.lesson import (
    Claim,
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
)
from splogcore.transform.recipe import Recipe
from splogcore.values.arrays import Floats
from splogcore.values.errors import StepError

_BEFORE = {
    "counts": ("raw counts", Recipe(demean="terms")),
    "l1": ("L1", Recipe(size="l1", demean="terms")),
    "log": ("L1, then log", Recipe(size="l1", distortion="log", demean="terms")),
    "idf": ("L1, then IDF", Recipe(size="l1", weight="idf", demean="terms")),
}


def _document_means(bench: Bench, before: str) -> Floats | None:
    try:
        return bench.run(demeaning.means_left, bench.counts(), _BEFORE[before][1]).documents
    except StepError:
        return None


def _free(bench: Bench, before: str) -> Figure:
    label, recipe = _BEFORE[before]
    means = bench.run(demeaning.means_left, bench.counts(), recipe).documents
    reach = float(np.abs(means).max()) or 0.1
    dots = common.documents(bench, paired(np.arange(len(means)) + 1.0, means), False)
    y = Axis("Row mean ÷ the row's root mean square", (-reach, reach))
    plot = Plot(
        "Each document's mean, after demeaning only the terms",
        [Rule("y", 0, ink="grey"), dots],
        Axis("Documents, in order"),
        y,
    )
    caption = (
        f"From {label}: {np.count_nonzero(means):,} of {len(means):,} rows have a mean that is "
        "not zero."
    )
    return Figure([plot], caption, MapSettings(recipe))


def _for_free(bench: Bench) -> Finding:
    left = {
        name: None if (means := _document_means(bench, name)) is None else np.count_nonzero(means)
        for name in _BEFORE
    }
    total = len(bench.counts().ids)
    with_idf = "IDF erases this table" if left["idf"] is None else f"with IDF, {left['idf']:,} do"
    return Finding(
        "zero" if not left["l1"] else "smaller",
        [
            f"After L1, {left['l1'] or 0:,} of the {total:,} rows keep a mean. L1 gave every row "
            "the same total, so the average row has that total too. Subtract it, and every total "
            "is zero.",
            "Anything that unsettles the totals spoils this. With a log in between, "
            f"{left['log'] or 0:,} rows keep a mean; {with_idf}.",
        ],
        Claim(
            "loose" if left["idf"] else "holds",
            "It says that the second demeaning is free after L1, unless a non-linear step comes "
            "between."
            + " But IDF, which weights each word by its rarity, is linear, and breaks it too."
            * bool(left["idf"]),
        ),
    )


STEP = Step(
    name="free",
    title="Two kinds of mean",
    opening="A table has two kinds of mean: one down each term's column, and one along "
    "each document's row. Here we subtract only the terms' means, and watch what "
    "happens to the documents'. With raw counts, long documents stay above zero "
    "and short ones below.",
    question="Apply L1 first. What becomes of the documents' means?",
    guesses={
        "same": "They stay as they are",
        "smaller": "They shrink",
        "zero": "They are exactly zero",
    },
    control=Control(
        "Before demeaning", {name: label for name, (label, _) in _BEFORE.items()}, "l1"
    ),
    figure=_free,
    finding=_for_free,
)
