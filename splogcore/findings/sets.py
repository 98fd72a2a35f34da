"""Named sets of documents, and which documents of a corpus each one holds."""

import re
import secrets
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from splogcore.reading.formats.cell_text import unguarded
from splogcore.reading.parts import File, ReceiptDraft
from splogcore.reading.passages import PASSAGE_NUMBER, has_passages
from splogcore.reading.small_tables import SmallTable, column_called, read_small_table
from splogcore.reading.tables.names import bare_name
from splogcore.values.arrays import Mask, fingerprint_of, freeze
from splogcore.values.corpus import Corpus
from splogcore.values.frames import JOINER, SET, own_column
from splogcore.values.messages import SplogError, counted, listed

COLOUR = re.compile("#[0-9a-f]{6}")
_LONGEST_NAME = 200
_IDS, _SETS = ("id", "documentid", "docid", "document"), ("set", "sets", "setname")
_NOTES, _COLOURS = ("setnote", "note"), ("setcolour", "colour", "color")
_MOST_NAMED = 50


@dataclass(frozen=True)
class NamedSet:
    name: str
    ids: tuple[str, ...] = ()
    note: str = ""
    colour: str = ""  # as #rrggbb
    rejected: tuple[str, ...] = ()  # proposed for it and turned down, so not proposed again
    split: str = ""  # how its passages were cut, if it holds passages
    # Tells that it is the same set after a renaming. It is not stored.
    identity: str = field(default_factory=lambda: secrets.token_hex(8), compare=False, repr=False)

    @cached_property
    def fingerprint(self) -> str:
        """A hash of all that decides its column."""
        return fingerprint_of(self.name, self.ids, self.split)

    def is_cut_unlike(self, corpus: Corpus) -> bool:
        """Whether it holds passages of another cut. Each then stands for its whole document."""
        return self.split not in ("", corpus.split)

    def among(self, corpus: Corpus) -> Mask:
        """Mark its members in `corpus`. A document's passages are in the set if it is."""
        return self._holds(corpus.ids, corpus)

    def in_terms_of(self, corpus: Corpus) -> "NamedSet":
        """Give the set an id for each member in `corpus`, whether filtered out or not."""
        if not self.split and not has_passages(corpus):
            return self
        known = (*corpus.ids, *(name for name, _ in corpus.receipt.set_aside))
        present = [known[row] for row in np.flatnonzero(self._holds(known, corpus)).tolist()]
        covered = {*known, *map(_parent, known)}
        absent = [name for name in self._ids_for(corpus) if name not in covered]
        rejected = () if self.is_cut_unlike(corpus) else self.rejected
        return replace(self, ids=(*present, *absent), rejected=rejected, split=corpus.split)

    def _ids_for(self, corpus: Corpus) -> Sequence[str]:
        is_lifted = self.is_cut_unlike(corpus)
        return list(dict.fromkeys(map(_parent, self.ids))) if is_lifted else self.ids

    def _holds(self, ids: Sequence[str], corpus: Corpus) -> Mask:
        members = frozenset(self._ids_for(corpus))
        found = np.fromiter(map(members.__contains__, ids), bool, len(ids))
        if has_passages(corpus):
            found |= np.fromiter((_parent(name) in members for name in ids), bool, len(ids))
        return found


def _parent(name: str) -> str:
    return PASSAGE_NUMBER.sub("", name)


def checked_name(name: str) -> str:
    tidy = unicodedata.normalize("NFC", " ".join(name.split()))
    if not tidy or len(tidy) > _LONGEST_NAME:
        raise SplogError(f"Give the set a name of 1 to {_LONGEST_NAME} characters.")
    if JOINER.strip() in tidy:
        raise SplogError("A set's name cannot hold a semicolon: spreadsheets part names with it.")
    return tidy


def folded(name: str) -> str:
    """Fold a name, so that case, spacing and the encoding of a letter make no difference."""
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def members_of(sets: Sequence[NamedSet], corpus: Corpus) -> Mask:
    members = np.array([one.among(corpus) for one in sets], bool).reshape(len(sets), len(corpus))
    freeze(members)
    return members


def names_by_document(sets: Sequence[NamedSet], corpus: Corpus) -> pd.Series:
    """The sets as a column of the corpus."""
    names = np.full(len(corpus), "", object)
    for one in sets:
        rows = one.among(corpus)
        names[rows] = [cell + JOINER + one.name if cell else one.name for cell in names[rows]]
    return pd.Series(names, dtype="str", name=own_column(SET, corpus.metadata.columns))


def with_sets(corpus: Corpus, sets: Sequence[NamedSet]) -> Corpus:
    if not sets:
        return corpus
    column = names_by_document(sets, corpus)
    return replace(corpus, metadata=corpus.metadata.assign(**{str(column.name): column.array}))


def read_sets(file: File, corpus: Corpus) -> tuple[tuple[NamedSet, ...], tuple[str, ...]]:
    """Read sets, with any notices. A cell may name several, parted by semicolons."""
    draft = ReceiptDraft()
    table = read_small_table(file, draft, re.compile("[,\t;]").split, _IDS + _SETS)
    columns, known = _columns(table), _Ids(corpus)
    found: dict[str, list[tuple[str, ...]]] = defaultdict(list)
    for number, cells in table.rows:
        name, names, note, colour = ("" if at is None else cells[at] for at in columns)
        for one in filter(str.strip, names.split(JOINER.strip())):
            try:
                one = checked_name(one)
            except SplogError as error:
                raise SplogError(f"{file.name} row {number}: {error}") from None
            found[folded(one)].append((one, name and known.find(name), note, colour.lower()))
    if not found:
        raise SplogError(f"{file.name} names no set. Write a set's name beside each id.")
    sets = tuple(_set_from(rows, corpus) for rows in found.values())
    notices = [f"Set aside {name}: {reason}" for name, reason in draft.set_aside]
    if unknown := list(known.unknown):
        names = listed(unknown, _MOST_NAMED, 200, quoted=True)
        if not any(one.ids for one in sets):
            raise SplogError(f"No id in {file.name} is that of a document: {names}. Check the ids.")
        notices.append(f"Ignored {counted(len(unknown), 'unknown id')} in {file.name}: {names}.")
    return sets, tuple(notices)


def _set_from(rows: list[tuple[str, ...]], corpus: Corpus) -> NamedSet:
    """Make a set from its rows, with the first note and the first valid colour among them."""
    names, ids, notes, colours = zip(*rows, strict=True)
    note, colour = next(filter(None, notes), ""), next(filter(COLOUR.fullmatch, colours), "")
    split = corpus.split if any(map(PASSAGE_NUMBER.search, ids)) else ""
    return NamedSet(names[0], tuple(dict.fromkeys(filter(None, ids))), note, colour, split=split)


def _columns(table: SmallTable) -> Sequence[int | None]:
    """Find the columns of the ids, the sets, the notes and the colours."""
    if not table.header and len(table.rows[0].cells) == 2:
        return 0, 1, None, None
    if [*map(bare_name, table.header[:4])] == ["id", "set", "colour", "note"]:  # Splog's own
        return 0, 1, 3, 2
    # Beside a column `set` of the user's own, an export calls the named sets `set_2`.
    numbered = sorted(filter(re.compile(r"set\d+").fullmatch, map(bare_name, table.header)))
    ids, sets = (column_called(table.header, names) for names in (_IDS, (*numbered[::-1], *_SETS)))
    if ids is None or sets is None:
        has = f"It has: {listed(table.header, 12)}" if table.header else "It has no header"
        raise SplogError(f"{table.name} needs the columns id and set. {has}.")
    # In a wider table, such as a map's, a plain `note` is about the document.
    names = 1 if len(table.header) > 4 else None
    return ids, sets, *(column_called(table.header, one[:names]) for one in (_NOTES, _COLOURS))


class _Ids:
    """Finds documents, those that a filter left out too, and remembers what it could not."""

    def __init__(self, corpus: Corpus) -> None:
        names = [*corpus.ids, *(name for name, _ in corpus.receipt.set_aside)]
        if has_passages(corpus):
            names += [_parent(name) for name in names]
        self._exact = set(names)
        self._alike = {folded(name): name for name in reversed(names)}
        self.unknown: dict[str, None] = {}

    def find(self, given: str) -> str:
        for name in (given, unguarded(given)):  # a workbook made from a CSV keeps the guard
            if found := name if name in self._exact else self._alike.get(folded(name)):
                return found
        self.unknown[given] = None
        return ""
