"""How many documents each group has, against another column's values or with a number's mean."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from splogcore.analysis.questions.groupings import Grouping
from splogcore.analysis.questions.shuffling import (
    SHUFFLES,
    Care,
    Grounds,
    Shuffle,
    shuffle_of,
    sources_for,
    summing,
)
from splogcore.transform.matrix import inverse
from splogcore.values.arrays import Floats, Indices, Mask, Sparse
from splogcore.values.counts import Counts
from splogcore.values.messages import SplogError, counted, listed

_FEWEST = 5  # sources, for an interval


class Cross(NamedTuple):
    """Groups down the side, and any `by` across the top, of `total` things called `noun`."""

    rows: Grouping
    by: Grouping | None
    noun: str
    total: int
    sizes: Indices  # (rows,)
    widths: Indices  # (columns,): how many have each value of `by`
    counts: Indices  # (rows, columns)
    expected: Floats
    is_beyond: Mask
    grounds: Grounds

    @property
    def shares(self) -> Floats:
        """Each cell's share of its column."""
        return np.asarray(self.counts / np.maximum(self.widths, 1))

    @property
    def table(self) -> pd.DataFrame:
        names = pd.array(self.rows.values, dtype="str")
        if not self.by:
            shares = self.sizes / self.total
            return pd.DataFrame({"row": names, "documents": self.sizes, "share": shares})
        return pd.DataFrame(
            {
                "row": names.repeat(len(self.by.values)),
                "column": pd.array(self.by.values * len(names), dtype="str"),
                "documents": self.counts.ravel(),
                "share": self.shares.ravel(),
                "expected": self.expected.ravel(),
                "beyond_chance": self.is_beyond.ravel(),
            }
        )

    @property
    def verdict(self) -> str:
        if not self.by:
            name, size = self.rows.values[self.sizes.argmax()], self.sizes.max()
            return f"The largest is “{name}”, with {size:,} of {counted(self.total, self.noun)}."
        if not self.is_beyond.any():
            return self.grounds.verdict("No count is beyond what chance would give.")
        high = int(np.sum(self.is_beyond & (self.counts > self.expected)))
        return self.grounds.verdict(
            f"Counts beyond chance, of {self.counts.size:,}: {high:,} high and "
            f"{self.is_beyond.sum() - high:,} low."
        )

    @property
    def method(self) -> str:
        if not self.by:
            return f"A share is of all the {self.noun}s that have a counted word."
        return (
            f"A share is of the column's {self.noun}s. A count is beyond chance if it stands out "
            f"more than any does in 95% of {SHUFFLES} shuffles of {self.grounds.method}."
        )

    @property
    def notices(self) -> tuple[str, ...]:
        return self.grounds.notices


class Means(NamedTuple):
    rows: Grouping
    column: str
    noun: str
    sizes: Indices
    values: Floats  # (3, rows): the mean, low and high. NaN where there is none
    overall: float
    surplus: Floats  # over what documents of like length would give
    is_beyond: Mask
    grounds: Grounds

    @property
    def table(self) -> pd.DataFrame:
        table = pd.DataFrame({"row": pd.array(self.rows.values, "str"), "documents": self.sizes})
        for name, figures in zip(("mean", "low", "high"), self.values, strict=True):
            table[name] = pd.array(figures, dtype="Float64")
        return table.assign(beyond_chance=self.is_beyond)

    @property
    def verdict(self) -> str:
        finding = f"The mean {self.column} is {mean_text(self.overall)}."
        for way, sign in (("Lower", 1), ("Higher", -1)):
            order = np.argsort(sign * self.values[0], kind="stable")
            is_so = self.is_beyond & (sign * self.surplus < 0)
            if names := [self.rows.values[n] for n in order if is_so[n]]:
                finding += f" {way} than chance gives: {listed(names, 3, 40, True)}."
        if not self.is_beyond.any():
            finding += " No group's differs by more than chance could give."
        return self.grounds.verdict(finding)

    @property
    def method(self) -> str:
        return (
            f"The 95% intervals need {_FEWEST} independent {self.noun}s. A mean is beyond chance "
            f"if it stands out more than any does in 95% of {SHUFFLES} shuffles of "
            f"{self.grounds.method}."
        )

    @property
    def notices(self) -> tuple[str, ...]:
        return self.grounds.notices


def mean_text(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1_000 else f"{value:#.3g}".rstrip(".")


class _Side(NamedTuple):
    """What each counted thing has on one side: its code picks a row of `patterns`."""

    codes: Indices
    patterns: Sparse


class _Tally:
    """The things that are counted: documents, or the answers that were cut into sentences."""

    def __init__(self, counts: Counts, rows: Indices) -> None:
        self.counts, self.rows, roster = counts, rows, counts.roster
        self.noun = "answer" if roster.corpus.has_sentences else roster.corpus.noun
        things = roster.parents[rows] if roster.corpus.has_sentences else roster.ranks[rows]
        _, self.firsts, self.of = np.unique(things, return_index=True, return_inverse=True)

    def side(self, grouping: Grouping) -> _Side:
        held = (summing(self.of, len(self.firsts)) @ grouping.members[self.rows]).minimum(1)
        keys = held @ np.random.default_rng(0).integers(1, 2**40, held.shape[1]).astype(float)
        _, firsts, codes = np.unique(keys, return_index=True, return_inverse=True)
        return _Side(codes, sparse.csr_array(held)[firsts])

    def tested(
        self,
        sides: tuple[_Side, _Side],
        measure: Callable[[Sparse, Sparse, Indices], Floats],
        care: Care,
        about: tuple[str, ...],
    ) -> tuple[Mask, Shuffle]:
        """Shuffle the side that goes with whole sources, if one does; or else the second."""

        def plan(side: _Side) -> Shuffle:
            labels = side.codes[self.of]
            sources = sources_for(self.counts, self.rows, labels, care, about)
            return shuffle_of(self.counts, self.rows, labels, sources, care, "group")

        plans = [plan(side) for side in sides]
        moved = int(len(plans[0].labels) > 0.75 * len(plans[1].labels))
        shuffle = plans[moved]._replace(units=plans[moved].units[self.firsts])
        bands, pair = shuffle.bands[shuffle.units], [s.patterns[s.codes] for s in sides]

        def of_deal(labels: Indices) -> Floats:
            pair[moved] = sides[moved].patterns[labels[shuffle.units]]
            return measure(pair[0], pair[1], bands)

        return shuffle.beyond(of_deal), shuffle

    def judged(
        self,
        sides: tuple[_Side, _Side],
        measure: Callable[[Sparse, Sparse, Indices], Floats],
        care: Care,
        about: tuple[str, ...],
    ) -> tuple[Mask, Shuffle]:
        """Test, and say what holds for these very documents if others were taken as one."""
        is_beyond, shuffle = self.tested(sides, measure, care, about)
        grounds = shuffle.grounds
        if len(shuffle.labels) == len(self.firsts) or not grounds.together:
            return is_beyond, shuffle._replace(grounds=grounds._replace(together=""))
        if self.noun == "answer":  # the sentences of an answer cannot be parted
            is_joined = grounds.together.startswith("each")
            together = grounds.together if is_joined else ""
            return is_beyond, shuffle._replace(grounds=grounds._replace(together=together))
        passed = int(self.tested(sides, measure, care.one_by_one, about)[0].sum())
        said = f"Taken one by one, these very {self.noun}s give {passed or 'none'} that stand out."
        return is_beyond, shuffle._replace(grounds=grounds._replace(one_by_one=said))


def cross_of(counts: Counts, rows: Grouping, by: Grouping | None, care: Care) -> Cross:
    tally, by = _Tally(counts, np.arange(len(counts.ids))), by and by.with_the_rest()
    sides = tally.side(rows), tally.side(by or rows)
    down, across = (side.patterns[side.codes] for side in sides)
    sizes, widths = (one.sum(axis=0).astype(np.intp) for one in (down, across))
    cells = (down.T @ across).toarray().astype(np.intp)
    expected, is_beyond, grounds = cells * 1.0, cells < 0, Grounds()
    if by:
        is_beyond, shuffle = tally.judged(sides, _surprise, care, (rows.name, by.name))
        expected, grounds = _expected(down, across, shuffle.bands[shuffle.units]), shuffle.grounds
    grounds = grounds._replace(notices=_overlap(down, tally.noun) + grounds.notices)
    figures = sizes, widths, cells, expected, is_beyond
    return Cross(rows, by, tally.noun, len(tally.firsts), *figures, grounds)


def _expected(down: Sparse, across: Sparse, bands: Indices) -> Floats:
    """Multiply the margins within each band of length, and add the bands up."""
    by_band = summing(bands, bands.max() + 1)
    shares = (by_band @ across).toarray() / np.bincount(bands)[:, None]
    return np.asarray((by_band @ down).toarray().T @ shares)


def _surprise(down: Sparse, across: Sparse, bands: Indices) -> Floats:
    """Compare counts by their roots, which are not lopsided where few are expected."""
    cells, expected = (down.T @ across).toarray(), _expected(down, across, bands)
    return np.asarray(np.sqrt(cells + 3 / 8) - np.sqrt(expected + 3 / 8))


def _overlap(down: Sparse, noun: str) -> tuple[str, ...]:
    if not (several := int(np.sum(down.sum(axis=1) > 1))):
        return ()
    return (f"Counted in more than one row: {counted(several, noun)}.",)


def means_of(counts: Counts, rows: Grouping, numbers: pd.Series, care: Care) -> Means:
    column = str(numbers.name)
    if not pd.api.types.is_numeric_dtype(numbers) or numbers.nunique() < 2:
        raise SplogError(f"A mean needs numbers that differ, and column {column} has none.")
    values = numbers.to_numpy(np.float64, na_value=np.nan)
    tally = _Tally(counts, np.flatnonzero(~np.isnan(values)))
    values = values[tally.rows][tally.firsts]
    distinct, codes = np.unique(values - values.mean(), return_inverse=True)
    sides = tally.side(rows), _Side(codes, sparse.csr_array(distinct[:, None]))
    is_beyond, shuffle = tally.judged(sides, _excess, care, (rows.name, column))
    down, grounds = sides[0].patterns[sides[0].codes], shuffle.grounds
    notices = _overlap(down, tally.noun) + grounds.notices
    if blank := counts.roster.size - len(values):
        notices += (f"{counted(blank, tally.noun)} left out, with no {column}.",)
    sizes, estimates = down.sum(axis=0).astype(np.intp), _estimates(down, values, shuffle)
    grounds = grounds._replace(notices=notices)
    surplus = _excess(down, sides[1].patterns[codes], shuffle.bands[shuffle.units])
    figures = sizes, estimates, values.mean(), surplus, is_beyond
    return Means(rows, column, tally.noun, *figures, grounds)


def _excess(down: Sparse, values: Sparse, bands: Indices) -> Floats:
    """Give each group's sum, less what those of like length would give."""
    return np.asarray((down.T @ values).toarray() - _expected(down, values, bands))[:, 0]


def _estimates(down: Sparse, values: Floats, shuffle: Shuffle) -> Floats:
    """Give each group's mean, and its interval from leaving out one unit at a time."""
    from scipy import special

    pooled, found = shuffle.pooling @ down, []
    pooled_sums = shuffle.pooling @ down.multiply(values[:, None])
    for group in range(down.shape[1]):
        sizes, sums = (one[:, [group]].toarray()[:, 0] for one in (pooled, pooled_sums))
        count, total = np.count_nonzero(sizes), sizes.sum()
        mean, reach = sums.sum() / total if total else np.nan, np.nan
        if count >= _FEWEST:
            shifts = (sums - mean * sizes) * inverse(total - sizes)
            # One more value from anywhere in the corpus, so that five equal ones prove little.
            variance = shifts @ shifts * (count - 1) / count + values.var() / count**2
            reach = special.stdtrit(count - 1, 0.975) * np.sqrt(variance)
        found.append([mean, mean - reach, mean + reach])
    return np.asarray(np.clip(found, values.min(), values.max()).T)
