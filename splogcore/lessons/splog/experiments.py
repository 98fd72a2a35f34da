"""The sparsity-preserving log, what it keeps and what it costs."""

from typing import NamedTuple

import numpy as np

from splogcore.lessons.lesson_corpus import require
from splogcore.lessons.tools import one_of_each_count, prepared, relative_means
from splogcore.transform.matrix import without_dust
from splogcore.transform.recipe import Recipe
from splogcore.transform.transformed import transform
from splogcore.values.arrays import Floats, Indices, evenly
from splogcore.values.counts import Counts
from splogcore.values.errors import StepError

SPLOG = Recipe.preset("splog")


class Bits(NamedTuple):
    columns: Indices
    counts: Floats
    bits: Floats
    geometric_mean: float


def bits(counts: Counts, row: int) -> Bits:
    """One document's occurring terms under splog, commonest first."""
    cells = counts.matrix[[row]]
    require(np.ptp(cells.data) > 0, "In each of its documents, all the terms occur equally often.")
    values = transform(cells, SPLOG).matrix.values
    order = np.argsort(-cells.data, kind="stable")
    mean = float(np.exp(np.log(cells.data).mean()))
    return Bits(cells.indices[order], cells.data[order], values[order], mean)


class Filling(NamedTuple):
    cells: int  # that are not zero
    patch: Floats
    documents_centred: bool
    terms_centred: bool


def filling(counts: Counts, recipe: Recipe) -> Filling:
    """For a recipe that demeans terms or nothing."""
    matrix = prepared(counts, recipe)
    documents, terms = matrix.shape
    means = matrix.right[:, 0] if matrix.right.size else np.zeros(terms)
    occurring = without_dust(matrix.values - means[matrix.cell_columns], np.abs(matrix.values))
    absent = documents - np.bincount(matrix.cell_columns, minlength=terms)
    cells = int(np.count_nonzero(occurring) + absent[means != 0].sum())
    patch = matrix.dense(evenly(documents, 24))[:, evenly(terms, 48)]
    return Filling(
        cells, patch, not relative_means(matrix).any(), not relative_means(matrix.T).any()
    )


class Signs(NamedTuple):
    below: float  # the share of occurring cells
    heights: Floats  # a histogram of them, in shares
    edges: Floats


def signs(counts: Counts, distortion: str) -> Signs:
    values = prepared(counts, Recipe(size="l1", distortion=distortion)).values
    edges = np.arange(np.floor(values.min()), np.ceil(values.max()) + 0.5, 0.25)
    return Signs(float(np.mean(values < 0)), np.histogram(values, edges)[0] / len(values), edges)


class Ladder(NamedTuple):
    words: list[str]  # from the most used down, and last one that is absent, if any is
    uses: Floats
    values: Floats


def ladder(counts: Counts, row: int, distortion: str) -> Ladder:
    uses = counts.matrix[[row]].toarray()[0]
    values = prepared(counts, Recipe(size="l1", distortion=distortion)).dense(np.array([row]))[0]
    columns = one_of_each_count(counts, uses, 6)
    return Ladder([counts.terms[column] for column in columns], uses[columns], values[columns])


def vanished(counts: Counts) -> Indices:
    """The documents that splog turns to zeros."""
    try:
        return np.flatnonzero(prepared(counts, SPLOG).row_lengths() == 0)
    except StepError:
        return np.arange(counts.matrix.shape[0])
