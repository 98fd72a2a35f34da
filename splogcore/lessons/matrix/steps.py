"""Count the words, rebuild the table, draw it, and search it."""

import numpy as np

from splogcore.figures.lesson_charts import (
    Axis,
    Bars,
    Dots,
    Ink,
    Line,
    Plot,
    Rule,
    ShadedTable,
    named_ticks,
)
from splogcore.latent.space import Space
from splogcore.latent.view import project
from splogcore.lessons.common import (
    ACROSS,
    RAW,
    UP,
    document_dots,
    picked,
    quoted,
    rounded,
    segments,
    spectrum,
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
from splogcore.lessons.tools import Corner, by_frequency, corner
from splogcore.values.arrays import Mask, evenly
from splogcore.values.wording import counted, listed, percent, shortened


def _space_of(data: LessonCorpus) -> Space:
    return data.space(RAW, experiments.ROWS)


def _corner_of(data: LessonCorpus) -> Corner:
    return data.run(corner, data.counts(), experiments.ROWS, experiments.COLUMNS)


_SETTINGS = MapSettings(RAW, "principal")


def _rows(data: LessonCorpus) -> dict[str, str]:
    return {name: name for name in picked(data.counts().ids, _corner_of(data).rows)}


def _draw_count(data: LessonCorpus, name: str) -> Illustration:
    counts, (values, rows, columns) = data.counts(), _corner_of(data)
    ids, (documents, terms) = picked(counts.ids, rows), counts.matrix.shape
    texts = [" ".join(counts.corpus.texts[row][:200].split()) for row in counts.rows[rows]]
    at, is_whole = ids.index(name), values.shape == (documents, terms)
    grid = ShadedTable(
        "The counts" if is_whole else f"A corner of the {documents:,} × {terms:,} table",
        values,
        ids,
        picked(counts.terms, columns),
        digits=int(np.any(values % 1)),
        marked_rows=[at],
        notes=[shortened(text, 42) for text in texts] * (max(map(len, ids)) <= 6),
    )
    others = np.count_nonzero(counts.matrix @ counts.matrix[[rows[at]]].toarray()[0]) - 1
    caption = f"{shortened(name)} is “{shortened(texts[at], 70)}”." * bool(texts[at])
    spoiler = f"It shares a term with {others:,} of the other {documents - 1:,}."
    return Illustration(
        [grid], caption or f"The outlined row is {quoted(name)}.", _SETTINGS, spoiler
    )


def _conclude_count(data: LessonCorpus) -> Conclusion:
    counts = data.counts()
    share = data.run(experiments.share_of_strangers, counts)
    zeros = 1 - counts.matrix.nnz / np.prod(counts.matrix.shape)
    among = f" (among {experiments.MOST_COMPARED} documents)" * (
        len(counts.ids) > experiments.MOST_COMPARED
    )
    moral = (
        "The dot product of such a pair is 0. The table calls them unrelated, even if they say the "
        "same thing in different words. That is the gap that the next steps close."
        if share > 0
        else "So every pair overlaps here. Short texts are another matter: two of them can say the "
        "same thing in different words, and have a dot product of 0."
    )
    return Conclusion(
        band(share, [0.1, 0.5], ["few", "some", "most"]),
        [
            f"{percent(share)} of the pairs{among} share no term, and {percent(zeros)} of the "
            "cells are zero.",
            moral,
        ],
    )


COUNT_STEP = LessonStep(
    name="count",
    title="A text becomes a row of numbers",
    opening="Forget grammar and word order, and just count. Each document becomes a row, "
    "each term a column. A row is a vector, so two documents have an angle between them, "
    "and a small angle means that they use the same words.",
    question="Of all the pairs of documents, how many have no term in common?",
    guesses={"few": "Hardly any", "some": "Some, but under half", "most": "More than half"},
    control=Control("Document", _rows, look="menu"),
    illustration=_draw_count,
    conclusion=_conclude_count,
)


def _ranks(data: LessonCorpus) -> dict[str, str]:
    return numbers(range(1, _space_of(data).dimensions + 1))


def _every_rank(data: LessonCorpus) -> str:
    return str(_space_of(data).dimensions)


def _pair(data: LessonCorpus, rank: int) -> tuple[experiments.WordPair, str]:
    pair = data.run(experiments.word_pair, _space_of(data), rank)
    return pair, " and ".join(map(quoted, picked(data.counts().terms, pair.columns)))


def _ask_of_pair(data: LessonCorpus) -> str:
    pair, words = _pair(data, 2)
    return (
        f"The columns for {words} (outlined) have a correlation of {rounded(pair.before)} in the "
        "counts. What will it be when we keep only two patterns?"
    )


def _draw_rebuild(data: LessonCorpus, choice: str) -> Illustration:
    space, rank, (_, rows, columns) = _space_of(data), int(choice), _corner_of(data)
    pair, words = _pair(data, rank)
    values = experiments.rebuilt(space, rank, columns.tolist())[rows]
    grid = ShadedTable(
        f"The table, rebuilt from {counted(rank, 'pattern')}",
        values,
        picked(space.counts.ids, rows),
        picked(space.counts.terms, columns),
        digits=0 if np.abs(values).max() >= 20 else 1,
        marked_columns=np.flatnonzero(np.isin(columns, pair.columns)).tolist(),
    )
    caption = (
        f"Keeping {rank} holds {percent(space.shares[:rank].sum())} of the table's sum of squares. "
        f"The correlation of {words} is {rounded(pair.after)}."
    )
    strengths = spectrum(space.singular_values, rank, 0.35)
    return Illustration([grid, strengths], caption, MapSettings(RAW, "principal", dimensions=rank))


def _conclude_rebuild(data: LessonCorpus) -> Conclusion:
    pair, words = _pair(data, 2)
    meeting = f"meet in {counted(pair.together, 'document')}" if pair.together else "never meet"
    moral = (
        "Two patterns leave no room for each word to go its own way, so words that keep similar "
        "company are made to rise and fall together. Losing detail is how the method generalizes."
        if pair.after > max(pair.before, 0)
        else "Keeping few patterns draws words together only if they keep similar company. In "
        "the two strongest patterns of this corpus, these do not."
    )
    paragraphs = [
        f"{words} {meeting}. Their correlation goes from {rounded(pair.before)} to "
        f"{rounded(pair.after)}.",
        moral,
    ]
    if experiments.is_deerwester(data.counts()):
        other = data.run(experiments.word_pair, _space_of(data), 2, ("human", "minors"))
        paragraphs.append(
            "It does not draw everything together: “human” and “minors”, from different topics, go "
            f"from {rounded(other.before)} to {rounded(other.after)}."
        )
    return Conclusion(band(pair.after, [-0.3, 0.3], ["negative", "zero", "positive"]), paragraphs)


REBUILD_STEP = LessonStep(
    name="rebuild",
    title="Rebuild the table from a few patterns",
    opening="The singular value decomposition, or SVD, writes any table as a sum of simple "
    "patterns. Each is a mix of words, with an amount of that mix for each document. Its "
    "singular value says how strong it is. Add them all and you have the table back. "
    "Add only the strongest and you have a blurred copy.",
    question=_ask_of_pair,
    guesses={
        "negative": "Clearly negative",
        "zero": "Near zero",
        "positive": "Clearly positive",
    },
    control=Control("Patterns kept", _ranks, "2", "slider", _every_rank),
    illustration=_draw_rebuild,
    conclusion=_conclude_rebuild,
)


def _draw_map(data: LessonCorpus, points: str) -> Illustration:
    space = _space_of(data)
    dots = document_dots(data, project(space, scale="principal").xy)
    layers = [
        Line(segments(np.zeros(2), dots.xy[evenly(len(dots.xy), 30)]), "thin", ink="grey"),
        dots,
    ]
    caption = "Each document is an arrow from the origin. Similar documents point the same way."
    if points == "terms":
        columns = by_frequency(space.counts)[: experiments.COLUMNS]
        xy, names = space.terms.scores_of(columns)[:, :2], picked(space.counts.terms, columns)
        layers = [
            Line(segments(np.zeros(2), xy), "thin", ink="grey"),
            Dots(xy, names, len(names), ink="green"),
        ]
        caption = "The commonest terms, on the same axes. A document points the way its words do."
    plot = Plot(f"The {points}, two numbers each", layers, ACROSS, UP, "equal")
    return Illustration([plot], caption, MapSettings(RAW, "principal", points))


def _conclude_map(data: LessonCorpus) -> Conclusion:
    space = _space_of(data)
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


_FOUND = 0.9


def _ways(data: LessonCorpus) -> dict[str, str]:
    ranks = sorted({2, min(4, _space_of(data).dimensions), _space_of(data).dimensions})
    return {"words": "shared words"} | numbers(ranks, " dimensions")


def _ask_of_query(data: LessonCorpus) -> str:
    found = data.run(experiments.search, _space_of(data), None)
    return (
        f"The query is {quoted(found.query)}. In two dimensions, how many of the documents that "
        f"have no word of it will score above {_FOUND}?"
    )


def _draw_query(data: LessonCorpus, way: str) -> Illustration:
    space, rank = _space_of(data), None if way == "words" else int(way)
    found, rows = data.run(experiments.search, space, rank), _corner_of(data).rows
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
            texts=[*map(rounded, scores[some])],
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
    plane = Plot("The query on the map", [document_dots(data, xy), arrow], ACROSS, UP, "equal")
    above = found.cosines > _FOUND
    caption = f"{int(above.sum()):,} of {counted(len(above), 'document')} score above {_FOUND}."
    return Illustration([ranking, plane], caption, MapSettings(RAW, "principal", dimensions=rank))


def _conclude_query(data: LessonCorpus) -> Conclusion:
    found, ids = data.run(experiments.search, _space_of(data), 2), data.counts().ids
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
    opening="A query is a very short document. Count its words, put it on the map, and "
    "score each document by the cosine of the angle between them: 1 for the same "
    "direction, 0 for a right angle.",
    question=_ask_of_query,
    guesses={"none": "None of them", "some": "Some of them", "all": "Nearly all"},
    control=Control("Match by", _ways, "2"),
    illustration=_draw_query,
    conclusion=_conclude_query,
)
