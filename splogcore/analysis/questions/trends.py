"""What changed from period to period, with intervals that take documents as the unit."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from splogcore.analysis.questions.concordances import uses_of
from splogcore.analysis.questions.contrasts import PER, Contrast, leaning
from splogcore.analysis.questions.periods import Periods, periods_of
from splogcore.analysis.questions.shuffling import (
    SHUFFLES,
    USUAL_CARE,
    Care,
    Grounds,
    Shuffle,
    shuffle_of,
    sources_for,
)
from splogcore.reading.filters import each_value
from splogcore.runtime.memory import BudgetError
from splogcore.transform.matrix import inverse
from splogcore.values.arrays import Floats, Indices, Mask, Sparse
from splogcore.values.counts import Counts
from splogcore.values.messages import SplogError, listed

FEW_SERIES = 4
_OF_A_BURST = 0.25  # with a tenth, bursty words' rates were held under 90% of the time
_FEWEST, _MOST_SERIES, _MOVERS_FOLLOWED = 5, 100, 3


class Trend(NamedTuple):
    periods: Periods
    series: tuple[str, ...]
    is_share: bool  # of the documents; or else a word's rate
    values: Floats  # (3, periods, series): the value, low and high. NaN where there is none
    uses: Sparse  # (rows of the counts, series)
    changes: Mask  # (series,): by more than shuffled periods give
    grounds: Grounds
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
        return self.grounds.verdict(self._finding)

    @property
    def _finding(self) -> str:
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
            f"{_FEWEST} has none. Chance is {SHUFFLES} shuffles of {self.grounds.method}."
        )


def periods_in(counts: Counts, over: str, length: str | float | None = None) -> Periods:
    periods = periods_of(counts.ids, counts.metadata, over, length)
    if len(periods.names) < 2:
        raise SplogError(
            f"Every document falls in one period of {periods.column}, {periods.labels[0]}, so "
            "nothing can change. Choose a shorter period, or another column."
        )
    return periods


def movers(
    counts: Counts, over: str, length: str | float | None = None, care: Care = USUAL_CARE
) -> Contrast:
    """The words that rose and fell most steadily, with their rates in the two halves."""
    periods = periods_in(counts, over, length)
    of, is_known = periods.of, periods.of >= 0
    is_late = of > min(np.median(of[is_known]), of.max() - 1)
    found = leaning(counts, (is_late, is_known & ~is_late), of, care, [periods.column], True)
    return found._replace(notices=periods.notices + found.notices)


def leading_movers(found: Contrast) -> tuple[str, ...]:
    if terms := [term for side in (0, 1) for term in found.leading(side, _MOVERS_FOLLOWED)["term"]]:
        return tuple(terms)
    raise SplogError("No word rises or falls at all. Name the words to follow.")


def with_verdict_of(moved: Contrast, trend: Trend) -> Trend:
    """Judge words that were picked for moving by the bar for the best of all the words."""
    passed = moved.table["beyond_chance"] & moved.table["term"].isin(trend.series)
    changes = np.isin(trend.series, moved.table["term"][passed].tolist())
    return trend._replace(changes=changes, grounds=moved.grounds._replace(one_by_one=""))


def word_trend(
    counts: Counts,
    over: str,
    length: str | float | None,
    terms: Sequence[str],
    care: Care = USUAL_CARE,
) -> Trend:
    periods, terms = periods_in(counts, over, length), _few(list(dict.fromkeys(terms)), "words")
    uses, missing = {}, []
    for term in terms:
        try:
            uses[term] = sparse.csc_array(uses_of(counts, term)[:, None])
        except BudgetError:
            raise
        except SplogError as error:
            missing.append(error)
    if not uses:
        raise missing[0]
    found = _trend(counts, periods, (*uses,), sparse.hstack([*uses.values()]).tocsr(), care)
    return found._replace(notices=(*map(str, missing), *found.notices))


def share_trend(
    counts: Counts,
    over: str,
    length: str | float | None,
    labels: pd.Series,
    care: Care = USUAL_CARE,
) -> Trend:
    """Follow the share of each of the rows' `labels`. A blank is in the total, but is no series."""
    cells = each_value(labels)
    cells = cells[cells != ""]
    names = _few(list(cells.value_counts().index), f"values of {labels.name}")
    places = cells.index, pd.Index(names).get_indexer(cells)
    is_it = sparse.csr_array((np.ones(len(cells)), places), (len(labels), len(names))).minimum(1)
    return _trend(counts, periods_in(counts, over, length), names, is_it, care, str(labels.name))


def _few(names: Sequence[str], what: str) -> tuple[str, ...]:
    if not 0 < len(names) <= _MOST_SERIES:
        raise SplogError(
            f"There are {len(names):,} {what} to follow. Choose from 1 to {_MOST_SERIES} of them."
        )
    return tuple(names)


def _trend(
    counts: Counts,
    periods: Periods,
    series: tuple[str, ...],
    uses: Sparse,
    care: Care,
    shares_of: str = "",
) -> Trend:
    """Follow the rates of words; or given the column that they are `shares_of`, of documents."""
    rows, is_share = np.flatnonzero(periods.of >= 0), bool(shares_of)

    def tried(care: Care) -> tuple[Shuffle, Sparse, Floats, Mask]:
        of, about = periods.of[rows], [periods.column, shares_of]
        sources = sources_for(counts, rows, of, care, about, _FEWEST)
        shuffle = shuffle_of(counts, rows, of, sources, care, "time")
        sums = shuffle.pooling @ uses[rows]
        sizes = shuffle.pooling @ (np.ones(len(rows)) if is_share else counts.totals[rows])
        roots = (sparse.diags_array(1 / sizes) @ sums).sqrt()
        return shuffle, sums, sizes, _changes(roots, shuffle)

    shuffle, sums, sizes, changes = tried(care)
    columns = (sums[:, [n]].toarray()[:, 0] for n in range(len(series)))
    values = np.stack([_estimates(one, sizes, shuffle.labels, is_share) for one in columns], axis=2)
    grounds = shuffle.grounds
    if grounds.together:
        passed = int(tried(care.one_by_one)[3].sum()) or "none"
        said = f"Taken one by one, these very {counts.corpus.noun}s show a change in {passed}."
        grounds = grounds._replace(one_by_one=said)
    notices = periods.notices + grounds.notices
    return Trend(periods, series, is_share, values, uses, changes, grounds, notices)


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
    else:
        # A gamma interval, after Fay and Feuer. This period may just have missed a burst, so its
        # top allows for part of one, at the rate that the word reaches anywhere in the corpus.
        misfits = shifts * total[of] / sizes
        excess = (sizes @ misfits**3) * inverse(sizes @ misfits**2)
        one_use, weight = uses[uses > 0].min(initial=1), np.bincount(of, sizes**2) * inverse(total)
        burst = np.maximum(_OF_A_BURST * excess * weight, one_use) * inverse(total)
        by_luck = one_use * ratio * (1 - ratio).clip(0) * inverse(total)  # even if all are alike
        variance = np.maximum(variance * (t / special.ndtri(0.975)) ** 2, by_luck)
        low = _gamma_point(ratio, variance, 0.025)
        high = _gamma_point(ratio + burst, variance + burst**2, 0.975)
    found = np.array([ratio, low, high]) * (1 if is_share else PER) + 0.0
    return np.where([n > 0, n >= _FEWEST, n >= _FEWEST], found, np.nan)


def _gamma_point(mean: Floats, variance: Floats, share: float) -> Floats:
    from scipy import special

    scale = variance * inverse(mean)
    is_spread = scale > 1e-12 * mean
    point = special.gammaincinv(np.where(is_spread, mean * inverse(scale), 1), share) * scale
    return np.where(is_spread, point, mean)


def _changes(roots: Sparse, shuffle: Shuffle) -> Mask:
    """Mark the series whose means spread more than any series' do when periods are shuffled."""
    # Thin periods join their neighbours: with one document each, all shuffles would spread alike.
    held = np.bincount(shuffle.labels)
    joined = (held.cumsum() - held) // np.clip(len(shuffle.labels) // 3, 1, _FEWEST)
    joined = np.unique(joined, return_inverse=True)[1]
    per_size = inverse(np.bincount(joined, held).astype(float))
    cells, width = roots.tocoo(), roots.shape[1]

    def spread(periods: Indices) -> Floats:
        places = joined[periods][cells.row] * width + cells.col
        sums = np.bincount(places, cells.data, len(per_size) * width).reshape(-1, width)
        return np.asarray(per_size @ sums**2)

    return shuffle.beyond(spread, either_way=False)
