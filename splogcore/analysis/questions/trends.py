"""What changed from period to period, with intervals that take documents as the unit."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from splogcore.analysis.questions.concordances import uses_of
from splogcore.analysis.questions.contrasts import PER, Contrast, leaning
from splogcore.analysis.questions.periods import Periods, periods_of
from splogcore.analysis.questions.units import SHUFFLES, bar_of, shuffled, sources_of, units_of
from splogcore.reading.filters import each_value
from splogcore.runtime.progress import report
from splogcore.transform.matrix import inverse
from splogcore.values.arrays import Floats, Indices, Mask, Sparse
from splogcore.values.counts import Counts
from splogcore.values.messages import SplogError, listed

FEW_SERIES = 4
_FEWEST, _MOST_SERIES, _MOVERS_FOLLOWED = 5, 100, 3


class Trend(NamedTuple):
    periods: Periods
    series: tuple[str, ...]
    is_share: bool  # of the documents; or else a word's rate
    values: Floats  # (3, periods, series): the value, low and high. NaN where there is none
    uses: Sparse  # (rows of the counts, series)
    changes: Mask  # (series,): by more than shuffled periods give
    notices: tuple[str, ...]

    @property
    def table(self) -> pd.DataFrame:
        names, sizes, width = self.periods.names, self.periods.sizes, len(self.series)
        keys = {
            "period": pd.array(np.repeat(names, width), dtype="str"),
            "series": pd.array(self.series * len(names), dtype="str"),
            "documents": np.repeat(sizes, width),
        }
        figures = zip(("value", "low", "high"), self.values, strict=True)
        return pd.DataFrame(keys | {n: pd.array(v.ravel(), dtype="Float64") for n, v in figures})

    @property
    def measure(self) -> str:
        return "Share of documents" if self.is_share else f"Uses per {PER:,} counted words"

    @property
    def verdict(self) -> str:
        names, passed = np.array(self.series, object), int(self.changes.sum())
        if len(names) > FEW_SERIES:
            some = {0: "None", len(names): "All"}.get(passed, str(passed))
            return f"{some} of these {len(names)} changed by more than chance gives."
        real, rest = (listed(list(names[m]), 6, 30, True) for m in (self.changes, ~self.changes))
        return " ".join(
            ([f"More change than chance gives: {real}."] if real else [])
            + ([f"No more change than chance could give: {rest}."] if rest else [])
        )

    @property
    def method(self) -> str:
        return (
            "The 95% intervals take documents, not words, as the unit; a period with fewer than "
            f"{_FEWEST} has none. Chance is what {SHUFFLES} shuffles of the documents among the "
            "periods give."
        )


def periods_in(counts: Counts, over: str, length: str | float | None = None) -> Periods:
    periods = periods_of(counts.ids, counts.metadata, over, length)
    if len(periods.names) < 2:
        raise SplogError(
            f"Every document falls in one period of {periods.column}, {periods.labels[0]}, so "
            "nothing can change. Choose a shorter period, or another column."
        )
    return periods


def movers(counts: Counts, over: str, length: str | float | None = None) -> Contrast:
    """The words that rose and fell most steadily, with their rates in the two halves."""
    periods = periods_in(counts, over, length)
    of, is_known = periods.of, periods.of >= 0
    is_late = of > min(np.median(of[is_known]), of.max() - 1)
    halves, sources = (is_late, is_known & ~is_late), sources_of(counts.ids, counts.metadata)
    found = leaning(counts, *halves, of.astype(float), ("late", "early"), sources)
    return found._replace(notices=periods.notices + found.notices)


def leading_movers(found: Contrast) -> tuple[str, ...]:
    if terms := [term for side in (0, 1) for term in found.leading(side, _MOVERS_FOLLOWED)["term"]]:
        return tuple(terms)
    raise SplogError("No word rises or falls at all. Name the words to follow.")


def judged_as(moved: Contrast, trend: Trend) -> Trend:
    """Judge words that were picked for moving by the bar for the best of all the words."""
    passed = moved.table["beyond_chance"] & moved.table["term"].isin(trend.series)
    return trend._replace(changes=np.isin(trend.series, moved.table["term"][passed].tolist()))


def word_trend(
    counts: Counts, over: str, length: str | float | None, terms: Sequence[str]
) -> Trend:
    periods, terms = periods_in(counts, over, length), _few(list(dict.fromkeys(terms)), "words")
    uses = sparse.hstack([sparse.csc_array(uses_of(counts, term)[:, None]) for term in terms])
    return _trend(counts, periods, terms, uses.tocsr(), is_share=False)


def share_trend(counts: Counts, over: str, length: str | float | None, labels: pd.Series) -> Trend:
    """Follow the share of each of the rows' `labels`. A blank is in the total, but is no series."""
    cells = each_value(labels)
    cells = cells[cells != ""]
    names = _few(list(cells.value_counts().index), f"values of {labels.name}")
    places = cells.index, pd.Index(names).get_indexer(cells)
    is_it = sparse.csr_array((np.ones(len(cells)), places), (len(labels), len(names))).minimum(1)
    return _trend(counts, periods_in(counts, over, length), names, is_it, is_share=True)


def _few(names: Sequence[str], what: str) -> tuple[str, ...]:
    if not 0 < len(names) <= _MOST_SERIES:
        raise SplogError(
            f"There are {len(names):,} {what} to follow. Choose from 1 to {_MOST_SERIES} of them."
        )
    return tuple(names)


def _trend(
    counts: Counts, periods: Periods, series: tuple[str, ...], uses: Sparse, is_share: bool
) -> Trend:
    rows = np.flatnonzero(periods.of >= 0)
    units = units_of(sources_of(counts.ids, counts.metadata)[rows], periods.of[rows])
    of, by_unit = np.zeros(units.max() + 1, np.intp), _summing(units, units.max() + 1)
    of[units] = periods.of[rows]
    sums = by_unit @ uses[rows]
    sizes = by_unit @ (np.ones(len(rows)) if is_share else counts.totals[rows])
    values = np.stack(
        [_estimates(sums[:, [n]].toarray()[:, 0], sizes, of, is_share) for n in range(len(series))],
        axis=2,
    )
    notices = periods.notices
    if len(of) < len(rows):
        notices += ("Passages of one document are alike, so together they count as one.",)
    rates = sparse.diags_array(1 / sizes) @ sums
    return Trend(periods, series, is_share, values, uses, _changes(rates.sqrt(), of), notices)


def _summing(groups: Indices, count: int) -> Sparse:
    layout = np.ones(len(groups)), groups, np.arange(len(groups) + 1)
    return sparse.csc_array(layout, shape=(count, len(groups)))


def _estimates(uses: Floats, sizes: Floats, of: Indices, is_share: bool) -> Floats:
    """A ratio of sums in each period, and its interval from leaving out one unit at a time."""
    from scipy import special  # slow to import, and the first map does without

    n, total = np.bincount(of).astype(float), np.bincount(of, sizes).astype(float)
    ratio = np.bincount(of, uses) * inverse(total)
    shifts = (uses - ratio[of] * sizes) * inverse(total[of] - sizes)
    variance = np.bincount(of, shifts**2) * (n - 1) * inverse(n)
    t = special.stdtrit(np.maximum(n, _FEWEST) - 1, 0.975)
    if is_share:  # Wilson's interval, for as many independent documents as these are worth
        worth = ratio * (1 - ratio) * inverse(variance) * n / np.maximum(n - 1, 1)
        worth = np.where(worth > 0, np.minimum(worth, total), n)
        q = np.where(total > n, t, special.ndtri(0.975)) ** 2 * inverse(worth)
        reach = np.sqrt(q * ratio * (1 - ratio) + q**2 / 4)
        low, high = (((ratio + q / 2 + sign * reach) / (1 + q)).round(12) for sign in (-1, 1))
    else:  # on a log scale, since words come in bursts
        factor = np.exp(np.minimum(t * np.sqrt(variance) * inverse(ratio), 50))
        low, high = ratio / factor, np.where(ratio > 0, ratio * factor, t**2 * inverse(total))
    found = np.array([ratio, low, high]) * (1 if is_share else PER) + 0.0
    return np.where([n > 0, n >= _FEWEST, n >= _FEWEST], found, np.nan)


def _changes(roots: Sparse, of: Indices) -> Mask:
    """Mark the series whose means spread more than any series' do when periods are shuffled."""
    # Thin periods join their neighbours: with one document each, all shuffles would spread alike.
    held = np.bincount(of)
    of = ((held.cumsum() - held) // np.clip(len(of) // 3, 1, _FEWEST))[of]
    of = np.unique(of, return_inverse=True)[1]
    per_size, spreads = inverse(np.bincount(of).astype(float)), list[Floats]()
    cells, width = roots.tocoo(), roots.shape[1]
    for periods in (of, *shuffled(of, np.arange(len(of)))):
        report("Shuffling the documents", len(spreads) / SHUFFLES)
        places = periods[cells.row] * width + cells.col
        sums = np.bincount(places, cells.data, len(per_size) * width).reshape(-1, width)
        spreads.append(per_size @ sums**2)
    sizes, mean, deviation = np.array(spreads), np.mean(spreads, axis=0), np.std(spreads, axis=0)
    scores = (sizes - mean) * inverse(deviation * (deviation > 1e-9 * mean))
    return np.asarray(scores[0] > bar_of(scores[1:].max(axis=1)))
