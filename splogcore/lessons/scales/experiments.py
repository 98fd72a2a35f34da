"""How counts are distributed, and the scales that tame them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from splogcore.analysis.steps.arithmetic import three_means
from splogcore.lessons.common import EXACT, by_frequency, one_of_each_count, typical_row
from splogcore.lessons.lesson import require
from splogcore.transform.recipe import Recipe
from splogcore.transform.transformed import transform
from splogcore.values.arrays import Floats, Indices
from splogcore.values.counts import Counts

_LEAST_RANKS, _MOST_RANKS = 10, 1_000
_LEAST_POINTS = 20
INVERSES: dict[str, Callable[[Floats], Floats]] = {
    "log": lambda x: np.asarray(2**x - 1),
    "reciprocal": lambda x: x / (1 - x),
}


class Zipf(NamedTuple):
    columns: Indices  # commonest first
    counts: Floats
    slope: float  # of log count on log rank
    fitted: int  # the last rank in that fit


def zipf(counts: Counts, row: int | None = None) -> Zipf:
    """Fit Zipf's line to the corpus or to one document, evenly along the log axis."""
    totals = counts.matrix.sum(axis=0) if row is None else counts.matrix[[row]].toarray()[0]
    order = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]
    require(
        len(order) >= (_LEAST_RANKS if row is None else 2),
        "Zipf's law is about a long list of words, and this has fewer than ten.",
    )
    ranks = np.unique(np.geomspace(1, min(len(order), _MOST_RANKS), 40).round().astype(int))
    slope, _ = np.polyfit(np.log(ranks), np.log(totals[order][ranks - 1]), 1)
    return Zipf(order, totals[order], round(float(slope), 9) + 0.0, int(ranks[-1]))


class Twins(NamedTuple):
    words: list[str]  # a few of a document's
    counts: Floats  # (2, words): in it, and in its twin, which has three times as many of each
    values: Floats  # (2, words)
    told_apart: bool
    recovered: bool  # by a formula, to within rounding


def twins(counts: Counts, distortion: str) -> Twins:
    row = counts.matrix[[typical_row(counts)]]
    pair = sparse.vstack([row, row * 3], format="csr").sorted_indices()
    values = transform(pair, Recipe(distortion=distortion)).matrix.values.reshape(2, -1)
    before = pair.data.reshape(2, -1)
    undo = INVERSES.get(distortion)
    recovered = undo is not None and np.allclose(undo(values), before, rtol=1e-4)
    uses = row.toarray()[0]
    columns = [column for column in one_of_each_count(counts, uses, 7) if uses[column]]
    some = np.searchsorted(pair.indices[: row.nnz], columns)
    words = [counts.terms[column] for column in columns]
    is_apart = bool(np.any(values[0] != values[1]))
    return Twins(words, before[:, some], values[:, some], is_apart, recovered)


class Means(NamedTuple):
    values: Floats
    means: dict[str, float]

    def share_above(self, name: str) -> float:
        return float(np.mean(self.values > self.means[name] * (1 + EXACT)))


def typical_means(counts: Counts) -> Means:
    """Take the three means of a typical document's counts."""
    values = counts.matrix[[typical_row(counts)]].data
    require(np.ptp(values) > 0, "In each of its documents, all the terms occur equally often.")
    return Means(values, three_means(values))


class Evenness(NamedTuple):
    score: float  # from 1/cells, all in one cell, to 1
    x_edges: Floats
    y_edges: Floats


def evenness(xy: Floats) -> Evenness:
    """Lay a grid over the points: the share of its cells that they fill, in effect (2^entropy)."""
    require(len(xy) >= _LEAST_POINTS, "Judging a spread needs twenty or more documents.")
    side = int(np.clip(np.sqrt(len(xy) / 3), 3, 12))
    cells, x_edges, y_edges = np.histogram2d(xy[:, 0], xy[:, 1], side)
    filled = np.exp(special.entr(cells / len(xy)).sum())
    return Evenness(float(filled / side**2), x_edges, y_edges)


class Bursts(NamedTuple):
    """Documents with 0, 1, 2, ... uses of a word; the last holds all the larger counts too."""

    observed: Floats
    poisson: Floats
    katz: Floats
    mean: float
    variance: float

    def misplaced(self, model: Floats) -> float:
        """The share of the documents that a model puts in the wrong bar."""
        return float(np.abs(model - self.observed).sum() / 2 / self.observed.sum())


def bursts(counts: Counts, word: str, bars: int = 12) -> Bursts:
    uses = counts.matrix[:, [counts.terms.index(word)]].toarray()[:, 0]
    documents, df, mean = len(uses), np.count_nonzero(uses), float(uses.mean())
    last = int(min(max(uses.max() + 1, 3), max(bars, min(3 * mean, 60))))
    k = np.arange(last)
    poisson = np.exp(k * np.log(mean) - mean - special.gammaln(k + 1))
    again = 1 - df / uses.sum()  # the chance that a use is followed by another
    katz = np.append(1 - df / documents, df / documents * (1 - again) * again ** k[:-1])
    return Bursts(
        np.bincount(np.minimum(uses, last).astype(int), minlength=last + 1).astype(np.float64),
        documents * np.append(poisson, max(1 - poisson.sum(), 0)),
        documents * np.append(katz, max(1 - katz.sum(), 0)),
        mean,
        float(uses.var()),
    )


def words_to_model(counts: Counts) -> list[str]:
    """The commonest words that most documents lack, then some that are spread more thinly."""
    require(
        not np.any(counts.matrix.data % 1), "These models count whole words, and it has fractions."
    )
    documents, terms = counts.matrix.shape
    df, order = np.bincount(counts.matrix.indices, minlength=terms), by_frequency(counts)
    topical = order[df[order] <= documents / 2][:6]
    middling = order[(df[order] >= documents / 5) & (df[order] <= documents / 2)][::-1][:3]
    return [counts.terms[i] for i in dict.fromkeys([*topical, *middling, *order[:3]])]
