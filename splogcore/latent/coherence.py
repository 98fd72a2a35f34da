"""Whether a theme's words go together in documents that had no part in choosing them."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pandas as pd

from splogcore.latent.naming import excess, is_mostly_filled
from splogcore.values.arrays import Floats, Indices, Mask, Sparse, highest
from splogcore.values.counts import Counts

BAR, FEWEST_TESTED = 3.0, 20  # standard deviations; documents
WORDS, RUN = 10, 8
_MOST_READ = 20_000  # documents
_LEAST_IN_A_HALF = 0.25  # of a theme


class _Half:
    """Some documents, in runs of like length."""

    def __init__(self, presence: Sparse, rows: Indices) -> None:
        self.rows = rows[np.argsort(np.diff(presence.indptr)[rows], kind="stable")]
        self._by_row = presence[self.rows]
        self._by_term = self._by_row.tocsc()

    def telling_words(self, is_member: Mask) -> Indices:
        inside = self._by_row[is_member[self.rows]]
        hits = np.bincount(inside.indices)
        used, hits = np.flatnonzero(hits), hits[hits > 0]
        others = np.diff(self._by_term.indptr)[used] - hits
        strength = excess(
            hits.astype(float), inside.shape[0], others, len(self.rows) - inside.shape[0]
        )
        best = highest(strength.round(9), WORDS)
        return np.asarray(used[best[strength[best] > 0]])

    def surplus(self, words: Indices) -> Floats:
        """Count the pairs of `words` that share a document beyond chance, and give the variance.

        Chance deals each word anew within each run. Two words' overlap is then hypergeometric and
        uncorrelated with any other pair's, so nothing need be shuffled.
        """
        if not len(self.rows):
            return np.zeros(2)
        cells, starts = self._by_term[:, words].toarray() * 1.0, np.arange(0, len(self.rows), RUN)
        held, n = np.add.reduceat(cells, starts), np.diff(starts, append=len(cells))
        variance = _pairs(held * (n[:, None] - held)) / (n**2 * np.maximum(n - 1, 1))
        return np.array([_pairs(cells).sum() - np.sum(_pairs(held) / n), variance.sum()])

    def lead(self, words: Indices, is_member: Mask) -> Floats:
        """Count the members' uses of `words` beyond those of any others, and give the variance."""
        uses, inside = self._by_term[:, words].sum(axis=1), is_member[self.rows]
        if not inside.any():
            return np.zeros(2)
        variance = uses.var() * inside.sum() * (~inside).sum() / max(len(uses) - 1, 1)
        return np.array([np.sum(uses[inside] - uses.mean()), variance])


def coherence(counts: Counts, rows: Indices, groups: Sequence[Indices]) -> list[float]:
    """Score each group of the `rows`, in standard deviations above chance.

    The rows are parted in two, keeping each source whole. Each half chooses the group's words,
    and the other counts how often they meet. A group of very few sources is parted by its rows.
    """
    rows = rows[:_MOST_READ]
    presence = _presence(counts.matrix[rows])
    by_source = pd.factorize(counts.roster.sources[rows])[0] % 2

    @cache
    def halves(keeps_sources: bool) -> list[_Half]:
        sides = by_source if keeps_sources else np.arange(len(rows)) % 2
        return [_Half(presence, np.flatnonzero(sides == side)) for side in (0, 1)]

    scores = []
    for group in groups:
        is_member = np.isin(rows, group, kind="table")
        smaller = np.bincount(by_source[is_member], minlength=2).min()
        first, second = halves(bool(smaller >= _LEAST_IN_A_HALF * is_member.sum()))
        ways = (first, second.telling_words(is_member)), (second, first.telling_words(is_member))
        score = _deviations([half.surplus(words) for half, words in ways])
        if counts.vectors:  # any texts have words that go together, even if vectors mean nothing
            score = min(score, _deviations([half.lead(words, is_member) for half, words in ways]))
        scores.append(score)
    return scores


def _deviations(of_halves: list[Floats]) -> float:
    surplus, variance = np.sum(of_halves, axis=0)
    # A few chance meetings of rare words are lopsided, so the variance is never taken as tiny.
    return float(surplus / np.sqrt(variance + 1))


def _presence(matrix: Sparse) -> Sparse:
    """Mark the cells that occur; or if most do, those above their term's mean rate."""
    is_present = np.ones(matrix.nnz, np.int8)
    if is_mostly_filled(matrix):
        rates = matrix.data / np.repeat(abs(matrix).sum(axis=1), np.diff(matrix.indptr))
        means = np.bincount(matrix.indices, rates) / matrix.shape[0]
        is_present[rates <= means[matrix.indices]] = 0
    presence = type(matrix)((is_present, matrix.indices, matrix.indptr), matrix.shape, copy=True)
    presence.eliminate_zeros()
    return presence


def _pairs(cells: Floats) -> Floats:
    """Sum, for each row, the products of all its pairs of cells."""
    return np.asarray((cells.sum(axis=1) ** 2 - np.sum(cells**2, axis=1)) / 2)
