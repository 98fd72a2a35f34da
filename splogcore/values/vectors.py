"""A vector for each document: those that a person brings, and those that are fitted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from splogcore.values.arrays import fingerprint_of, freeze
from splogcore.values.messages import SplogError, counted

VectorRows: TypeAlias = NDArray[Any]  # (documents, width), in float32 or float64
Embed: TypeAlias = Callable[[Sequence[str]], VectorRows]
WORDS, VECTORS, BOTH = FEATURES = ("words", "vectors", "both")
MOST_WIDTH = 4_096


class NoModelError(SplogError):
    """A model is needed, and is not at hand. The words alone would still do."""


class KeyedVectors(NamedTuple):
    """Vectors by their documents' ids, or by the digests of the texts that a model embedded."""

    name: str  # of their file, column or model
    keys: tuple[str, ...]
    rows: VectorRows

    def of(self, keys: Sequence[str]) -> VectorRows:
        """Give the vectors of these keys, with zeros for any that it lacks."""
        places = dict(zip(self.keys, range(len(self.keys)), strict=True))
        found = np.array([places.get(key, -1) for key in keys], np.intp)
        rows = self.rows[found]
        rows[found < 0] = 0
        return np.asarray(rows)


@dataclass(frozen=True, eq=False)
class Vectors:
    """The vectors of the rows of a fit. A row of zeros stands for none."""

    rows: VectorRows
    name: str
    with_words: bool  # whether the counts are fitted beside them
    embed: Embed | None = None  # for new texts, if a model made them

    def __post_init__(self) -> None:
        freeze(self.rows)

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint_of(self.rows, self.name, self.with_words)

    def of_texts(self, texts: Sequence[str]) -> VectorRows:
        if not self.embed:
            raise NoModelError(f"The vectors came from {self.name}, so new text has none.")
        return self.embed(texts)


def as_vectors(given: Any, name: str) -> VectorRows:
    try:
        rows = np.asarray(given)
        if rows.dtype == object:  # such as a pandas column of lists
            rows = np.array(rows.tolist())
    except ValueError:
        rows = np.empty(0)
    if rows.ndim != 2 or rows.dtype.kind not in "fiu":
        raise SplogError(f"{name} must be a table of numbers, with rows of one length.")
    return rows


def checked_vectors(given: Any, name: str, row_names: Sequence[str]) -> VectorRows:
    """Make an array with a row for each of `row_names`, or raise an error that names the fault."""
    rows = as_vectors(given, name)
    if len(rows) != len(row_names):
        raise SplogError(
            f"{name} has {counted(len(rows), 'vector')} for {counted(len(row_names), 'text')}. "
            "Give one for each, in the order of the input, empty texts included."
        )
    if not 2 <= rows.shape[1] <= MOST_WIDTH:
        raise SplogError(
            f"The vectors of {name} have a length of {rows.shape[1]:,}. "
            f"It must be from 2 to {MOST_WIDTH:,}."
        )
    rows = rows.astype(np.float32 if rows.dtype in (np.float16, np.float32) else np.float64)
    for row in np.flatnonzero(~(np.abs(rows) < 1e18).all(axis=1))[:1]:
        fault = "NaN" if np.isnan(rows[row]).any() else "an infinite or huge number"
        raise SplogError(f"In {name}, the vector of {row_names[row]} holds {fault}. Mend it.")
    return rows
