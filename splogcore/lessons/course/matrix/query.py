"""Find a document that has none of your words."""

import numpy as np

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Axis, Bars, Ink, Line, Plot, Rule, named_ticks
from splogcore.lessons.course import common
from splogcore.lessons.course.common import ACROSS, RAW, UP, figure, picked, quoted
from splogcore.lessons.course.matrix.shared import corner_of, space_of
from splogcore.lessons.experiments import matrix
from splogcore.lessons.lesson import (
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
    numbers,
)
from splogcore.values.arrays import Mask
from splogcore.values.wording import counted, listed

_FOUND = 0.9


def _ways(bench: Bench) -> dict[str, str]:
    ranks = sorted({2, min(4, space_of(bench).dimensions), space_of(bench).dimensions})
    return {"words": "shared words"} | numbers(ranks, " dimensions")


def _ask_of_query(bench: Bench) -> str:
    found = bench.run(matrix.search, space_of(bench), None)
    return (
        f"The query is {quoted(found.query)}. In two dimensions, how many of the documents that "
        f"have no word of it will score above {_FOUND}?"
    )


def _query(bench: Bench, way: str) -> Figure:
    space, rank = space_of(bench), None if way == "words" else int(way)
    found, rows = bench.run(matrix.search, space, rank), corner_of(bench).rows
    at, shares = -np.arange(len(rows), dtype=np.float64), found.shares_a_word[rows]
    scores = found.cosines[rows]
    kinds: list[tuple[Mask, Ink, str]] = [
        (shares, "grey", "has a word of the query"),
        (~shares, "text", "has none"),
    ]
    bars = [
        Bars(
            at[some],
            scores[some],
            across=True,
            texts=[*map(figure, scores[some])],
            ink=ink,
            name=name,
        )
        for some, ink, name in kinds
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
    plane = Plot("The query on the map", [common.documents(bench, xy), arrow], ACROSS, UP, "equal")
    above = found.cosines > _FOUND
    caption = f"{int(above.sum()):,} of {counted(len(above), 'document')} score above {_FOUND}."
    return Figure([ranking, plane], caption, MapSettings(RAW, "principal", dimensions=rank))


def _found(bench: Bench) -> Finding:
    found, ids = bench.run(matrix.search, space_of(bench), 2), bench.counts().ids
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
    return Finding(answer, [told, morals[answer]])


STEP = Step(
    name="query",
    title="Find a document that has none of your words",
    opening="A query is a very short document. Count its words, put it on the map, and "
    "score each document by the cosine of the angle between them: 1 for the same "
    "direction, 0 for a right angle.",
    question=_ask_of_query,
    guesses={"none": "None of them", "some": "Some of them", "all": "Nearly all"},
    control=Control("Match by", _ways, "2"),
    figure=_query,
    finding=_found,
)
