"""What chance would give: labels dealt again among independent units of like length.

Every question is judged this way. docs/questions.md gives the reasons.
"""

import math
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from splogcore.reading.tables.columns import find_column
from splogcore.reading.tables.numbers import numbers_in
from splogcore.runtime.progress import report
from splogcore.transform.matrix import inverse
from splogcore.values.arrays import Floats, Indices, Mask, Sparse, linked
from splogcore.values.counts import Counts
from splogcore.values.frames import SET, as_text
from splogcore.values.messages import counted

SHUFFLES, STAGE = 200, "Shuffling the documents"
AUTO, NOTHING = "auto", "none"
_MOST_STRAYING, _LONGEST_SCALE = 0.1, 11
_NAMES_SOMEONE = re.compile(r"(?i)(\b|_)(id|no)\b|number|speaker|participant|respondent|subject")
_GRADE = (
    r"(?i)^\d\d?\b|\b(?:very|somewhat|neither|neutral|(?:dis)?agree|\w*satisfied|\w*likely|poor|fair"
    r"|good|bad|excellent|stars?|sehr|eher|très|plutôt|muy)\b"
)
_MOST_BANDS, _LEAST_IN_BAND = 100, 10
_FEWEST_DEALS = 40
_TOLD_BY_LENGTH, _LEAST_LEFT = 0.04, 0.1  # shares of the variation


class Care(NamedTuple):
    """A person's choices on how to shuffle."""

    apart: str = AUTO  # or NOTHING, or the column whose documents move together
    any_length: bool = False

    @property
    def one_by_one(self) -> "Care":
        return self._replace(apart=NOTHING)


USUAL_CARE = Care()


class Sources(NamedTuple):
    of: Indices  # for each row of the counts
    column: str = ""  # that joined them, if any did


class Grounds(NamedTuple):
    """What a verdict rests on, in words."""

    together: str = ""  # such as "each president", if that was taken as one
    obstacle: str = ""  # why nothing could have passed
    method: str = ""
    notices: tuple[str, ...] = ()
    one_by_one: str = ""  # what holds for these very documents

    def verdict(self, finding: str) -> str:
        taken = self.together and f"That takes {self.together} as one."
        return " ".join(filter(None, [finding, taken, self.obstacle, self.one_by_one]))


class Shuffle(NamedTuple):
    units: Indices  # for each row that takes part, from 0
    labels: Indices  # for each unit
    bands: Indices  # for each unit: labels are dealt only within a band of length
    grounds: Grounds

    @property
    def pooling(self) -> Sparse:
        """The matrix that sums rows into their units."""
        return summing(self.units, len(self.labels))

    def deals(self, times: int = SHUFFLES) -> Iterator[Indices]:
        """Yield the units' labels dealt at random, the same way at every call."""
        rng, order = np.random.default_rng(0), np.argsort(self.bands, kind="stable")
        bands = np.split(order, np.flatnonzero(np.diff(self.bands[order])) + 1)
        for done in range(times):
            report(STAGE, done / times)
            dealt = np.empty_like(self.labels)
            dealt[order] = self.labels[np.concatenate([*map(rng.permutation, bands)])]
            yield dealt

    def beyond(self, measure: Callable[[Indices], Floats], either_way: bool = True) -> Mask:
        """Mark the figures that stand out more than the most extreme does in 95% of shuffles."""
        figures = np.array([measure(labels) for labels in (self.labels, *self.deals())])
        mean, deviation = figures.mean(axis=0), figures.std(axis=0)
        scores = (figures - mean) * inverse(deviation * (deviation > 1e-9 * (np.abs(mean) + 1e-3)))
        scores = np.abs(scores) if either_way else scores
        return np.asarray(scores[0] > bar_of(scores[1:].reshape(SHUFFLES, -1).max(axis=1)))


def summing(groups: Indices, count: int) -> Sparse:
    layout = np.ones(len(groups)), groups, np.arange(len(groups) + 1)
    return sparse.csc_array(layout, shape=(count, len(groups))).tocsr()


def bar_of(by_chance: Floats | Sequence[float]) -> float:
    """Give what one more shuffle would pass at most one time in twenty. A tie never passes it."""
    return float(np.sort(by_chance)[math.ceil(0.95 * (len(by_chance) + 1)) - 1]) + 1e-9


def sources_for(
    counts: Counts,
    rows: Indices,
    labels: Indices,
    care: Care,
    about: Collection[str] = (),
    least_each: int = 1,
) -> Sources:
    """Decide which documents move together, when these `rows` have these `labels`.

    The question is `about` some columns, which are then no source. One that is found unasked must
    have over `least_each` values for each label.
    """
    metadata, sources = counts.metadata, counts.roster.sources
    if care.apart == NOTHING:
        return Sources(counts.roster.ranks)
    if care.apart == AUTO:
        barred = {SET, *map(str.casefold, about)}
        others = [name for name in metadata if name.casefold() not in barred]
        column = _confounder(metadata[others].iloc[rows], labels, sources[rows], least_each)
    else:
        column = find_column(care.apart, [*metadata])
    return Sources(_joined_by(metadata[column], sources), column) if column else Sources(sources)


def shuffle_of(
    counts: Counts, rows: Indices, labels: Indices, sources: Sources, care: Care, what: str
) -> Shuffle:
    """Plan the shuffle of the `labels` of these `rows`. `what` they are is "group" or "time"."""
    roster, noun = counts.roster, counts.corpus.noun
    has_passages = roster.parent_column is not None and care.apart != NOTHING
    of = sources.of[rows]
    if has_passages and not sources.column:  # a text that is on several sides goes by its passages
        is_mixed = np.bincount(of, labels != labels[np.unique(of, True)[1]][_numbered(of)])[of] > 0
        of = np.where(is_mixed, len(roster.rows) + roster.ranks[rows], of)
    units = _numbered(of * (labels.max() + 1) + labels)
    of_units = labels[np.unique(units, return_index=True)[1]]
    family = _numbered(units * len(roster.corpus) + roster.families[rows])
    lengths = np.bincount(units, counts.totals[rows] / np.bincount(family)[family]).astype(float)
    bands = np.zeros_like(of_units) if care.any_length else length_bands(lengths)

    together, method = "", f"the {noun}s"
    if len(of_units) < len(rows):
        if sources.column or has_passages:
            together = f"each {sources.column}" if sources.column else "the passages of each text"
        method += f" (with {together or 'each family of copies'} as one)"
    if bands.any():
        method += " among others of like length"
    obstacle, notices = _about_length(of_units, lengths, care, f"the {what}")
    if together and _ways_to_deal(of_units) < _FEWEST_DEALS:
        obstacle = f"With only {counted(len(of_units), 'source')}, nothing can beat chance."
    return Shuffle(units, of_units, bands, Grounds(together, obstacle, method, notices))


def length_bands(lengths: Floats) -> Indices:
    """Sort into up to 100 bands of about ten or more. Equal lengths share a band."""
    count = min(max(len(lengths) // _LEAST_IN_BAND, 1), _MOST_BANDS)
    lengths = lengths.round(9)
    return _numbered(np.searchsorted(np.sort(lengths), lengths) * count // len(lengths))


def _numbered(codes: Indices) -> Indices:
    return np.unique(codes, return_inverse=True)[1]


def _joined_by(column: pd.Series, sources: Indices) -> Indices:
    """Merge the sources that share a value in `column`. A blank is shared with no one."""
    values, count = as_text(column), sources.max() + 1
    shared = np.where(values == "", sources, count + pd.factorize(values, sort=True)[0])
    return linked(sources, shared)[sources]


def _confounder(metadata: pd.DataFrame, groups: Indices, sources: Indices, least_each: int) -> str:
    """Find the coarsest column that parts the groups further, as presidents part parties."""
    sizes, candidates = np.unique(groups, return_counts=True)[1], {}
    for name, column in metadata.items():
        if _is_a_scale(column):
            continue
        values = _joined_by(column, np.arange(len(groups)))
        distinct = len(np.unique(values))
        if least_each * len(sizes) < distinct <= 0.75 * len(np.unique(sources)):
            cells = pd.Series(groups).groupby(values).value_counts()
            straying = len(groups) - cells.groupby(level=0).max().sum()
            if straying <= _MOST_STRAYING * (len(groups) - sizes.max()):
                candidates[str(name)] = distinct
    return min(candidates, key=candidates.__getitem__, default="")


def _is_a_scale(column: pd.Series) -> bool:
    """Whether it is like a rating, which parts good reviews from bad ones but wrote none."""
    if (numbers := numbers_in(column)) is None:
        values = pd.Series(as_text(column).unique())
        return len(values) <= _LONGEST_SCALE and 2 * values.str.contains(_GRADE).sum() > len(values)
    return numbers.nunique() <= _LONGEST_SCALE and not _NAMES_SOMEONE.search(str(column.name))


def _ways_to_deal(labels: Indices) -> float:
    """Count the deals that differ. Swapping two groups of one size makes no difference."""
    sizes = np.unique(labels, return_counts=True)[1].tolist()
    if len(labels) >= _FEWEST_DEALS:
        return math.inf
    ways = math.factorial(len(labels)) / math.prod(map(math.factorial, sizes))
    return ways if len(set(sizes)) == 1 else 2 * ways


def _about_length(
    labels: Indices, lengths: Floats, care: Care, what: str
) -> tuple[str, tuple[str, ...]]:
    """Say whether length cannot be told from the labels, or else whether it goes with them."""
    groups, bands, count = _numbered(labels), length_bands(lengths), len(labels)
    sizes, ranks = np.bincount(groups), pd.Series(lengths.round(9)).rank().to_numpy()
    if not (bands.any() and 1 < len(sizes) < count):
        return "", ()
    between = np.sum(np.bincount(groups, ranks - ranks.mean()) ** 2 / sizes) / ranks.var()
    freedom = len(sizes) - 1  # by chance, `between` is χ² with so many degrees
    if between - freedom < max(_TOLD_BY_LENGTH * count, 5 * math.sqrt(2 * freedom)):
        return "", ()
    if care.any_length:
        return "", (f"Length goes with {what}, so this may be an effect of length alone.",)
    cells, in_bands = np.bincount(_numbered(bands * len(sizes) + groups)), np.bincount(bands)
    unlike_pairs = (in_bands @ in_bands - cells @ cells) / (in_bands @ in_bands)
    if unlike_pairs < _LEAST_LEFT * (1 - sizes @ sizes / count**2):
        return f"Length cannot be told from {what}: few texts have a like one to compare with.", ()
    allowed = "so each text was compared with those of like length, and not by the plain figures"
    return "", (f"Length goes with {what}, {allowed}.",)
