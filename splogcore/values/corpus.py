"""Documents as they were read, and the account of how."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from splogcore.values.arrays import Sparse, fingerprint_of
from splogcore.values.frames import blanks_as_text, with_metadata
from splogcore.values.messages import counted, listed
from splogcore.values.vectors import KeyedVectors

NO_TEXT = "It has no text."
_REASONS, _NAMED = 10, 10
_ORIGINAL = re.compile(r"(duplicate of) .+", re.DOTALL)


class SetAside(NamedTuple):
    name: str
    reason: str


class Duplicate(NamedTuple):
    id: str
    same_as: str


class Guess(NamedTuple):
    """What the reader chose for one reading option in one file, and what else it could be."""

    file: str
    option: str
    value: str
    choices: tuple[str, ...] = ()


STORED_AS_SENTENCES = Guess("", "stored_as", "sentences")  # in a subset, which is cut for good


def values_used(guesses: Sequence[Guess], option: str) -> tuple[str, ...]:
    """Give the values that an option had in the first file that had it."""
    made = [guess for guess in guesses if guess.option == option]
    return tuple(guess.value for guess in made if guess.file == made[0].file)


@dataclass(frozen=True)
class Receipt:
    """Accounts for every row and file."""

    read: int
    set_aside: tuple[SetAside, ...] = ()
    guesses: tuple[Guess, ...] = ()
    notices: tuple[str, ...] = ()
    duplicates: tuple[Duplicate, ...] = ()
    unmatched_rows: tuple[str, ...] = ()  # of the metadata table

    @property
    def summary(self) -> str:
        return f"{counted(self.read, 'document')} read, {len(self.set_aside):,} set aside."

    @property
    def how_read(self) -> str:
        """The guesses and overrides. One that holds for many files is given once."""
        values: dict[str, dict[str, None]] = {}
        for guess in self.guesses:
            values.setdefault(guess.option.replace("_", " "), {})[guess.value] = None
        used = "; ".join(f"{option}: {listed(list(seen))}" for option, seen in values.items())
        return f"Read with {used}." if used else ""

    @property
    def headline(self) -> str:
        return f"{self.summary} {self.how_read}".strip()

    @property
    def text_columns(self) -> tuple[str, ...]:
        """The first table's text columns.

        Each cell is a paragraph of its row's text, or several.
        """
        return values_used(self.guesses, "text_columns")

    def _by_reason(self) -> dict[str, list[str]]:
        """The names of what was set aside, commonest reason first. Many copies share one."""
        copies = sum(bool(_ORIGINAL.search(reason)) for _, reason in self.set_aside)
        names: dict[str, list[str]] = {}
        for name, reason in self.set_aside:
            why = _ORIGINAL.sub(r"\1 another document.", reason) if copies > _REASONS else reason
            names.setdefault(why, []).append(name)
        return dict(sorted(names.items(), key=lambda one: -len(one[1])))

    def set_aside_lines(self) -> list[str]:
        """A few lines, however much was set aside. `set_aside` has every name and reason."""
        groups = list(self._by_reason().items())
        if rest := [name for _, names in groups[_REASONS:] for name in names]:
            groups[_REASONS:] = [("There are various reasons.", rest)]
        return [f"Set aside {listed(names, _NAMED, 200)}: {why}" for why, names in groups]

    def lines(self) -> list[str]:
        """The receipt as text, summed up."""
        lines = [self.headline, *self.set_aside_lines()]
        if self.duplicates:
            pairs = [f"{copy} = {first}" for copy, first in self.duplicates]
            lines.append(f"{counted(len(pairs), 'exact duplicate')}: {listed(pairs, 5, 200)}.")
        return [*lines, *self.notices]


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
    noun: str = "document"  # or "word" or "letter", in a table of their neighbours
    split: str = ""  # how its documents were cut into passages, if they were
    callers_rows: pd.Series | None = None  # the ids of a DataFrame's rows, under its index
    vectors: KeyedVectors | None = None  # one's own, by id; also those that a filter left out

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        return f"<Corpus of {counted(len(self), 'document')}>"

    @cached_property
    def has_sentences(self) -> bool:
        """Whether its texts were cut into sentences, so that sizes count the whole texts."""
        return self.split == "sentences" or STORED_AS_SENTENCES in self.receipt.guesses

    @property
    def piece(self) -> str:
        """What a reader would call one row: a sentence, a passage, or else its `noun`."""
        if self.has_sentences:
            return "sentence"
        return "passage" if self.split else self.noun

    @property
    def joined_columns(self) -> int:
        """The number of a table's cells that make up one text."""
        return len(self.receipt.text_columns) or 1

    def to_frame(self) -> pd.DataFrame:
        """Tabulate `id`, `text`, then the metadata."""
        return with_metadata({"id": self.ids, "text": self.texts}, self.metadata)

    def lined_up(self, table: pd.DataFrame) -> pd.DataFrame:
        """Give a table of documents the rows and the index of the DataFrame that they came from."""
        if self.callers_rows is None or self.split:
            return self.indexed(table)
        rows = table.set_index("id").reindex(self.callers_rows.to_numpy()).rename_axis("id")
        return blanks_as_text(rows.reset_index()).set_axis(self.callers_rows.index)

    def indexed(self, table: pd.DataFrame) -> pd.DataFrame:
        """Give each row the label that its document, or a passage's, had in that DataFrame."""
        if self.callers_rows is None:
            return table
        ids = table["id"].str.rpartition("#")[0] if self.split and len(table) else table["id"]
        known = self.callers_rows[self.callers_rows != ""]
        return table.set_axis(known.index[pd.Index(known).get_indexer(ids)])

    @cached_property
    def fingerprint(self) -> str:
        parts: list[object] = [self.ids, self.metadata.to_dict("list"), self.texts]
        if self.table:
            matrix = self.table.matrix
            parts += [self.table.terms, matrix.data, matrix.indices, matrix.indptr]
        return fingerprint_of(*parts, *(self.vectors or ()))
