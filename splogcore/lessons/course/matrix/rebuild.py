"""Rebuild the table from a few patterns."""

import numpy as np

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Grid
from splogcore.lessons.course import common
from splogcore.lessons.course.common import RAW, figure, picked, quoted
from splogcore.lessons.course.matrix.shared import corner_of, space_of
from splogcore.lessons.experiments import matrix
from splogcore.lessons.lesson import (
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
    band,
    numbers,
)
from splogcore.values.wording import counted, percent


def _ranks(bench: Bench) -> dict[str, str]:
    return numbers(range(1, space_of(bench).dimensions + 1))


def _every_rank(bench: Bench) -> str:
    return str(space_of(bench).dimensions)


def _pair(bench: Bench, rank: int) -> tuple[matrix.Pair, str]:
    pair = bench.run(matrix.word_pair, space_of(bench), rank)
    return pair, " and ".join(map(quoted, picked(bench.counts().terms, pair.columns)))


def _ask_of_pair(bench: Bench) -> str:
    pair, words = _pair(bench, 2)
    return (
        f"The columns for {words} (outlined) have a correlation of {figure(pair.before)} in the "
        "counts. What will it be when we keep only two patterns?"
    )


def _rebuilt(bench: Bench, choice: str) -> Figure:
    space, rank, (_, rows, columns) = space_of(bench), int(choice), corner_of(bench)
    pair, words = _pair(bench, rank)
    values = matrix.rebuilt(space, rank, columns.tolist())[rows]
    grid = Grid(
        f"The table, rebuilt from {counted(rank, 'pattern')}",
        values,
        picked(space.counts.ids, rows),
        picked(space.counts.terms, columns),
        digits=0 if np.abs(values).max() >= 20 else 1,
        marked_columns=np.flatnonzero(np.isin(columns, pair.columns)).tolist(),
    )
    caption = (
        f"Keeping {rank} holds {percent(space.shares[:rank].sum())} of the table's sum of squares. "
        f"The correlation of {words} is {figure(pair.after)}."
    )
    spectrum = common.spectrum(space.singular_values, rank, 0.35)
    return Figure([grid, spectrum], caption, MapSettings(RAW, "principal", dimensions=rank))


def _correlation(bench: Bench) -> Finding:
    pair, words = _pair(bench, 2)
    meeting = f"meet in {counted(pair.together, 'document')}" if pair.together else "never meet"
    moral = (
        "Two patterns leave no room for each word to go its own way, so words that keep similar "
        "company are made to rise and fall together. Losing detail is how the method generalizes."
        if pair.after > max(pair.before, 0)
        else "Keeping few patterns draws words together only if they keep similar company. In "
        "the two strongest patterns of this corpus, these do not."
    )
    paragraphs = [
        f"{words} {meeting}. Their correlation goes from {figure(pair.before)} to "
        f"{figure(pair.after)}.",
        moral,
    ]
    if matrix.is_deerwester(bench.counts()):
        other = bench.run(matrix.word_pair, space_of(bench), 2, ("human", "minors"))
        paragraphs.append(
            "It does not draw everything together: “human” and “minors”, from different topics, go "
            f"from {figure(other.before)} to {figure(other.after)}."
        )
    return Finding(band(pair.after, [-0.3, 0.3], ["negative", "zero", "positive"]), paragraphs)


STEP = Step(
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
    figure=_rebuilt,
    finding=_correlation,
)
