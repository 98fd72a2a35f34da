"""The arithmetic, charts and turns of phrase that several lessons use."""

from collections.abc import Sequence
from typing import Any, NamedTuple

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
from splogcore.latent.fitting import default_recipe
from splogcore.latent.space import Space
from splogcore.latent.view import View, flipped, matching_flip, plane_view
from splogcore.lessons.lesson import DIMENSIONS, LessonCorpus, require
from splogcore.transform.matrix import Matrix, inverse
from splogcore.transform.recipe import Recipe
from splogcore.transform.transformed import transform
from splogcore.values.arrays import Floats, Indices, Mask, evenly
from splogcore.values.counts import Counts
from splogcore.values.messages import abridged, shortened

# Anything smaller, beside numbers of about 1, is rounding error.
EXACT = 1e-7
RAW, BALANCED = Recipe.preset("raw"), Recipe.preset("balanced")
_ACROSS, _UP = Axis("Axis 1"), Axis("Axis 2")
_ALL_LABELLED, _SOME_LABELS = 14, 7


class Corner(NamedTuple):
    """A piece of the table that is small enough to print."""

    values: Floats
    rows: Indices
    columns: Indices


def by_frequency(counts: Counts) -> Indices:
    """The columns that occur, commonest first."""
    totals = np.asarray(counts.matrix.sum(axis=0))
    return np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]


def typical_row(counts: Counts) -> int:
    """The document of median size, among those whose counts are not all equal if any are."""
    matrix, order = counts.matrix, np.argsort(counts.totals, kind="stable")
    starts = matrix.indptr[:-1]
    varied = np.maximum.reduceat(matrix.data, starts) > np.minimum.reduceat(matrix.data, starts)
    order = order[varied[order]] if varied.any() else order
    return int(order[len(order) // 2])


def one_of_each_count(counts: Counts, uses: Floats, most: int) -> Indices:
    """Pick familiar words for a row's largest count and its few smallest, the largest first."""
    common = by_frequency(counts)
    columns = common[np.unique(uses[common], return_index=True)[1]]
    return np.append(columns[:-1][: most - 1], columns[-1])[::-1]


def corner(counts: Counts, rows: int, columns: int) -> Corner:
    """Pick evenly spaced documents and their commonest terms, both in the table's order."""
    some = evenly(counts.matrix.shape[0], rows)
    totals = counts.matrix[some].sum(axis=0)
    common = np.sort(np.argsort(-totals, kind="stable")[:columns])
    return Corner(counts.matrix[some][:, common].toarray(), some, common)


def prepared(counts: Counts, recipe: Recipe) -> Matrix:
    return transform(counts.matrix, recipe).matrix


def cosines(matrix: Matrix, rows: Indices) -> Floats:
    """Give the cosines between these few rows, over all the columns."""
    cells, left, right = matrix.cells[rows], matrix.left[rows], matrix.right
    cross = (cells @ right) @ left.T
    dots = (cells @ cells.T).toarray() + cross + cross.T + left @ (right.T @ right) @ left.T
    scale = inverse(Matrix(cells, left, right).row_lengths())
    return np.asarray(np.clip(dots * np.outer(scale, scale), -1, 1))


def relative_means(matrix: Matrix) -> Floats:
    """Each row's mean over its root mean square: 0 if it is demeaned, 1 if it is all mean."""
    means = matrix.row_means() * np.sqrt(matrix.shape[1]) * inverse(matrix.row_lengths())
    return np.where(np.abs(means) < EXACT, 0.0, means)


def distances(points: Floats, metric: str = "euclidean") -> Floats:
    from scipy.spatial.distance import cdist

    return np.asarray(cdist(points, points, metric))


def some_rows(space: Space, most: int = 300) -> Indices:
    """Pick evenly spaced rows, among the documents that have a direction."""
    placed = np.flatnonzero(space.documents.retained_lengths > 0)
    require(len(placed) >= 3, "Fewer than three of its documents keep a direction.")
    return placed[evenly(len(placed), most)]


def rounded(value: float, digits: int = 2) -> str:
    """A number as it is printed in prose."""
    return f"{round(value, digits) + 0.0:,.{digits}f}".replace("-", "−")


def quoted(name: str) -> str:
    return f"“{abridged(name, 40)}”"


def first_words(counts: Counts, row: int, most: int) -> str:
    """Give the opening of a document's text, if it has one."""
    return shortened(" ".join(counts.roster.text_of(row)[:200].split()), most)


def balanced(data: LessonCorpus) -> Space:
    """Fit under the map's default recipe, which is another for a table that IDF would erase."""
    return data.space(default_recipe(data.corpus), DIMENSIONS)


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


def as_on_the_map(data: LessonCorpus, space: Space, scale: str = "share") -> View:
    """The map of `space`, mirrored to agree with the picture that the Map page opens on."""
    opening = plane_view(
        data.space(default_recipe(data.corpus)), flip=data.study.source.opening.flip
    )
    view = plane_view(space, scale=scale)
    return flipped(view, matching_flip(view, opening))


def plain_map(title: str, *layers: Layer) -> Plot:
    return Plot(title, layers, _ACROSS, _UP, "equal")


def share_map(title: str, *layers: Layer, whole: bool = False, width: float = 1.0) -> Plot:
    """Describe a map with rings for the share shown, and the rim if it is `whole`."""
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
    """Describe some bars of a list that reads downward, as `named_ticks(downward=True)` does."""
    at = np.arange(len(lengths))[drawn]
    texts = picked(texts, at) if texts else ()
    return Bars(-at.astype(np.float64), lengths[at], across=True, texts=texts, ink=ink, name=name)
