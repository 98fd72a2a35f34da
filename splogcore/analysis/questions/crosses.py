"""How many documents each group has, against another column's values or with a number's mean."""

from collections.abc import Callable
from dataclasses import replace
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
from splogcore.reading.tables.numbers import numbers_in
from splogcore.transform.matrix import inverse
from splogcore.values.arrays import Floats, Indices, Mask, Sparse
from splogcore.values.corpus import NO_TEXT
from splogcore.values.counts import Counts
from splogcore.values.frames import as_text
from splogcore.values.messages import SplogError, counted, listed
from splogcore.values.roster import Roster

_FEWEST = 5  # sources, for an interval


class Cross(NamedTuple):
    """Groups down the side, and any `by` across the top, of `total` things called `noun`."""

    rows: Grouping
    by: Grouping | None
    noun: str
    total: int
    ids: tuple[str, ...]  # of the groupings' rows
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
            return f"A share is of all {counted(self.total, self.noun)}."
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
    ids: tuple[str, ...]
    sizes: Indices
    values: Floats  # (3, rows): the mean, low and high. NaN where there is none
    overall: float
    surplus: Floats  # over what documents of like length would give
    is_beyond: Mask
    grounds: Grounds

    @property
    def expected(self) -> Floats | None:
        """What texts as long as each group's have on average, if length was allowed for."""
        means = self.values[0] - self.surplus * inverse(self.sizes.astype(float))
        return None if np.allclose(means[self.sizes > 0], self.overall) else np.asarray(means)

    @property
    def table(self) -> pd.DataFrame:
        table = pd.DataFrame({"row": pd.array(self.rows.values, "str"), "documents": self.sizes})
        for name, figures in zip(("mean", "low", "high"), self.values, strict=True):
            table[name] = pd.array(figures, dtype="Float64")
        return table.assign(beyond_chance=self.is_beyond)

    @property
    def verdict(self) -> str:
        finding = f"The {self.noun}s' mean {self.column} is {mean_text(self.overall)}."
        against = "chance gives" if self.expected is None else "chance gives at their length"
        for way, sign in (("Lower", 1), ("Higher", -1)):
            order = np.argsort(sign * self.values[0], kind="stable")
            is_so = self.is_beyond & (sign * self.surplus < 0)
            if names := [self.rows.values[n] for n in order if is_so[n]]:
                finding += f" {way} than {against}: {listed(names, 3, 40, True)}."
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
    """The things that are counted: documents or passages, or the whole texts that were cut.

    Whole texts are counted if they were cut into sentences, or if no group parts their passages.
    """

    def __init__(self, counts: Counts, rows: Indices, *groups: Sparse) -> None:
        self.counts, self.rows, roster = counts, rows, counts.roster
        self.is_whole, self.noun = roster.corpus.has_sentences, roster.corpus.noun
        if self.is_whole:
            self.noun = "answer"
        elif roster.corpus.split:
            _, firsts, of = np.unique(roster.parents, return_index=True, return_inverse=True)
            self.is_whole = not any((one != one[firsts[of]]).nnz for one in groups)
            self.noun = "whole text" if self.is_whole else "passage"
        things = roster.parents[rows] if self.is_whole else roster.ranks[rows]
        _, self.firsts, self.of = np.unique(things, return_index=True, return_inverse=True)

    def size_of(self, roster: Roster) -> int:
        return len(np.unique(roster.parents)) if self.is_whole else len(roster.rows)

    def remarks(self, down: Sparse) -> tuple[str, ...]:
        """Say what is counted twice, and what not at all."""
        roster = self.counts.roster
        wordless = self.size_of(roster.whole()) - self.size_of(roster)
        blank = sum(reason == NO_TEXT for _, reason in roster.corpus.receipt.set_aside)
        numbers = {
            "Counted in more than one row: {}.": (np.sum(down.sum(axis=1) > 1), self.noun),
            "In none of these groups: {}.": (np.sum(down.sum(axis=1) == 0), self.noun),
            "{} left out, with no counted word.": (wordless, self.noun),
            "{} of the input left out, with no text.": (blank, "row"),
        }
        return tuple(line.format(counted(n, noun)) for line, (n, noun) in numbers.items() if n)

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
        if self.is_whole:  # the pieces of one text cannot be parted
            is_joined = grounds.together.startswith("each")
            together = grounds.together if is_joined else ""
            return is_beyond, shuffle._replace(grounds=grounds._replace(together=together))
        passed = int(self.tested(sides, measure, care.one_by_one, about)[0].sum())
        said = f"Taken one by one, these very {self.noun}s give {passed or 'none'} that stand out."
        return is_beyond, shuffle._replace(grounds=grounds._replace(one_by_one=said))


def of_every_document(counts: Counts, has_lengths: bool) -> Counts:
    """Stand in for the counts where no theme is asked about, so that "No comment" is counted too.

    Only sets may depend on the texts' lengths. Between two columns, all are taken as equally long.
    """
    words = np.bincount(counts.roster.rows, counts.totals, len(counts.corpus)).astype(float)
    term, lengths = ("(words)", words) if has_lengths else ("(nothing)", np.zeros_like(words))
    matrix, roster = sparse.csr_array(lengths[:, None]), counts.roster.whole()
    return replace(counts, matrix=matrix, terms=(term,), roster=roster, vectors=None)


def cross_of(counts: Counts, rows: Grouping, by: Grouping | None, care: Care) -> Cross:
    by = by and by.with_the_rest()
    tally = _Tally(counts, np.arange(len(counts.ids)), rows.members, (by or rows).members)
    sides = tally.side(rows), tally.side(by or rows)
    down, across = (side.patterns[side.codes] for side in sides)
    sizes, widths = (one.sum(axis=0).astype(np.intp) for one in (down, across))
    cells = (down.T @ across).toarray().astype(np.intp)
    expected, is_beyond, grounds = cells * 1.0, cells < 0, Grounds()
    if by:
        is_beyond, shuffle = tally.judged(sides, _surprise, care, (rows.name, by.name))
        expected, grounds = _expected(down, across, shuffle.bands[shuffle.units]), shuffle.grounds
    grounds = grounds._replace(notices=tally.remarks(down) + grounds.notices)
    figures = sizes, widths, cells, expected, is_beyond
    return Cross(rows, by, tally.noun, len(tally.firsts), counts.ids, *figures, grounds)


def _expected(down: Sparse, across: Sparse, bands: Indices) -> Floats:
    """Multiply the margins within each band of length, and add the bands up."""
    by_band = summing(bands, bands.max() + 1)
    shares = (by_band @ across).toarray() / np.bincount(bands)[:, None]
    return np.asarray((by_band @ down).toarray().T @ shares)


def _surprise(down: Sparse, across: Sparse, bands: Indices) -> Floats:
    """Compare counts by their roots, which are not lopsided where few are expected."""
    cells, expected = (down.T @ across).toarray(), _expected(down, across, bands)
    return np.asarray(np.sqrt(cells + 3 / 8) - np.sqrt(expected + 3 / 8))


def means_of(counts: Counts, rows: Grouping, cells: pd.Series, care: Care) -> Means:
    column, numbers = str(cells.name), numbers_in(cells)
    if numbers is None or numbers.nunique() < 2:
        raise SplogError(f"A mean needs a column of numbers that differ, and {column} is not one.")
    values = numbers.to_numpy(np.float64, na_value=np.nan)
    as_group = sparse.csr_array(pd.factorize(values)[0][:, None])
    tally = _Tally(counts, np.flatnonzero(~np.isnan(values)), rows.members, as_group)
    values = values[tally.rows][tally.firsts]
    distinct, codes = np.unique(values - values.mean(), return_inverse=True)
    sides = tally.side(rows), _Side(codes, sparse.csr_array(distinct[:, None]))
    is_beyond, shuffle = tally.judged(sides, _excess, care, (rows.name, column))
    down, grounds = sides[0].patterns[sides[0].codes], shuffle.grounds
    notices = tally.remarks(down) + grounds.notices
    if blank := tally.size_of(counts.roster) - len(values):
        said = listed(sorted({*as_text(cells[numbers.isna()])} - {""}), quoted=True)
        why = f"with no {column}" + (f" or with {said}" if said else "")
        notices += (f"{counted(blank, tally.noun)} left out, {why}.",)
    sizes, estimates = down.sum(axis=0).astype(np.intp), _estimates(down, values, shuffle)
    grounds = grounds._replace(notices=notices)
    surplus = _excess(down, sides[1].patterns[codes], shuffle.bands[shuffle.units])
    figures = sizes, estimates, values.mean(), surplus, is_beyond
    return Means(rows, column, tally.noun, counts.ids, *figures, grounds)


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
