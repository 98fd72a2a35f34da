"""The steps on the map: draw two patterns, and search in them."""

import numpy as np

from splogcore.figures.lesson_charts import Axis, Dots, Line, Plot, Rule, named_ticks
from splogcore.latent.view import project
from splogcore.lessons.common import (
    RAW,
    bars_across,
    labelled_documents,
    picked,
    plain_map,
    quoted,
    rounded,
    segments,
)
from splogcore.lessons.lesson import (
    Conclusion,
    Control,
    Illustration,
    LessonStep,
    MapSettings,
    band,
    numbers,
)
from splogcore.lessons.lesson_corpus import LessonCorpus
from splogcore.lessons.matrix import experiments
from splogcore.lessons.matrix.table_steps import corner_of, space_of
from splogcore.lessons.tools import by_frequency
from splogcore.values.arrays import evenly
from splogcore.values.wording import counted, listed, percent

_FOUND = 0.9


def _draw_map(data: LessonCorpus, points: str) -> Illustration:
    space = space_of(data)
    if points == "terms":
        columns = by_frequency(space.counts)[: experiments.COLUMNS]
        names = picked(space.counts.terms, columns)
        dots = Dots(space.terms.scores_of(columns)[:, :2], names, len(names), ink="green")
        caption = "The commonest terms, on the same axes. A document points the way its words do."
    else:
        dots = labelled_documents(data, project(space, scale="principal").xy)
        caption = "Each document is an arrow from the origin. Similar documents point the same way."
    arrows = Line(segments(np.zeros(2), dots.xy[evenly(len(dots.xy), 30)]), "thin", ink="grey")
    plot = plain_map(f"The {points}, two numbers each", arrows, dots)
    return Illustration([plot], caption, MapSettings(RAW, "principal", points))


def _conclude_map(data: LessonCorpus) -> Conclusion:
    space = space_of(data)
    share, terms = float(space.shares[:2].sum()), space.counts.terms
    leaders = [
        " and ".join(map(quoted, picked(terms, np.argsort(-np.abs(axis))[:2])))
        for axis in space.loadings.T[:2]
    ]
    return Conclusion(
        band(share, [0.25, 0.75], ["little", "half", "most"]),
        [
            f"Two numbers in place of {len(terms):,} keep {percent(share)} of the table's sum of "
            "squares. No other plane keeps more: that is what the SVD is for.",
            f"Axis 1 leans most on {leaders[0]}; axis 2 on {leaders[1]}. Nobody chose those "
            f"words. The other {percent(1 - share)} is not in the picture, and lesson 2 is about "
            "where it went.",
        ],
    )


MAP_STEP = LessonStep(
    name="map",
    title="Two patterns make a map",
    opening="With two patterns kept, a document is just two numbers: how much it has of "
    "each. Call them x and y, and you can draw it. From now on we call a pattern an axis, "
    "or a dimension. Terms get two numbers as well.",
    question="Square every count and add them up. How much of that total do these two axes keep?",
    guesses={
        "little": "Under a quarter",
        "half": "Between a quarter and three quarters",
        "most": "Over three quarters",
    },
    control=Control("Show", {"documents": "documents", "terms": "terms"}),
    illustration=_draw_map,
    conclusion=_conclude_map,
)


def _ways(data: LessonCorpus) -> dict[str, str]:
    ranks = sorted({2, min(4, space_of(data).dimensions), space_of(data).dimensions})
    return {"words": "shared words"} | numbers(ranks, " dimensions")


def _ask_of_query(data: LessonCorpus) -> str:
    found = data.run(experiments.search, space_of(data), None)
    return (
        f"The query is {quoted(found.query)}. In two dimensions, how many of the documents that "
        f"have no word of it will score above {_FOUND}?"
    )


def _draw_query(data: LessonCorpus, way: str) -> Illustration:
    space, rank = space_of(data), None if way == "words" else int(way)
    found, rows = data.run(experiments.search, space, rank), corner_of(data).rows
    scores, shares = found.cosines[rows], found.shares_a_word[rows]
    texts = [*map(rounded, scores)]
    bars = [
        bars_across(scores, shares, texts, ink="grey", name="has a word of the query"),
        bars_across(scores, ~shares, texts, ink="text", name="has none"),
    ]
    names = named_ticks(picked(space.counts.ids, rows), downward=True)
    ranking = Plot(
        "Cosine with the query"
        if len(rows) == len(found.cosines)
        else f"Cosines of {len(rows)} documents",
        [Rule("x", _FOUND, ink="grey"), *bars],
        Axis(span=(-0.3, 1.2)),
        names,
    )
    xy = space.documents.scores[:, :2]
    tip = found.place * np.linalg.norm(xy, axis=1).max() / (np.linalg.norm(found.place) or 1)
    arrow = Line(np.array([[0, 0], tip]), "arrow", ink="text", name="the query's direction")
    plane = plain_map("The query on the map", labelled_documents(data, xy), arrow)
    above = found.cosines > _FOUND
    caption = f"{int(above.sum()):,} of {counted(len(above), 'document')} score above {_FOUND}."
    return Illustration([ranking, plane], caption, MapSettings(RAW, "principal", dimensions=rank))


def _conclude_query(data: LessonCorpus) -> Conclusion:
    found, ids = data.run(experiments.search, space_of(data), 2), data.counts().ids
    lacking = ~found.shares_a_word
    new = picked(ids, np.flatnonzero(lacking & (found.cosines > _FOUND)))
    total = int(lacking.sum())
    answer = "none" if not new else "some" if len(new) < 0.8 * total else "all"
    morals = {
        "none": "Here two dimensions add nothing: no such document points the query's way.",
        "some": "In this plane their words keep company with the query's, so they point its way. "
        "This is latent semantic analysis. It is a guess, and can be wrong. Keep every "
        "dimension, and the documents fall back into the order that shared words give "
        "them.",
        "all": "That is too generous to be useful. Two dimensions of raw counts cannot tell these "
        "documents apart; a real search keeps a hundred or so, and weights the words.",
    }
    names = f": {listed(new, 4, 30)}" if new else ""
    told = (
        f"By shared words, {counted(total, 'document')} scored 0. In two dimensions, {len(new):,} "
        f"of them passed {_FOUND}{names}."
    )
    return Conclusion(answer, [told, morals[answer]])


QUERY_STEP = LessonStep(
    name="query",
    title="Find a document that has none of your words",
    opening="A query is a direction. Count its words, put it on the map, and "
    "score each document by the cosine of the angle between them: 1 for the same "
    "direction, 0 for a right angle.",
    question=_ask_of_query,
    guesses={"none": "None of them", "some": "Some of them", "all": "Nearly all"},
    control=Control("Match by", _ways, "2"),
    illustration=_draw_query,
    conclusion=_conclude_query,
)
