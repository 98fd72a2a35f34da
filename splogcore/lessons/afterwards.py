"""Lesson 5: normalizing afterwards."""

from dataclasses import replace

import numpy as np

from splogcore.figures.charts import Axis, Line, Plot, paired
from splogcore.latent.space import Space
from splogcore.lessons.common import (
    by_frequency,
    corner_table,
    facing,
    labelled_documents,
    share_map,
)
from splogcore.lessons.demeaning import experiments as demeaning
from splogcore.lessons.demeaning.steps import rank_illustration
from splogcore.lessons.lesson import (
    Claim,
    Conclusion,
    Control,
    Illustration,
    LessonCorpus,
    LessonStep,
    MapSettings,
    band,
)
from splogcore.transform.recipe import Recipe
from splogcore.values.arrays import Floats, evenly
from splogcore.values.messages import percent

_WAYS = {"none": "nothing", "l2": "rows to length 1", "standardize": "columns to length 1"}
_MEANS = {
    "neither": "no mean",
    "documents": "only the documents' means",
    "terms": "only the terms' means",
    "both": "both kinds of mean",
}


def say_of_terms(space: Space) -> Floats:
    """The share of the squared matrix that the rarest 1, 2, ... terms hold together."""
    squares = space.terms.lengths[by_frequency(space.counts)[::-1]] ** 2
    return np.asarray(np.cumsum(squares) / squares.sum())


def _recipe_of(way: str) -> Recipe:
    return replace(Recipe.preset("style"), postnormalize=way)


def _square_of(data: LessonCorpus, way: str) -> demeaning.Square:
    return data.run(demeaning.square, data.counts(), _recipe_of(way))


def _left(data: LessonCorpus, way: str) -> demeaning.RelativeMeans:
    return data.run(demeaning.means_left, data.counts(), _recipe_of(way))


def _draw_means(data: LessonCorpus, way: str) -> Illustration:
    title = "A corner of the table, put through the recipe by itself"
    table = corner_table(title, data.counts(), _square_of(data, way).piece, 3, means=True)
    documents, terms = _left(data, way)
    caption = (
        f"In the whole table, {np.count_nonzero(documents):,} of {len(documents):,} rows and "
        f"{np.count_nonzero(terms):,} of {len(terms):,} columns have a mean that is not zero."
    )
    return Illustration([table], caption, MapSettings(_recipe_of(way)))


def _conclude_means(data: LessonCorpus) -> Conclusion:
    rows, columns = (_left(data, way).remaining for way in ("l2", "standardize"))
    return Conclusion(
        rows,
        [
            f"Scaling the rows brings back {_MEANS[rows]}. A row that adds up to zero still does "
            "when you multiply it by a number. But a column takes one cell from each row, and "
            "if those are multiplied by different numbers they no longer cancel.",
            f"Scaling the columns, which is called standardizing, brings back {_MEANS[columns]}.",
        ],
        Claim(
            "loose",
            "It says that normalizing afterwards destroys the double demeaning. It can destroy "
            "one of the two; the other always survives.",
        ),
    )


MEANS_STEP = LessonStep(
    name="means",
    title="One more step",
    opening="This table has been through L1, a log, and both demeanings, so every row and "
    "every column averages zero. Many programs now add one more step, and scale each row "
    "or each column to length 1. It looks harmless.",
    question="Scale each document's row to length 1. Which means stop being zero?",
    guesses={
        "neither": "Neither",
        "documents": "The documents'",
        "terms": "The terms'",
        "both": "Both",
    },
    control=Control("Afterwards", _WAYS, "l2"),
    illustration=_draw_means,
    conclusion=_conclude_means,
)


def _draw_rank(data: LessonCorpus, way: str) -> Illustration:
    return rank_illustration(data, "The same corner", _recipe_of(way))


def _conclude_rank(data: LessonCorpus) -> Conclusion:
    plain, rows, columns = (_square_of(data, way).rank for way in _WAYS)
    return Conclusion(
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


RANK_STEP = LessonStep(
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
    control=Control("Afterwards", _WAYS, "l2"),
    illustration=_draw_rank,
    conclusion=_conclude_rank,
)


def _rare_half(data: LessonCorpus, way: str) -> float:
    say = say_of_terms(data.space(_recipe_of(way)))
    return float(np.interp(len(say) / 2, np.arange(1, len(say) + 1), say))


def _draw_say(data: LessonCorpus, way: str) -> Illustration:
    space = data.space(_recipe_of(way))
    say = np.append(0, say_of_terms(space))
    view, some = facing(space, data.space(_recipe_of("none"))), evenly(len(say), 200)
    layers = [
        Line(paired([0, 100], [0, 100]), "dashed", ink="grey", name="an equal say for all"),
        Line(100 * paired(some / (len(say) - 1), say[some]), ink="pink"),
    ]
    charts = [
        share_map("The map", labelled_documents(data, view.xy), width=1.3),
        Plot(
            "Who has the say",
            layers,
            Axis("Terms, rarest first, %"),
            Axis("Their share of the sum of squares, %"),
        ),
    ]
    caption = (
        f"The rarer half of the terms holds {percent(_rare_half(data, way))} of the sum of "
        f"squares. The map shows {percent(view.axis_shares.sum())} of the table."
    )
    return Illustration(charts, caption, MapSettings(space.recipe, flip=view.flip))


def _conclude_say(data: LessonCorpus) -> Conclusion:
    before, after = (_rare_half(data, way) for way in ("none", "standardize"))
    shown = [percent(data.space(_recipe_of(way)).shares.sum()) for way in ("none", "standardize")]
    totals = np.sort(data.counts().matrix.sum(axis=0))
    totals = totals[totals > 0]
    return Conclusion(
        band(after, [0.35, 0.65], ["little", "half", "most"]),
        [
            f"Their share goes from {percent(before)} to {percent(after)}. A term that occurs "
            f"{totals[0]:,g} times now pulls on the axes as hard as one that occurs "
            f"{totals[-1]:,g} times, though we know less about it.",
            f"The map's share of the table goes from {shown[0]} to {shown[1]}. Standardizing suits "
            "columns in different units, such as height and income. Counts already share a unit, "
            "and it discards how much evidence each column holds.",
        ],
    )


SAY_STEP = LessonStep(
    name="say",
    title="Which words have the say?",
    opening="The SVD listens to squares. A column's say in where the axes go is its share "
    "of the table's sum of squares, and so far the common words, of which we have seen "
    "the most, have had the most say.",
    question="Scale each term's column to length 1. How much of the say goes to the "
    "rarer half of the terms?",
    guesses={"little": "Still only a little", "half": "Half", "most": "Most of it"},
    control=Control("Afterwards", _WAYS, "standardize"),
    illustration=_draw_say,
    conclusion=_conclude_say,
)
