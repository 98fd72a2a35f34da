"""A spreadsheet of ids and sets -> named sets."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from splogcore.findings.sets import COLOUR, NamedSet, checked_name, folded
from splogcore.reading.formats.guards import unguarded
from splogcore.reading.parts import File, ReceiptDraft
from splogcore.reading.passages import PASSAGE_NUMBER, has_passages
from splogcore.reading.small_tables import SmallTable, cell_name, column_called, read_small_table
from splogcore.values.corpus import Corpus
from splogcore.values.errors import SplogError
from splogcore.values.frames import JOINER
from splogcore.values.wording import counted, listed

_IDS, _SETS = ("id", "documentid", "docid", "document"), ("set", "sets", "setname")
_NOTES, _COLOURS = ("setnote", "note"), ("setcolour", "colour", "color")
_MOST_NAMED = 50


class ReadSets(NamedTuple):
    sets: tuple[NamedSet, ...]
    notices: tuple[str, ...]


def read_sets(file: File, corpus: Corpus) -> ReadSets:
    """A row is a membership; a cell may name several sets, parted by semicolons."""
    draft = ReceiptDraft()
    table = read_small_table(file, draft, re.compile("[,\t;]").split, _IDS + _SETS)
    columns, known = _columns(table), _Ids(corpus)
    found: dict[str, _Draft] = {}
    for number, cells in table.rows:
        name, names, note, colour = ("" if at is None else cells[at] for at in columns)
        for one in filter(str.strip, names.split(JOINER.strip())):
            try:
                one = checked_name(one)
            except SplogError as error:
                raise SplogError(f"{file.name} row {number}: {error}") from None
            kept = found.setdefault(folded(one), _Draft(one))
            kept.add(name and known.find(name), note, colour.lower())
    if not found:
        raise SplogError(f"{file.name} names no set. Write a set's name beside each id.")
    notices = [f"Set aside {name}: {reason}" for name, reason in draft.set_aside]
    if unknown := list(known.unknown):
        names = listed(unknown, _MOST_NAMED, 200, quoted=True)
        if not any(one.ids for one in found.values()):
            raise SplogError(f"No id in {file.name} is that of a document: {names}. Check the ids.")
        notices.append(f"Ignored {counted(len(unknown), 'unknown id')} in {file.name}: {names}.")
    return ReadSets(tuple(one.done(corpus) for one in found.values()), tuple(notices))


def _columns(table: SmallTable) -> Sequence[int | None]:
    """Those of the ids, the sets, the notes and the colours."""
    if not table.header and len(table.rows[0].cells) == 2:
        return 0, 1, None, None
    # Beside a column `set` of the user's own, an export calls the named sets `set_2`.
    numbered = sorted(filter(re.compile(r"set\d+").fullmatch, map(cell_name, table.header)))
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
            names += [PASSAGE_NUMBER.sub("", name) for name in names]
        self._exact = set(names)
        self._alike = {folded(name): name for name in reversed(names)}
        self.unknown: dict[str, None] = {}

    def find(self, given: str) -> str:
        for name in (given, unguarded(given)):  # a workbook made from a CSV keeps the guard
            if found := name if name in self._exact else self._alike.get(folded(name)):
                return found
        self.unknown[given] = None
        return ""


class _Draft:
    def __init__(self, name: str) -> None:
        self.name, self.note, self.colour = name, "", ""
        self.ids: dict[str, None] = {}

    def add(self, name: str, note: str, colour: str) -> None:
        self.ids |= {name: None} if name else {}
        self.note = self.note or note
        self.colour = self.colour or (colour if COLOUR.fullmatch(colour) else "")

    def done(self, corpus: Corpus) -> NamedSet:
        is_of_passages = any(map(PASSAGE_NUMBER.search, self.ids))
        split = corpus.split * is_of_passages
        return NamedSet(self.name, tuple(self.ids), self.note, self.colour, split=split)
