"""Step 2: bend the scale of the cells that occur. Zero cells stay zero."""

from collections.abc import Callable

import numpy as np

from splogcore.transform.matrix import DUST, Matrix, inverse, row_sums, without_dust
from splogcore.transform.option import Given, Option, Step, off
from splogcore.values.arrays import Floats, Indices
from splogcore.values.messages import StepError

# Short of π/2, where tan has its pole.
_TAN_REACH = 1.5


def _cellwise(curve: Callable[[Floats], Floats]) -> Callable[[Matrix, Floats], Matrix]:
    return lambda matrix, _: matrix.with_values(curve(matrix.values))


def _log(f: Floats) -> Floats:
    # log2 is the faster, but 1 + f would round a tiny f away.
    if f.min(initial=1) <= 1e-3:
        return np.asarray(np.log1p(f) / np.log(2))
    shifted = 1 + f
    return np.log2(shifted, out=shifted)


def _less(values: Floats, means: Floats, floor: float) -> Floats:
    """Subtract so that equal values cancel exactly. `floor` is for logarithms' absolute error."""
    differences = np.subtract(values, means, out=means)
    # Only the few that are dust beside the largest value can be dust beside their own.
    largest = max(values.max(initial=0), -values.min(initial=0)) + floor
    few = np.flatnonzero(np.abs(differences) <= DUST * largest)
    differences[few] = without_dust(differences[few], np.abs(values[few]) + floor)
    return differences


def _less_document_mean(matrix: Matrix, values: Floats, floor: float = 0.0) -> Matrix:
    sizes = np.diff(matrix.cells.indptr)
    sums = row_sums(matrix.with_values(values).cells)
    return matrix.with_values(_less(values, np.repeat(sums / np.maximum(sizes, 1), sizes), floor))


def _splog(matrix: Matrix, _: Floats) -> Matrix:
    return _less_document_mean(matrix, np.log2(matrix.values), floor=1.0)


def _interval(matrix: Matrix, _: Floats) -> Matrix:
    return _less_document_mean(matrix, -1 / matrix.values)


def _term_log_means(matrix: Matrix, given: Given) -> Floats:
    return given.per_term(np.log2(matrix.values)) * inverse(given.df)


def _splog_term(matrix: Matrix, means: Floats) -> Matrix:
    return matrix.with_values(_less(np.log2(matrix.values), matrix.per_cell(means), floor=1.0))


def _power(matrix: Matrix, exponent: Floats) -> Matrix:
    with np.errstate(over="ignore", under="ignore"):
        values = matrix.values ** float(exponent)
    # Later steps square and add these.
    if values.max(initial=1) > 1e100 or values.min(initial=1) < 1e-100:
        raise StepError(
            f"The exponent {float(exponent):g} takes these counts beyond what can be computed. "
            "Choose a smaller exponent.",
            "distortion",
        )
    return matrix.with_values(values)


def _tanh(matrix: Matrix, mean: Floats) -> Matrix:
    return matrix.with_values(np.tanh(matrix.values / mean))


def _tan(matrix: Matrix, largest: Floats) -> Matrix:
    return matrix.with_values(np.tan(_TAN_REACH * np.minimum(matrix.values / largest, 1)))


def _rank(matrix: Matrix, _: Floats) -> Matrix:
    width, starts = matrix.shape[1], matrix.cells.indptr
    order = _ascending_in_rows(matrix)
    ascending = matrix.values[order]
    starts_tie = np.ones(len(order) + 1, dtype=bool)
    starts_tie[1:-1] = ascending[1:] != ascending[:-1]
    starts_tie[starts] = True
    bounds = np.flatnonzero(starts_tie)
    firsts, sizes = bounds[:-1], np.diff(bounds)
    rows = np.searchsorted(starts, firsts, side="right") - 1
    among_occurring = firsts - starts[rows] + (sizes + 1) / 2
    zeros = width - np.diff(starts)[rows]
    values = np.empty(len(order))
    values[order] = np.repeat((zeros + among_occurring - (zeros + 1) / 2) / width, sizes)
    return matrix.with_values(values)


def _ascending_in_rows(matrix: Matrix) -> Indices:
    """The cells by row, then by value. Rows of like length are sorted together, padded."""
    starts, sizes = matrix.cells.indptr[:-1], np.diff(matrix.cells.indptr)
    classes = np.frexp(sizes)[1]
    order = np.empty(len(matrix.values), np.intp)
    for one in np.unique(classes[sizes > 0]):
        rows = np.flatnonzero(classes == one)
        is_cell = np.arange(sizes[rows].max()) < sizes[rows, None]
        cells = np.repeat(classes == one, sizes)
        padded = np.full(is_cell.shape, np.inf)
        padded[is_cell] = matrix.values[cells]
        order[cells] = (padded.argsort(axis=1) + starts[rows, None])[is_cell]
    return order


def _katz_line(matrix: Matrix, given: Given) -> Floats:
    """Give each term's surprise at f = 1 and its slope, in shape (2, V). It is linear in f."""
    seen = given.df > 0
    g = given.cf[seen] / given.df[seen] + 0.5
    if np.any(g <= 1):
        raise StepError(
            "The katz distortion needs counts, but this table has a column whose non-zero cells "
            "average 0.5 or less. Choose another distortion.",
            "distortion",
        )
    line = np.zeros((2, len(seen)))
    line[0, seen] = np.log2(given.documents / given.df[seen] * g)
    line[1, seen] = -np.log2(1 - 1 / g)
    return line


def _katz(matrix: Matrix, line: Floats) -> Matrix:
    at_one, slope = map(matrix.per_cell, line)
    return matrix.with_values(at_one + (matrix.values - 1) * slope)


_ALL_EQUAL = "all their words occur equally often, as is usual in short texts"

DISTORTION = Step(
    "distortion",
    "Distortion",
    "Bends the scale of the counts. A word that is absent stays at zero.",
    (
        off("Ten uses count ten times as much as one."),
        Option(
            "binary", "Only whether a word occurs, not how often.", "1", _cellwise(np.ones_like)
        ),
        Option(
            "log",
            "Each doubling of a count adds about the same.",
            "log₂(1 + f)",
            _cellwise(_log),
        ),
        Option(
            "splog",
            "Bits above the document's geometric mean.",
            "log₂ f − its mean over the document's words",
            _splog,
            signed=True,
            zeroes_documents=_ALL_EQUAL,
            zeroes_terms="they always occur at their document's geometric mean",
        ),
        Option(
            "splog-term",
            "Bits above the word's geometric mean.",
            "log₂ f − its mean over the word's documents",
            _splog_term,
            _term_log_means,
            signed=True,
            zeroes_documents="each of their words occurs at its usual rate",
            zeroes_terms="they have the same rate wherever they occur",
        ),
        Option(
            "power",
            "Counts raised to a power; 0.5 is the square root.",
            "f ^ exponent",
            _power,
            lambda _, given: np.array(given.exponent),
        ),
        Option(
            "tanh",
            "Large counts level off at 1.",
            "tanh(f / mean non-zero f)",
            _tanh,
            lambda matrix, _: np.array(matrix.values.mean()),
        ),
        Option(
            "tan",
            "The largest counts are stretched further still.",
            "tan(1.5 × f / largest f)",
            _tan,
            lambda matrix, _: np.array(matrix.values.max()),
        ),
        Option(
            "rank",
            "Only the order of a document's counts matters.",
            "(rank in the document − the zeros' rank) / V",
            _rank,
        ),
        Option(
            "reciprocal",
            "The first use counts most; repeats fade fast.",
            "1 − 1/(1 + f)",
            _cellwise(lambda f: f / (1 + f)),
        ),
        Option(
            "interval",
            "The gap between uses, against the usual gap.",
            "−1/f − its mean over the document's words",
            _interval,
            signed=True,
            zeroes_documents=_ALL_EQUAL,
            zeroes_terms="they always occur at their document's harmonic mean",
        ),
        Option(
            "katz",
            "How surprising a count is for a bursty word.",
            "log₂(N/df) + log₂ g − (f − 1) log₂(1 − 1/g), g = cf/df + ½",
            _katz,
            _katz_line,
            signed=True,
            zeroes_documents="their counts hold no surprise",
            zeroes_terms="their counts hold no surprise",
        ),
    ),
)
