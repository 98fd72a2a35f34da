"""Documents as they were read, and the account of how."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from splogcore.values.arrays import Sparse, fingerprint_of
from splogcore.values.frames import with_metadata
from splogcore.values.wording import counted, listed


class SetAside(NamedTuple):
    name: str
    reason: str


class Guess(NamedTuple):
    """What the reader chose for one reading option in one file, and what else it could be."""

    file: str
    option: str
    value: str
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Receipt:
    """Accounts for every row and file."""

    read: int
    set_aside: tuple[SetAside, ...] = ()
    guesses: tuple[Guess, ...] = ()
    notices: tuple[str, ...] = ()

    @property
    def summary(self) -> str:
        return f"{counted(self.read, 'document')} read, {len(self.set_aside):,} set aside."

    def lines(self) -> list[str]:
        """The whole receipt as text. A guess that holds for many files is given once."""
        values: dict[str, dict[str, None]] = {}
        for guess in self.guesses:
            values.setdefault(guess.option.replace("_", " "), {})[guess.value] = None
        used = "; ".join(f"{option}: {listed(list(seen))}" for option, seen in values.items())
        return [
            self.summary + (f" Read with {used}." if used else ""),
            *(f"Set aside {name}: {reason}" for name, reason in self.set_aside),
            *self.notices,
        ]


class CountTable(NamedTuple):
    """Counts that came ready made: one row a document, one column a term."""

    matrix: Sparse
    terms: tuple[str, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Documents in order: `ids`, `texts` and the rows of `metadata` line up."""

    ids: tuple[str, ...]
    texts: tuple[str, ...]
    metadata: pd.DataFrame
    receipt: Receipt
    table: CountTable | None = None

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        return f"<Corpus of {counted(len(self), 'document')}>"

    def to_frame(self) -> pd.DataFrame:
        """`id`, `text`, then the metadata."""
        return with_metadata({"id": self.ids, "text": self.texts}, self.metadata)

    @cached_property
    def fingerprint(self) -> str:
        parts: list[object] = [self.ids, self.metadata.to_dict("list"), *self.texts]
        if self.table:
            matrix = self.table.matrix
            parts += [self.table.terms, matrix.data, matrix.indices, matrix.indptr]
        return fingerprint_of(*parts)
