"""Which row of a table names which document, by ids, file names or the cells of a column."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence

from splogcore.reading.parts import Document, File
from splogcore.reading.passages import PASSAGE_NUMBER

_ROW_NUMBER = re.compile(r"(.+/|)\d+(?:#\d+)*")

Positions = Sequence[int]  # of the documents that share a name
# Ways to spell a cell, the strictest first, each with the documents that go by such a spelling.
Index = list[tuple[Callable[[str], str], Mapping[str, Positions]]]


def matched(index: Index, cells: list[str]) -> tuple[dict[int, int], int]:
    """Each document's row, and how many have none because several rows name them."""
    claims: dict[int, list[int]] = {}
    for spell, known in index:
        rows_called: dict[str, list[int]] = defaultdict(list)
        for row, cell in enumerate(cells) if known else ():
            if cell:
                rows_called[spell(cell)].append(row)
        new: dict[int, list[int]] = {}
        for name in rows_called.keys() & known.keys():
            for position in known[name]:
                new[position] = new.get(position, []) + rows_called[name][:2]
        claims = new | claims
    found = {position: rows[0] for position, rows in claims.items() if len(rows) == 1}
    return found, len(claims) - len(found)


def index_of_cells(cells: Iterable[str], are_ids: bool) -> Index:
    """Ids that differ only in case or zeros, as 07 and 7 do, are told apart."""
    exact: dict[str, list[int]] = defaultdict(list)
    for position, cell in enumerate(cells):
        exact[cell].append(position)
    if are_ids:
        return [(str, exact), (_loose, _unshared(({_loose(c)}, at) for c, at in exact.items()))]
    alike: dict[str, list[int]] = defaultdict(list)
    for cell, positions in exact.items():
        alike[_loose(cell)] += positions
    return [(str, exact), (_loose, alike)]


def index_of_ids(documents: list[Document], numbered: Container[str]) -> Index:
    """Every way to name each document. A name that two documents share names neither.

    After a prefix in `numbered`, such as "" or "wave2/", stands a row number: no name by itself.
    """
    ids: dict[str, Positions] = {}
    spelled: list[tuple[set[str], Positions]] = []
    # A project keeps no file names, but a file's id is its path without the suffix.
    by_path: dict[str, list[int]] = defaultdict(list)
    for position, document in enumerate(documents):
        if not (document.id.isdecimal() and "" in numbered) or document.file:
            ids[document.id] = (position,)
        if document.file:
            stems = _tails(posixpath.splitext(document.file)[0])
            spelled.append(({_loose(document.id), *_tails(document.file), *stems}, (position,)))
        else:
            by_path[PASSAGE_NUMBER.sub("", document.id)].append(position)
    rows = {path for path in by_path if (row := _ROW_NUMBER.fullmatch(path)) and row[1] in numbered}
    paths = _unshared((_tails(path), at) for path, at in by_path.items() if path not in rows)
    whole = {path: at for path, at in by_path.items() if "/" in path or path not in rows}
    paths |= _unshared(({_loose(path)}, at) for path, at in whole.items())

    def stem(name: str) -> str:
        return _loose(File(_loose(name), b"").stem) if "." in name and name not in whole else ""

    return [(str, whole | ids), (_loose, _unshared(spelled) | paths), (stem, paths)]


def _loose(name: str) -> str:
    """In any case, with either slash, and a number as a spreadsheet would leave it."""
    name = unicodedata.normalize("NFKC", name)
    if name.isdecimal() or (name.endswith(".0") and name[:-2].isdecimal()):
        return name.removesuffix(".0").lstrip("0") or "0"
    return name.replace("\\", "/").removeprefix("./").casefold()


def _tails(path: str) -> set[str]:
    folders = _loose(path).split("/")
    return {_loose("/".join(folders[start:])) for start in range(len(folders))} - {""}


def _unshared(spelled: Iterable[tuple[set[str], Positions]]) -> dict[str, Positions]:
    found: dict[str, Positions] = {}
    for names, positions in spelled:
        for name in names:
            found[name] = () if name in found else positions
    return found
