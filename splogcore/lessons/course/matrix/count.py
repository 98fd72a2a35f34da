"""A text becomes a row of numbers."""

import numpy as np

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Grid
from splogcore.lessons.course.common import RAW, picked, quoted
from splogcore.lessons.course.matrix.shared import corner_of
from splogcore.lessons.experiments import matrix
from splogcore.lessons.lesson import (
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
    band,
)
from splogcore.values.wording import percent, shortened

_SETTINGS = MapSettings(RAW, "principal")


def _rows(bench: Bench) -> dict[str, str]:
    return {name: name for name in picked(bench.counts().ids, corner_of(bench).rows)}


def _table(bench: Bench, name: str) -> Figure:
    counts, (values, rows, columns) = bench.counts(), corner_of(bench)
    ids, (documents, terms) = picked(counts.ids, rows), counts.matrix.shape
    texts = [" ".join(counts.corpus.texts[row][:200].split()) for row in counts.rows[rows]]
    at, is_whole = ids.index(name), values.shape == (documents, terms)
    grid = Grid(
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
    return Figure([grid], caption or f"The outlined row is {quoted(name)}.", _SETTINGS, spoiler)


def _strangers(bench: Bench) -> Finding:
    counts = bench.counts()
    share = bench.run(matrix.share_of_strangers, counts)
    zeros = 1 - counts.matrix.nnz / np.prod(counts.matrix.shape)
    among = f" (among {matrix.MOST_COMPARED} documents)" * (len(counts.ids) > matrix.MOST_COMPARED)
    moral = (
        "The dot product of such a pair is 0. The table calls them unrelated, even if they say the "
        "same thing in different words. That is the gap that the next steps close."
        if share > 0
        else "So every pair overlaps here. Short texts are another matter: two of them can say the "
        "same thing in different words, and have a dot product of 0."
    )
    return Finding(
        band(share, [0.1, 0.5], ["few", "some", "most"]),
        [
            f"{percent(share)} of the pairs{among} share no term, and {percent(zeros)} of the "
            "cells are zero.",
            moral,
        ],
    )


STEP = Step(
    name="count",
    title="A text becomes a row of numbers",
    opening="Forget grammar and word order, and just count. Each document becomes a row, "
    "each term a column. A row is a vector, so two documents have an angle between them, "
    "and a small angle means that they use the same words.",
    question="Of all the pairs of documents, how many have no term in common?",
    guesses={"few": "Hardly any", "some": "Some, but under half", "most": "More than half"},
    control=Control("Document", _rows, look="menu"),
    figure=_table,
    finding=_strangers,
)
