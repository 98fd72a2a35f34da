"""The words on which two groups differ, tried against shuffled labels."""

import math
from itertools import islice
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from splogcore.analysis.questions.units import (
    SHUFFLES,
    bar_of,
    confounder,
    joined_by,
    shuffled,
    sources_of,
    units_of,
)
from splogcore.reading.tables.columns import find_column
from splogcore.runtime.progress import report
from splogcore.transform.matrix import inverse
from splogcore.values.arrays import Floats, Indices, Mask, Sparse
from splogcore.values.counts import Counts
from splogcore.values.messages import SplogError, counted, listed

PER = 10_000  # counted words
_SHUFFLES_AT_ONCE, _TELLING_WORDS, _TYPICAL, _FEWEST_DEALS = 20, 20, 5, 40


class Contrast(NamedTuple):
    table: pd.DataFrame  # term, z, then rate and documents for each side, then beyond_chance
    bar: float
    sides: tuple[Mask, Mask]
    typical: tuple[Indices, Indices]  # rows of the counts, the most typical of each side first
    notices: tuple[str, ...]
    suggestion: str = ""  # a column whose documents had better be shuffled together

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
            return "No word differs by more than chance could give."
        differ = "differs" if passed == 1 else "differ"
        return f"{counted(passed, 'word')} {differ} by more than chance gives."

    @property
    def method(self) -> str:
        return (
            f"With the documents shuffled {SHUFFLES} times, the strongest of all "
            f"{counted(len(self.table), 'word')} stayed under a z of {self.bar:.1f} in 95% of the "
            f"shuffles. Rates are uses per {PER:,} counted words."
        )


def contrast_of(
    counts: Counts, a: Mask, b: Mask, apart: str = "", chosen_by: tuple[str, ...] = ()
) -> Contrast:
    """Contrast the rows `a` with the rows `b`, which were chosen by the columns `chosen_by`.

    Documents that share a value in the column `apart` are shuffled together.
    """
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
    metadata, rows, sources = counts.metadata, a | b, sources_of(counts.ids, counts.metadata)
    if apart:
        sources = joined_by(metadata[apart := find_column(apart, [*metadata])], sources)
    found = leaning(counts, a, b, a.astype(float), ("a", "b"), sources, apart)
    others = metadata[[name for name in metadata if name.casefold() not in chosen_by]]
    if not (column := confounder(others[rows], a[rows].astype(np.intp), sources[rows])):
        return found
    warning = (
        f"Each {column} lies on one side, so these words may only be some {column}'s own. To see, "
        f"shuffle each {column} whole."
    )
    return found._replace(notices=(warning, *found.notices), suggestion=column)


def leaning(
    counts: Counts,
    a: Mask,
    b: Mask,
    scores: Floats,
    names: tuple[str, str],
    sources: Indices,
    apart: str = "",
) -> Contrast:
    """Score each word by z: the correlation of its rooted rate with `scores`, times √(n − 1).

    For scores of 1 and 0, that is the difference of two means over its standard error.
    """
    rows = np.flatnonzero(a | b)
    roots, scores = counts.matrix[rows], scores[rows]
    roots.data = np.sqrt(roots.data / np.repeat(counts.totals[rows], np.diff(roots.indptr)))
    units = units_of(sources[rows], scores)
    z, bar = _z_and_bar(roots, scores, units)
    sides = counts.matrix[a], counts.matrix[b]
    columns = {"term": pd.array(counts.terms, dtype="str"), "z": z}
    for name, side in zip(names, sides, strict=True):
        columns[f"rate_{name}"] = PER * side.sum(axis=0) / side.sum()
    for name, side in zip(names, sides, strict=True):
        columns[f"documents_{name}"] = np.bincount(side.indices, minlength=len(z))
    order = np.argsort(-z.round(10), kind="stable")
    order = order[np.bincount(roots.indices, minlength=len(z))[order] > 0]
    table = pd.DataFrame(columns | {"beyond_chance": np.abs(z) > bar}).iloc[order]
    telling = np.isin(np.arange(len(z)), [order[:_TELLING_WORDS], order[-_TELLING_WORDS:]])
    ranked = rows[np.argsort(-(roots @ (z * telling)), kind="stable")]
    typical = ranked[a[ranked]][:_TYPICAL], ranked[b[ranked]][::-1][:_TYPICAL]
    return Contrast(
        table.reset_index(drop=True), bar, (a, b), typical, _about(units, a[rows], apart)
    )


def concentration(counts: Counts, uses: Floats, inside: Mask) -> str:
    """Whether a group uses one word more or less than the rest do, by more than chance gives."""
    if min(inside.sum(), np.sum(~inside)) < 2:
        return ""
    units = units_of(sources_of(counts.ids, counts.metadata), inside)
    roots = sparse.csr_array(np.sqrt(uses / counts.totals)[:, None])
    [z], bar = _z_and_bar(roots, inside.astype(float), units)
    here, rest = (PER * uses[rows].sum() / counts.totals[rows].sum() for rows in (inside, ~inside))
    return (
        f"That is {here:,.1f} per {PER:,} counted words, against {rest:,.1f} in the rest: for one "
        "word chosen beforehand, "
        + ("more of a gap than chance gives." if abs(z) > bar else "a gap that chance could give.")
    )


def _z_and_bar(roots: Sparse, scores: Floats, units: Indices) -> tuple[Floats, float]:
    squares = np.bincount(roots.indices, roots.data**2, roots.shape[1])
    scatter = squares - roots.sum(axis=0) ** 2 / len(scores)
    per_spread = inverse(np.sqrt(scatter * (scatter > 1e-12 * squares) / (len(scores) - 1)))

    def z_of(some: list[Floats]) -> Floats:
        centred = np.column_stack(some) - np.mean(some, axis=1)
        centred /= np.linalg.norm(centred, axis=0)
        return np.asarray(roots.T @ centred * per_spread[:, None] + 0.0)

    deals = shuffled(scores, units)
    largest: list[float] = []
    while some := list(islice(deals, _SHUFFLES_AT_ONCE)):
        report("Shuffling the documents", len(largest) / SHUFFLES)
        largest.extend(np.abs(z_of(some)).max(axis=0))
    return z_of([scores])[:, 0], bar_of(largest)


def _about(units: Indices, is_first: Mask, apart: str) -> tuple[str, ...]:
    first, total = len(np.unique(units[is_first])), int(units.max()) + 1
    notices = []
    if total < len(units):
        alike = f"Documents with the same {apart}" if apart else "Passages of one document"
        notices.append(f"{alike} were shuffled together, where they lie on one side.")
    if total < _FEWEST_DEALS and math.comb(total, first) < _FEWEST_DEALS / (
        1 + (total != 2 * first)
    ):
        notices.append(
            f"With {counted(first, 'source')} against {total - first}, there are too few ways to "
            "shuffle them for a word to beat chance. The words describe just these texts."
        )
    return tuple(notices)
