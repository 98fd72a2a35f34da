"""The charts and turns of phrase that several lessons use."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from splogcore.figures.charts import (
    Axis,
    Bars,
    Dots,
    Ink,
    Layer,
    Plot,
    ShadedTable,
    named_ticks,
    of_rows,
    paired,
)
from splogcore.figures.colours import Colouring, by_column
from splogcore.latent.fitting import default_preset
from splogcore.latent.space import Space
from splogcore.latent.view import View, flipped, matching_flip, plane_view
from splogcore.lessons.lesson_corpus import DIMENSIONS, LessonCorpus
from splogcore.lessons.tools import Corner
from splogcore.transform.recipe import Recipe
from splogcore.values.arrays import Floats, Indices, Mask
from splogcore.values.counts import Counts
from splogcore.values.wording import shortened

RAW, BALANCED = Recipe.preset("raw"), Recipe.preset("balanced")
_ACROSS, _UP = Axis("Axis 1"), Axis("Axis 2")
_ALL_LABELLED, _SOME_LABELS = 14, 7
_END = 5


def rounded(value: float, digits: int = 2) -> str:
    """A number as it is printed in prose."""
    return f"{round(value, digits) + 0.0:,.{digits}f}".replace("-", "−")


def abridged(name: str, most: int) -> str:
    """A long name keeps its end, which is often all that tells it from the next."""
    return name if len(name) <= most else shortened(name, most - _END) + name[-_END:]


def quoted(name: str) -> str:
    return f"“{abridged(name, 40)}”"


def first_words(counts: Counts, row: int, most: int) -> str:
    """Of a document's text, if it has one."""
    return shortened(" ".join(counts.roster.text_of(row)[:200].split()), most)


def balanced(data: LessonCorpus) -> Space:
    """Under the map's default recipe, which is another for a table that IDF would erase."""
    return data.space(Recipe.preset(default_preset(data.corpus)), DIMENSIONS)


def picked(names: Sequence[str], rows: Indices | Sequence[int]) -> list[str]:
    return [names[row] for row in rows]


def colours(data: LessonCorpus, rows: Indices | slice = slice(None)) -> Colouring | None:
    return of_rows(data.run(_colouring, data.counts(), data.colour), rows)


def _colouring(counts: Counts, name: str) -> Colouring | None:
    column = counts.metadata.get(name)
    return None if column is None or column.isna().all() else by_column(column)


def document_dots(data: LessonCorpus, xy: Floats, rows: Indices | None = None) -> Dots:
    """One dot for each document, or for each of `rows`."""
    ids = data.counts().ids
    if rows is None:
        return Dots(xy, ids, colour_by=colours(data))
    return Dots(xy, picked(ids, rows), colour_by=colours(data, rows))


def labelled_documents(data: LessonCorpus, xy: Floats) -> Dots:
    most = len(xy) if len(xy) <= _ALL_LABELLED else _SOME_LABELS
    return Dots(xy, data.counts().ids, most, colours(data))


def documents_in_order(data: LessonCorpus, heights: Floats) -> Dots:
    return document_dots(data, paired(np.arange(len(heights)) + 1, heights))


def facing(space: Space, like: Space, scale: str = "share") -> View:
    """The map of `space`, mirrored to agree with that of `like`, since an axis has no sign."""
    view = plane_view(space, scale=scale)
    return flipped(view, matching_flip(view, plane_view(like, scale=scale)))


def plain_map(title: str, *layers: Layer) -> Plot:
    return Plot(title, layers, _ACROSS, _UP, "equal")


def share_map(title: str, *layers: Layer, whole: bool = False, width: float = 1.0) -> Plot:
    """With rings for the share shown, and if `whole`, the rim."""
    return Plot(title, layers, _ACROSS, _UP, "disc" if whole else "rings", width)


def segments(starts: Floats, ends: Floats) -> Floats:
    return np.stack(np.broadcast_arrays(starts, ends), axis=1)


def spectrum(values: Floats, kept: int | None = None, width: float = 0.55) -> Plot:
    at = np.arange(len(values), dtype=np.float64)
    if kept is None:
        texts = [rounded(value, 0) if value >= 10 else f"{value:.2g}" for value in values]
        bars = [Bars(at, values, texts=texts)]
    else:
        bars = [Bars(at[:kept], values[:kept]), Bars(at[kept:], values[kept:], ink="grey")]
    x = Axis("Dimension", ticks=named_ticks([f"{n + 1:g}" for n in at]).ticks)
    return Plot("Singular values", bars, x, Axis(span=(0, 1.05 * values[0])), width=width)


def corner_table(
    title: str, counts: Counts, piece: Corner, digits: int, **marks: Any
) -> ShadedTable:
    names = picked(counts.ids, piece.rows), picked(counts.terms, piece.columns)
    return ShadedTable(title, piece.values, *names, digits, **marks)


def bars_across(
    lengths: Floats, drawn: Mask | Indices, texts: Sequence[str] = (), *, ink: Ink, name: str = ""
) -> Bars:
    """Some bars of a list that reads downward, to go with `named_ticks(..., downward=True)`."""
    at = np.arange(len(lengths))[drawn]
    texts = picked(texts, at) if texts else ()
    return Bars(-at.astype(np.float64), lengths[at], across=True, texts=texts, ink=ink, name=name)
