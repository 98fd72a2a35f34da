"""Join a table of metadata to documents, by id or by file name."""

import posixpath
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from splogcore.reading.archives import reading_one
from splogcore.reading.formats import open_table
from splogcore.reading.parts import Document, File, ReadOptions, ReceiptDraft
from splogcore.reading.passages import PASSAGE_NUMBER
from splogcore.reading.tables.columns import columns_of
from splogcore.values.errors import SplogError
from splogcore.values.frames import unused_name
from splogcore.values.wording import counted, listed

_KEY_NAMES = ("id", "file", "filename", "file name", "file_name", "path", "document", "doc_id")

Positions = tuple[int, ...]  # of one document, or of the passages that were cut from one


def join_metadata(documents: list[Document], file: File, draft: ReceiptDraft) -> None:
    name, own = file.name, ReceiptDraft()
    columns, key, matches = _matched(documents, file, own)
    taken = {column for document in documents for column in document.metadata}
    names = {c: unused_name(c, taken | columns.keys()) if c in taken else c for c in columns}
    joined: set[int] = set()
    for row, positions in enumerate(matches):
        if not positions or not joined.isdisjoint(positions):
            own.unmatched_rows.append(columns[key][row] or f"(row {row + 1})")
            continue
        joined.update(positions)
        extra = {names[c]: cells[row] for c, cells in columns.items() if c != key}
        for position in positions:
            documents[position].metadata.update(extra)
    if unmatched := own.unmatched_rows:
        own.notices.append(
            f"{name}, joined by column {key}: {counted(len(unmatched), 'row')} left "
            f"over, for no document or a repeated one: {listed(unmatched, 20)}."
        )
    if bare := [d.id for position, d in enumerate(documents) if position not in joined]:
        own.notices.append(
            f"{name} has no row for {counted(len(bare), 'document')}: {listed(bare, 20)}."
        )
    own.guesses.clear()  # the controls that override guesses are for the documents' files
    draft.include(own)


def described_by(file: File, documents: list[Document]) -> int:
    """How many of them the file names; 0 unless it is a table that looks like their metadata."""
    try:
        columns, key, matches = _matched(documents, file, ReceiptDraft())
    except SplogError:
        return 0
    is_numbers = key.casefold() not in _KEY_NAMES and all(map(str.isdecimal, columns[key]))
    if is_numbers and not documents[0].file:
        return 0  # any column of small numbers matches row numbers
    found = len(set(matches) - {()})
    return found if 2 * found >= min(len(matches), len(documents)) else 0


def _matched(
    documents: list[Document], file: File, draft: ReceiptDraft
) -> tuple[dict[str, list[str]], str, list[Positions]]:
    """The table's columns, the one that names documents, and what each of its cells names."""
    with reading_one(file, ReadOptions(), draft) as job:
        columns = columns_of(open_table(job))
    names = _Names(documents)
    matches = {column: list(map(names.find, cells)) for column, cells in columns.items()}

    def merit(column: str) -> tuple[bool, int]:
        found = len(set(matches[column]) - {()})
        return found > 0 and column.casefold() in _KEY_NAMES, found

    key = max(columns, key=merit, default=None)
    if key is None or not merit(key)[1]:
        raise SplogError(
            f"No column of {file.name} holds the documents' ids or file names, such as "
            f"{listed([document.id for document in documents[:3]])}. Add one, called id."
        )
    return columns, key, matches[key]


class _Names:
    """Every way to name each document. A name that two documents share names neither."""

    def __init__(self, documents: list[Document]) -> None:
        self._ids = {document.id: (position,) for position, document in enumerate(documents)}
        spelled: list[tuple[set[str], Positions]] = []
        # A project keeps no file names, but a file's id is its path without the suffix.
        by_path: dict[str, list[int]] = defaultdict(list)
        for position, document in enumerate(documents):
            tails = _tails(document.file) if document.file else set()
            stems = {posixpath.splitext(tail)[0] for tail in tails}
            spelled.append(({_loose(document.id)} | tails | stems, (position,)))
            if not document.file:
                by_path[PASSAGE_NUMBER.sub("", document.id)].append(position)
        self._spellings = _unshared(spelled)
        self._paths = _unshared((_tails(path), (*at,)) for path, at in by_path.items())
        self._paths |= _unshared(({_loose(path)}, (*at,)) for path, at in by_path.items())

    def find(self, cell: str) -> Positions:
        if cell in self._ids:
            return self._ids[cell]
        if (name := _loose(cell)) in self._spellings:
            return self._spellings[name]
        return self._paths.get(name) or self._paths.get(File(name, b"").stem, ())


def _loose(name: str) -> str:
    return unicodedata.normalize("NFC", name).replace("\\", "/").removeprefix("./").casefold()


def _tails(path: str) -> set[str]:
    folders = _loose(path).split("/")
    return {"/".join(folders[start:]) for start in range(len(folders))} - {""}


def _unshared(spelled: Iterable[tuple[set[str], Positions]]) -> dict[str, Positions]:
    found: dict[str, Positions] = {}
    for names, positions in spelled:
        for name in names:
            found[name] = () if name in found else positions
    return found
