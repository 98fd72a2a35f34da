"""The steps on the table: count the words, and rebuild the counts from a few patterns."""

import numpy as np

from splogcore.latent.space import Space
from splogcore.lessons.common import (
    RAW,
    corner_table,
    first_words,
    picked,
    quoted,
    rounded,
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
from splogcore.lessons.tools import Corner, corner
from splogcore.values.wording import counted, percent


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
    notes = [first_words(counts, row, 42) for row in rows] * (max(map(len, ids)) <= 6)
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
    among = f" (among {most} documents)" * (len(counts.ids) > most)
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
