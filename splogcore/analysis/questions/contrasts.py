"""The words on which two groups differ, tried against shuffled labels."""

from collections.abc import Collection
from itertools import islice
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from splogcore.analysis.questions.shuffling import (
    SHUFFLES,
    USUAL_CARE,
    Care,
    Grounds,
    Shuffle,
    bar_of,
    length_bands,
    shuffle_of,
    sources_for,
    summing,
)
from splogcore.transform.matrix import inverse
from splogcore.values.arrays import Floats, Indices, Mask, Sparse
from splogcore.values.counts import Counts
from splogcore.values.messages import SplogError, counted, listed

PER = 10_000  # counted words
_SHUFFLES_AT_ONCE, _TELLING_WORDS, _TYPICAL = 20, 20, 5
FEWEST_POOLED = 5  # sources on a side


class Contrast(NamedTuple):
    table: pd.DataFrame  # term, z, then rate and documents for each side, then beyond_chance
    bar: float
    sides: tuple[Mask, Mask]
    typical: tuple[Indices, Indices]  # rows of the counts, the most typical of each side first
    grounds: Grounds
    notices: tuple[str, ...]

    @property
    def sizes(self) -> list[int]:
        return [int(side.sum()) for side in self.sides]

    def leading(self, side: int, most: int) -> pd.DataFrame:
        """The strongest words of side 0 or 1."""
        table = self.table.iloc[::-1] if side else self.table
        return table[table["z"] * (-1) ** side > 0].head(most)

    @property
    def verdict(self) -> str:
        if not (passed := int(self.table["beyond_chance"].sum())):
            return self.grounds.verdict("No word differs by more than chance could give.")
        differ = "differs" if passed == 1 else "differ"
        return self.grounds.verdict(
            f"{counted(passed, 'word')} {differ} by more than chance gives."
        )

    @property
    def method(self) -> str:
        return (
            f"In 95% of {SHUFFLES} shuffles of {self.grounds.method}, the strongest of all "
            f"{counted(len(self.table), 'word')} stayed under a z of {self.bar:.1f}. "
            f"Rates are uses per {PER:,} counted words."
        )


def contrast_of(
    counts: Counts, a: Mask, b: Mask, care: Care = USUAL_CARE, chosen_by: Collection[str] = ()
) -> Contrast:
    """Contrast the rows `a` with the rows `b`, which were chosen by the columns `chosen_by`."""
    noun = counts.corpus.noun
    if both := [counts.ids[row] for row in np.flatnonzero(a & b).tolist()]:
        raise SplogError(
            f"The groups overlap: {counted(len(both), noun)} would be on both sides "
            f"({listed(both)}). Narrow one of them, or set A against the rest."
        )
    for name, size in (("A", a.sum()), ("B", b.sum())):
        if size < 2:
            raise SplogError(
                f"Group {name} has {'only one' if size else 'no'} {noun} with counted words. "
                f"A difference can be told from chance only with several {noun}s on each side."
            )
    return leaning(counts, (a, b), a.astype(np.intp), care, chosen_by)


def leaning(
    counts: Counts,
    sides: tuple[Mask, Mask],
    labels: Indices,
    care: Care,
    about: Collection[str],
    is_time: bool = False,
) -> Contrast:
    """Score each word by how its rooted rate goes with `labels`: 1 and 0, or the periods."""
    rows, noun = np.flatnonzero(sides[0] | sides[1]), counts.corpus.noun

    def tried(care: Care) -> tuple[Floats, float, Grounds]:
        least, what = (FEWEST_POOLED, "time") if is_time else (1, "group")
        sources = sources_for(counts, rows, labels[rows], care, about, least)
        shuffle = shuffle_of(counts, rows, labels[rows], sources, care, what)
        smaller = min(len(np.unique(shuffle.units[side[rows]])) for side in sides)
        found = _z_and_bar(counts.matrix[rows], counts.totals[rows], shuffle, smaller, care)
        return *found, shuffle.grounds

    z, bar, grounds = tried(care)
    if grounds.together:
        alone, its_bar, _ = tried(care.one_by_one)
        words = counted(passed, "word") if (passed := int(np.sum(abs(alone) > its_bar))) else "none"
        said = f"Taken one by one, these very {noun}s differ in {words}."
        grounds = grounds._replace(one_by_one=said)
    table, order = _table(counts, sides, z, bar, ("late", "early") if is_time else ("a", "b"))
    return Contrast(table, bar, sides, _typical(counts, sides, z, order), grounds, grounds.notices)


def _table(
    counts: Counts, sides: tuple[Mask, Mask], z: Floats, bar: float, names: tuple[str, str]
) -> tuple[pd.DataFrame, Indices]:
    """Tabulate the terms that either side uses by falling z, and give their columns."""
    rates, spreads = {}, {}
    for name, side in zip(names, sides, strict=True):
        cells = counts.matrix[side]
        rates[f"rate_{name}"] = PER * cells.sum(axis=0) / cells.sum()
        spreads[f"documents_{name}"] = np.bincount(cells.indices, minlength=len(z))
    first, second = rates.values()
    order = np.lexsort(((second - first).round(6), -z.round(9)))
    order = order[(first + second)[order] > 0]
    columns = {"term": pd.array(counts.terms, dtype="str"), "z": z, **rates, **spreads}
    table = pd.DataFrame(columns | {"beyond_chance": np.abs(z) > bar})
    return table.iloc[order].reset_index(drop=True), order


def _typical(
    counts: Counts, sides: tuple[Mask, Mask], z: Floats, order: Indices
) -> tuple[Indices, Indices]:
    telling = np.union1d(order[:_TELLING_WORDS], order[-_TELLING_WORDS:])
    leanings = _roots(counts.matrix[:, telling], counts.totals) @ z[telling]
    ranked = np.argsort(-leanings, kind="stable")

    def first_of(rows: Indices) -> Indices:
        """Take the first few, but only one of a family of copies or of texts that are equal."""
        rows = rows[np.sort(np.unique(counts.roster.families[rows], return_index=True)[1])]
        texts = pd.Series([counts.roster.text_of(row) for row in rows.tolist()], dtype=object)
        return np.asarray(rows[~texts.duplicated() | (texts == "")][:_TYPICAL])

    return first_of(ranked[sides[0][ranked]]), first_of(ranked[sides[1][ranked]][::-1])


def concentration(
    counts: Counts, uses: Floats, inside: Mask, rest: Mask, about: Collection[str]
) -> str:
    """Say whether a group uses one word more or less than the rest, by more than chance gives."""
    if min(inside.sum(), rest.sum()) < 2:
        return ""
    rows = np.flatnonzero(inside | rest)
    labels = inside[rows].astype(np.intp)
    sources = sources_for(counts, rows, labels, USUAL_CARE, about)
    shuffle = shuffle_of(counts, rows, labels, sources, USUAL_CARE, "group")
    cells, smaller = sparse.csr_array(uses[rows, None]), np.bincount(shuffle.labels).min()
    [z], bar = _z_and_bar(cells, counts.totals[rows], shuffle, smaller, USUAL_CARE)
    here, there = (PER * uses[side].sum() / counts.totals[side].sum() for side in (inside, rest))
    return shuffle.grounds.verdict(
        f"That is {here:,.1f} per {PER:,} counted words, against {there:,.1f} in the rest: for one "
        "word chosen beforehand, "
        + ("more of a gap than chance gives." if abs(z) > bar else "a gap that chance could give.")
    )


def _roots(cells: Sparse, totals: Floats) -> Sparse:
    roots = np.sqrt(cells.data / np.repeat(totals, np.diff(cells.indptr)))
    return sparse.csr_array((roots, cells.indices, cells.indptr), cells.shape)


def _z_and_bar(
    cells: Sparse, totals: Floats, shuffle: Shuffle, smaller_side: int, care: Care
) -> tuple[Floats, float]:
    """Score the sources, each pooled into one text. Very few would all rank alike, word for word.

    So then the documents are scored, though the sources are still what is shuffled.
    """
    if smaller_side >= FEWEST_POOLED or len(shuffle.labels) == len(totals):
        cells, totals = shuffle.pooling @ cells, shuffle.pooling @ totals
        scorer, of = _Scorer(_roots(cells, totals), shuffle.bands), np.arange(len(totals))
    else:
        bands = np.zeros(len(totals), np.intp) if care.any_length else length_bands(totals)
        scorer, of = _Scorer(_roots(cells, totals), bands), shuffle.units
    deals, largest = shuffle.deals(), list[float]()
    while some := list(islice(deals, _SHUFFLES_AT_ONCE)):
        largest.extend(scorer.largest(np.column_stack(some)[of]))
    return _unskewed(*scorer.z_and_skew(shuffle.labels[of, None]))[:, 0], bar_of(largest)


class _Scorer:
    """Gives each term's z within bands of length, and its skew. See docs/method.md."""

    def __init__(self, roots: Sparse, bands: Indices) -> None:
        self._roots, self._bands, self._sum = roots, bands, summing(bands, bands.max() + 1)
        self._sizes = n = np.bincount(bands)
        means = [sparse.diags_array(1 / n) @ (self._sum @ roots.power(k)) for k in (1, 2, 3)]
        spread = means[1] - means[0].power(2)
        spread = spread.multiply(spread > 1e-12 * means[1])
        self._variances = (sparse.diags_array(n / np.maximum(n - 1, 1)) @ spread).T.tocsr()
        self._thirds = (means[2] - 3 * means[0] * means[1] + 2 * means[0].power(3)).T.tocsr()

    def z_and_skew(self, labels: Indices) -> tuple[Floats, Floats]:
        """Score each column of `labels`, into a column of z and one of skews."""
        y = labels - (self._sum @ labels / self._sizes[:, None])[self._bands]
        squares, cubes = self._sum @ (y * y), self._sum @ (y * y * y)
        if np.allclose(squares, squares[:, :1]) and np.allclose(cubes, cubes[:, :1]):
            squares, cubes = squares[:, :1], cubes[:, :1]  # as when labels stay in their bands
        per_spread = inverse(np.sqrt(self._variances @ squares))
        z = self._roots.T @ y * per_spread
        return z, np.broadcast_to(self._thirds @ cubes * per_spread**3, z.shape)

    def largest(self, labels: Indices) -> Floats:
        """Give each column's largest corrected |z|. No z grows, so most need no correcting."""
        (z, skew), columns = self.z_and_skew(labels), np.arange(labels.shape[1])
        sizes = np.abs(z)
        first = sizes.argmax(axis=0), columns
        largest = np.abs(_unskewed(z[first], skew[first]))
        rivals = np.nonzero(sizes > largest)
        np.maximum.at(largest, rivals[1], np.abs(_unskewed(z[rivals], skew[rivals])))
        return largest


def _unskewed(z: Floats, skew: Floats) -> Floats:
    root = np.cbrt(1 + np.maximum(skew * z, 0) / 2)
    return np.asarray(3 * z / (root**2 + root + 1) + 0.0)  # (6/g)(root − 1), even as g goes to 0
