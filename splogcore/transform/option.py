"""What a step and its options declare. The widgets, flags and tests all read these."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from splogcore.transform.matrix import Matrix
from splogcore.values.arrays import Floats


@dataclass(frozen=True, eq=False)
class Given:
    """What an option may learn from, besides the matrix as it reaches the step."""

    counts: Matrix
    exponent: float

    @property
    def documents(self) -> int:
        return self.counts.shape[0]

    @cached_property
    def df(self) -> Floats:
        """The number of documents in which each term occurs."""
        return self.per_term(np.ones_like(self.counts.values))

    @cached_property
    def cf(self) -> Floats:
        """How often each term occurs in the corpus."""
        return self.per_term(self.counts.values)

    def per_term(self, values: Floats) -> Floats:
        """Add up, for each term, one value for each cell that occurs."""
        return self.counts.with_values(values).T @ np.ones(self.documents)


def _learn_nothing(matrix: Matrix, given: Given) -> Floats:
    return np.empty(0)


@dataclass(frozen=True)
class Option:
    """`learn` takes statistics from the corpus; `apply` uses them, on it or on new text alike."""

    name: str
    explanation: str
    formula: str
    apply: Callable[[Matrix, Floats], Matrix]
    learn: Callable[[Matrix, Given], Floats] = _learn_nothing
    signed: bool = False  # can make a cell negative
    # Why it can turn a whole document, or a whole term, into zeros; empty if it never can.
    zeroes_documents: str = ""
    zeroes_terms: str = ""


def _unchanged(matrix: Matrix, learned: Floats) -> Matrix:
    return matrix


def off(explanation: str) -> Option:
    return Option("none", explanation, "unchanged", _unchanged)


@dataclass(frozen=True)
class Step:
    name: str
    title: str
    purpose: str
    options: tuple[Option, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(option.name for option in self.options)

    def __getitem__(self, name: str) -> Option:
        return self.options[self.names.index(name)]
