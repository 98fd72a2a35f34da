"""Each option's formula for one cell, worked as on paper.

None of this calls the options in `transform/` or reads what they learned, so each checks the other.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from splogcore.analysis.steps.expressions import Number, constant, log2, named, sqrt, tan, tanh
from splogcore.analysis.steps.stages import StepMatrices, written_out
from splogcore.transform.matrix import Matrix, without_dust
from splogcore.values.arrays import Floats

_ONE, _TWO = constant(1), constant(2)


@dataclass(frozen=True, eq=False)
class Surroundings:
    """A cell's row and column as they reach `step`. Held-out rows are in no column or total."""

    stages: StepMatrices
    step: str
    row_index: int
    column_index: int

    @cached_property
    def row(self) -> Floats:
        return written_out(self._matrix, np.array([self.row_index])).ravel()

    @cached_property
    def column(self) -> Floats:
        return self._column_of(self._matrix)

    @cached_property
    def counts(self) -> Floats:
        """The column as it was counted."""
        return self._column_of(self.stages.after("counts"))

    @cached_property
    def used_in_row(self) -> Floats:
        return self.row[np.flatnonzero(self.row)]

    @cached_property
    def used_in_column(self) -> Floats:
        return self.column[np.flatnonzero(self.column)]

    @cached_property
    def documents(self) -> int:
        return int(np.count_nonzero(~self.stages.counts.roster.unfitted))

    @cached_property
    def df(self) -> int:
        return int(np.count_nonzero(self.counts))

    @cached_property
    def total(self) -> float:
        return float(self._fitted.row_means().sum() * len(self.row))

    @cached_property
    def occurring(self) -> int:
        return len(self._fitted.values)

    @cached_property
    def largest(self) -> float:
        return float(self._fitted.values.max())

    @property
    def _matrix(self) -> Matrix:
        return self.stages.before(self.step)

    @cached_property
    def _fitted(self) -> Matrix:
        return self.stages.fitted(self._matrix)

    def _column_of(self, matrix: Matrix) -> Floats:
        cells = written_out(matrix, columns=np.array([self.column_index]))
        return cells[~self.stages.counts.roster.unfitted, 0]


class Working(NamedTuple):
    result: Number
    helpers: tuple[tuple[str, Number], ...] = ()  # worked out first, and used by name
    note: str = ""


Formula = Callable[[Number, Surroundings], Working]


def zero_because(reason: str) -> Working:
    return Working(constant(0), note=reason)


def _using(note: str = "", **helpers: Number) -> Callable[[Callable[..., Number]], Working]:
    """Work out `helpers`, then a formula in which each stands under its name."""
    names = [named(name, helper.value) for name, helper in helpers.items()]
    return lambda formula: Working(formula(*names), tuple(helpers.items()), note)


def _mean(values: Floats, total: str, size: str, floor: float = 0.0) -> Number:
    added = without_dust(values.sum(), float(np.abs(values).sum()) + floor)
    return named(total, float(added)) / named(size, len(values))


def _l1(c: Number, at: Surroundings) -> Working:
    mean = named("all counts", at.total) / named("N", at.documents)
    n = named("n", at.row.sum())
    return _using("n is the row's total, and m the mean of all N.", m=mean)(lambda m: c * m / n)


def _splog(f: Number, at: Surroundings) -> Working:
    mean = _mean(np.log2(at.used_in_row), "(Σ log₂ f)", "terms", floor=1)
    return _using("m is the mean over the terms in this row.", m=mean)(lambda m: log2(f) - m)


def _splog_term(f: Number, at: Surroundings) -> Working:
    if not at.df:
        return Working(log2(f), note="No fitted row has this term, so it has no mean to lose.")
    mean = _mean(np.log2(at.used_in_column), "(Σ log₂ f)", "df", floor=1)
    return _using("m is the mean over the df rows with this term.", m=mean)(lambda m: log2(f) - m)


def _interval(f: Number, at: Surroundings) -> Working:
    mean = _mean(-1 / at.used_in_row, "(Σ −1/f)", "terms")
    note = "m is the mean over the terms in this row."
    return _using(note, m=mean)(lambda m: constant(-1) / f - m)


def _tanh(f: Number, at: Surroundings) -> Working:
    mean = named("Σ f", at.total) / named("cells", at.occurring)
    return _using("m is the mean of all non-zero cells.", m=mean)(lambda m: tanh(f / m))


def _tan(f: Number, at: Surroundings) -> Working:
    largest = named("largest f", at.largest)
    if f.value > at.largest * (1 + 1e-12):
        return Working(tan(constant(1.5)), note="A held-out f is capped at the largest fitted f.")
    return Working(tan(constant(1.5) * f / largest))


def _rank(f: Number, at: Surroundings) -> Working:
    is_tied = np.isclose(at.used_in_row, f.value, rtol=1e-14, atol=0)
    z, width = named("z", len(at.row) - len(at.used_in_row)), named("V", len(at.row))
    smaller = named("smaller", np.sum(~is_tied & (at.used_in_row < f.value)))
    rank = z + smaller + (named("tied", is_tied.sum()) + _ONE) / _TWO
    note = "r is the cell's rank among the row's V cells, of which z are zeros."
    return _using(note, r=rank)(lambda r: (r - (z + _ONE) / _TWO) / width)


def _katz(f: Number, at: Surroundings) -> Working:
    if not at.df:
        return zero_because("No fitted row has this term.")
    n, df = named("N", at.documents), named("df", at.df)
    burst = named("cf", at.counts.sum()) / df + constant(0.5)
    return _using("The term occurs cf times, in df of N rows.", g=burst)(
        lambda g: log2(n / df) + log2(g) - (f - _ONE) * log2(_ONE - _ONE / g)
    )


def _idf(x: Number, at: Surroundings) -> Working:
    if not at.df:
        return zero_because("No fitted row has this term.")
    weight = log2(named("N", at.documents) / named("df", at.df))
    return Working(x * weight, note="The term occurs in df of N rows.")


def _entropy(x: Number, at: Surroundings) -> Working:
    if not at.df:
        return zero_because("No fitted row has this term.")
    p = at.counts[at.counts > 0] / at.counts.sum()
    weight = _ONE + named("(Σ p log₂ p)", p @ np.log2(p)) / log2(named("N", at.documents))
    note = "p is each of the N rows' share of the term's count."
    return _using(note, w=weight)(lambda w: x * w)


def _divided(x: Number, name: str, divisor: Number, note: str, if_zero: str) -> Working:
    if not divisor.value:
        return zero_because(if_zero)
    return _using(note, **{name: divisor})(lambda by: x / by)


def _zscore(x: Number, at: Surroundings) -> Working:
    gaps = without_dust(at.column - at.column.mean(), np.abs(at.column))
    deviation = sqrt(named("Σ (x − mean)²", gaps @ gaps) / named("N", at.documents))
    note = "s is the standard deviation of the column's N cells."
    return _divided(x, "s", deviation, note, "The column does not vary, so it becomes 0.")


def _chi_square(x: Number, at: Surroundings) -> Working:
    total = named("total", at.total)
    margins = named("row sum", at.row.sum()) * named("column sum", at.column.sum())
    if not margins.value:
        return zero_because("The column adds up to 0, so nothing is expected in it.")
    note = "P is the cell's share of the total, and E the share that chance would give."
    return _using(note, P=x / total, E=margins / total**_TWO)(lambda p, e: (p - e) / sqrt(e))


def _unit_length(side: str) -> Formula:
    def formula(x: Number, at: Surroundings) -> Working:
        cells = at.row if side == "row" else at.column
        length = sqrt(named("Σ x²", cells @ cells))
        note = f"The sum is over the {side}."
        return _divided(x, "length", length, note, f"The {side} is all zeros, and stays so.")

    return formula


def _demean_documents(x: Number, at: Surroundings) -> Working:
    mean = _mean(at.row, "row sum", "V")
    return _using("r is the mean of the row's V cells.", r=mean)(lambda r: x - r)


def _demean_terms(x: Number, at: Surroundings) -> Working:
    mean = _mean(at.column, "column sum", "N")
    return _using("t is the mean of the column's N cells.", t=mean)(lambda t: x - t)


def _demean_both(x: Number, at: Surroundings) -> Working:
    row, column = _mean(at.row, "row sum", "V"), _mean(at.column, "column sum", "N")
    whole = named("total", at.total) / named("cells", at.documents * len(at.row))
    note = "The row's and the column's mean each hold the overall mean g, so it is put back once."
    return _using(note, r=row, t=column, g=whole)(lambda r, t, g: x - r - t + g)


FORMULAS: dict[str, dict[str, Formula]] = {
    "size": {"l1": _l1},
    "distortion": {
        "binary": lambda f, at: Working(_ONE, note="The term occurs."),
        "log": lambda f, at: Working(log2(_ONE + f)),
        "splog": _splog,
        "splog-term": _splog_term,
        "power": lambda f, at: Working(f ** named("exponent", at.stages.recipe.exponent)),
        "tanh": _tanh,
        "tan": _tan,
        "rank": _rank,
        "reciprocal": lambda f, at: Working(_ONE - _ONE / (_ONE + f)),
        "interval": _interval,
        "katz": _katz,
    },
    "weight": {"idf": _idf, "entropy": _entropy, "zscore": _zscore, "chi-square": _chi_square},
    "length": {"l2": _unit_length("row")},
    "demean": {"documents": _demean_documents, "terms": _demean_terms, "both": _demean_both},
    "postnormalize": {"l2": _unit_length("row"), "standardize": _unit_length("column")},
}
