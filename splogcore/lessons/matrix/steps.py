"""From texts to a table, and from the table to a map that can be searched."""

import numpy as np

from splogcore.figures.charts import Axis, Dots, Layer, Line, Plot, Rule, named_ticks, paired
from splogcore.figures.colours import HUES, Colouring, Swatch
from splogcore.latent.space import Space
from splogcore.latent.view import plane_view
from splogcore.lessons.common import (
    RAW,
    Corner,
    bars_across,
    by_frequency,
    corner,
    corner_table,
    first_words,
    labelled_documents,
    picked,
    plain_map,
    quoted,
    rounded,
    segments,
    spectrum,
)
from splogcore.lessons.lesson import (
    Conclusion,
    Control,
    Illustration,
    LessonCorpus,
    LessonStep,
    MapSettings,
    band,
    numbers,
)
from splogcore.lessons.matrix import experiments
from splogcore.values.arrays import evenly
from splogcore.values.messages import abridged, counted, listed, percent

_FOUND = 0.9
_HAS, _LACKS = "has a word of the query", "has none"


def space_of(data: LessonCorpus) -> Space:
    return data.space(RAW, experiments.ROWS)


def corner_of(data: LessonCorpus) -> Corner:
    return data.run(corner, data.counts(), experiments.ROWS, experiments.COLUMNS)


def _rows(data: LessonCorpus) -> dict[str, str]:
    return {name: name for name in picked(data.counts().ids, corner_of(data).rows)}


def _draw_count(data: LessonCorpus, name: str) -> Illustration:
    counts, piece = data.counts(), corner_of(data)
    values, rows, _ = piece
    ids, (documents, terms) = picked(counts.ids, rows), counts.matrix.shape
    at, is_whole = ids.index(name), values.shape == (documents, terms)
    title = "The counts" if is_whole else f"A corner of the {documents:,} × {terms:,} table"
    notes = [first_words(counts, row, 42) for row in rows] if max(map(len, ids)) <= 6 else []
    grid = corner_table(
        title, counts, piece, int(np.any(values % 1)), marked_rows=[at], notes=notes
    )
    others = np.count_nonzero(counts.matrix @ counts.matrix[[rows[at]]].toarray()[0]) - 1
    text = first_words(counts, rows[at], 70)
    caption = f"The outlined row is {quoted(name)}" + (f": “{text}”." if text else ".")
    spoiler = f"It shares a term with {others:,} of the other {documents - 1:,}."
    return Illustration([grid], caption, MapSettings(RAW, "principal"), spoiler)


def _conclude_count(data: LessonCorpus) -> Conclusion:
    counts = data.counts()
    share = data.run(experiments.share_without_overlap, counts)
    zeros = 1 - counts.matrix.nnz / np.prod(counts.matrix.shape)
    most = experiments.MOST_COMPARED
    among = f" (among {most} documents)" if len(counts.ids) > most else ""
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
    opening="Forget grammar and word order, and just count. Each document becomes a row, and each "
    "word, or term, a column. A row is a vector, so two documents have an angle between them, and "
    "a small angle means that they use the same words.",
    question="Of all the pairs of documents, how many have no term in common?",
    guesses={"few": "Hardly any", "some": "Some, but under half", "most": "More than half"},
    control=Control("Document", _rows, look="menu"),
    illustration=_draw_count,
    conclusion=_conclude_count,
)


def _ranks(data: LessonCorpus) -> dict[str, str]:
    return numbers(range(1, space_of(data).dimensions + 1))


def _every_rank(data: LessonCorpus) -> str:
    return str(space_of(data).dimensions)


def _pair(data: LessonCorpus, rank: int) -> tuple[experiments.WordPair, str]:
    pair = data.run(experiments.word_pair, space_of(data), rank)
    return pair, " and ".join(map(quoted, picked(data.counts().terms, pair.columns)))


def _ask_of_pair(data: LessonCorpus) -> str:
    pair, words = _pair(data, 2)
    return (
        f"The columns for {words} (outlined) have a correlation of {rounded(pair.before)} in the "
        "counts, where 1 would mean that they rise and fall together. What will it be when we "
        "keep only two patterns?"
    )


def _draw_rebuild(data: LessonCorpus, choice: str) -> Illustration:
    space, rank, (_, rows, columns) = space_of(data), int(choice), corner_of(data)
    pair, words = _pair(data, rank)
    values = experiments.rebuilt(space, rank, columns.tolist())[rows]
    grid = corner_table(
        f"The same cells, rebuilt from {counted(rank, 'pattern')}",
        space.counts,
        Corner(values, rows, columns),
        digits=0 if np.abs(values).max() >= 20 else 1,
        marked_columns=np.flatnonzero(np.isin(columns, pair.columns)).tolist(),
    )
    caption = (
        f"With {counted(rank, 'pattern')}, the correlation of {words} is {rounded(pair.after)}."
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
        other = data.run(experiments.word_pair, space_of(data), 2, ("human", "minors"))
        paragraphs.append(
            "It does not draw everything together: “human” and “minors”, from different topics, go "
            f"from {rounded(other.before)} to {rounded(other.after)}."
        )
    else:
        paragraphs.append(
            "Of the pairs in this corner, we picked the one whose correlation rises most. Judge "
            "for yourself: too few patterns can also join words that have little in common."
        )
    return Conclusion(band(pair.after, [-0.3, 0.3], ["negative", "zero", "positive"]), paragraphs)


REBUILD_STEP = LessonStep(
    name="rebuild",
    title="Rebuild the table from a few patterns",
    opening="The singular value decomposition, or SVD, writes any table as a sum of simple "
    "patterns. A pattern is a mix of words, with an amount of that mix for each document. Its "
    "strength is called its singular value. Add all the patterns and you have the table back. Add "
    "only the strongest and you have a blurred copy.",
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
    space = space_of(data)
    if points == "terms":
        columns = by_frequency(space.counts)[: experiments.COLUMNS]
        names = picked(space.counts.terms, columns)
        dots = Dots(space.terms.scores_of(columns)[:, :2], names, len(names), ink="green")
        caption = "The commonest terms, on the same axes. A document points the way its words do."
    else:
        dots = labelled_documents(data, plane_view(space, scale="principal").xy)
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
            f"Two numbers a document, in place of {len(terms):,}, keep {percent(share)} of that "
            "total, the table's sum of squares. No other two axes keep more: that is what the SVD "
            "is for.",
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
    question="To measure the table, square every count and add them up. Do the same to its "
    "blurred copy. How much of the total do two axes keep?",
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


def _search(data: LessonCorpus, rank: int | None = 2) -> experiments.Search:
    return data.run(experiments.search, space_of(data), rank)


def _ask_of_query(data: LessonCorpus) -> str:
    found = _search(data)
    return (
        f"We search for {quoted(found.query)}, and {np.sum(~found.shares_a_word):,} of the "
        f"documents have no word of the query. On the map, how many of them will score above "
        f"{_FOUND}?"
    )


def _ranking(data: LessonCorpus, found: experiments.Search) -> Plot:
    rows = experiments.telling_rows(_search(data))
    scores, has = found.cosines[rows], found.shares_a_word[rows]
    texts = [*map(rounded, scores)]
    bars = [
        bars_across(scores, has, texts, ink="blue", name=_HAS),
        bars_across(scores, ~has, texts, ink="orange", name=_LACKS),
    ]
    return Plot(
        "The scores" if len(rows) == len(found.cosines) else "Some best and worst scores",
        [Rule("x", _FOUND, ink="grey"), *bars],
        Axis("Cosine with the query", (min(scores.min(), 0), 1.2)),
        named_ticks([abridged(data.counts().ids[row], 15) for row in rows], downward=True),
    )


def _query_map(data: LessonCorpus, rank: int | None) -> Plot:
    space, found = space_of(data), _search(data)
    xy, ids = experiments.at_true_angles(space, _search(data, rank), rank), space.roster.ids
    is_few, best = len(ids) <= experiments.ROWS, experiments.best_find(space, found).row
    # The first two hues are the bars' blue and orange.
    swatches = [*map(Swatch, (_HAS, _LACKS), HUES["light"], HUES["dark"])]
    kinds = Colouring("", np.where(found.shares_a_word, 0, 1), swatches)
    layers: list[Layer] = [Dots(xy, ids, len(ids) * is_few, kinds)]
    if not is_few:
        name = "the best with none"
        layers.append(Dots(xy[[best]], [ids[best]], look="marked", ink="text", name=name))
    if found.place.any():
        turns = np.arctan2(*found.place[::-1]) + np.arccos(_FOUND) * np.array([0, -1, 1])
        reach = np.quantile(np.linalg.norm(xy, axis=1), 0.99)
        rays = segments(np.zeros(2), reach * paired(np.cos(turns), np.sin(turns)))
        layers.append(Line(rays[0], "arrow", ink="text", name="the query"))
        layers.append(Line(rays[1:], "dashed", ink="grey", name=f"a score of {_FOUND}"))
    return plain_map(
        "The query on the map" if rank == 2 else "Each at its angle to the query", *layers
    )


def _draw_query(data: LessonCorpus, way: str) -> Illustration:
    rank = None if way == "words" else int(way)
    found = _search(data, rank)
    above = found.cosines > _FOUND
    caption = (
        f"Above {_FOUND}: {counted(int(above.sum()), 'document')} of {len(above):,}, including "
        f"{np.sum(above & ~found.shares_a_word):,} with no word of the query."
    )
    charts = [_ranking(data, found), _query_map(data, rank)]
    return Illustration(charts, caption, MapSettings(RAW, "principal", dimensions=rank))


def _best_in_words(data: LessonCorpus) -> str:
    counts, best = data.counts(), experiments.best_find(space_of(data), _search(data))
    text, words = first_words(counts, best.row, 70), listed(best.words, longest=30, quoted=True)
    return (
        f"The best is {quoted(counts.ids[best.row])}, with {rounded(best.cosine)}"
        + (f": “{text}”." if text else ".")
        + (
            f" It leans the query's way because it says {words}."
            if best.cosine > 0 and bool(words)
            else ""
        )
    )


def _conclude_query(data: LessonCorpus) -> Conclusion:
    found = _search(data)
    scores = found.cosines[~found.shares_a_word]
    new = int(np.sum(scores > _FOUND))
    answer = "none" if not new else "some" if new < 0.8 * len(scores) else "all"
    morals = {
        "none": "Two dimensions of raw counts are too few to find a close match here. A real "
        "search keeps a hundred or so, and weights the words.",
        "some": "Words that turn up in the same documents point the same way, so one can stand in "
        "for another. This is latent semantic analysis. It is a guess, and can be wrong.",
        "all": "That is too generous to be useful. Two dimensions of raw counts cannot tell these "
        "documents apart; a real search keeps a hundred or so, and weights the words.",
    }
    told = (
        f"By shared words, {counted(len(scores), 'document')} scored 0. On the map, "
        f"{f'{new:,}' if new else 'none'} of them passed {_FOUND}. {_best_in_words(data)}"
    )
    return Conclusion(answer, [told, morals[answer]])


QUERY_STEP = LessonStep(
    name="query",
    title="Find a document that has none of your words",
    opening="A search is a very short document, called a query. Count its words, and it too is an "
    "arrow on the map. Score each document by the cosine of its angle with that arrow: 1 for the "
    "same direction, 0 for a right angle.",
    question=_ask_of_query,
    guesses={"none": "None of them", "some": "Some of them", "all": "Nearly all"},
    control=Control("Match by", _ways, "2"),
    illustration=_draw_query,
    conclusion=_conclude_query,
)
