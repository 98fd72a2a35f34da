"""Join a table of metadata to documents, by id or by file name."""

import posixpath
import unicodedata
from collections.abc import Mapping, Sequence

from splogcore.reading.archives import reading_one
from splogcore.reading.formats import open_table
from splogcore.reading.parts import Document, File, ReadOptions, ReceiptDraft
from splogcore.reading.tables.columns import columns_of
from splogcore.values.errors import SplogError
from splogcore.values.frames import unused_name
from splogcore.values.wording import counted, listed

_KEY_NAMES = ("id", "file", "filename", "file name", "file_name", "path", "document", "doc_id")
_SHARED = -1


def join_metadata(documents: list[Document], file: File, draft: ReceiptDraft) -> None:
    name, own = file.name, ReceiptDraft()
    with reading_one(file, ReadOptions(), own) as job:
        columns = columns_of(open_table(job))
    spellings = _spellings(documents)
    matches = {column: _matches(cells, spellings) for column, cells in columns.items()}

    def merit(column: str) -> tuple[bool, int]:
        found = len(set(matches[column]) - {None})
        return found > 0 and column.casefold() in _KEY_NAMES, found

    key = max(columns, key=merit, default=None)
    if key is None or not merit(key)[1]:
        raise SplogError(
            f"No column of {name} holds the documents' ids or file names, such as "
            f"{listed([document.id for document in documents[:3]])}. Add one, called id."
        )
    taken = {column for document in documents for column in document.metadata}
    names = {c: unused_name(c, taken | columns.keys()) if c in taken else c for c in columns}
    joined: set[int] = set()
    for row, position in enumerate(matches[key]):
        if position is None or position in joined:
            own.unmatched_rows.append(columns[key][row] or f"(row {row + 1})")
        else:
            joined.add(position)
            extra = {names[c]: cells[row] for c, cells in columns.items() if c != key}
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


def _loose(name: str) -> str:
    return unicodedata.normalize("NFC", name).replace("\\", "/").removeprefix("./").casefold()


def _spellings(documents: list[Document]) -> dict[str, int]:
    """Every way to name each document. A name that two documents share names neither."""
    spellings: dict[str, int] = {}
    for position, document in enumerate(documents):
        names = {_loose(document.id)}
        if document.file:
            folders = _loose(document.file).split("/")
            tails = {"/".join(folders[start:]) for start in range(len(folders))}
            names |= tails | {posixpath.splitext(tail)[0] for tail in tails}
        for spelling in names:
            spellings[spelling] = _SHARED if spelling in spellings else position
    return spellings | {document.id: position for position, document in enumerate(documents)}


def _matches(cells: Sequence[str], spellings: Mapping[str, int]) -> list[int | None]:
    found = (spellings.get(cell, spellings.get(_loose(cell), _SHARED)) for cell in cells)
    return [None if position == _SHARED else position for position in found]
