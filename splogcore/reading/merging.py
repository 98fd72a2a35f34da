"""Documents from several files -> one list, with ids of their own and a note of their origin."""

import posixpath
import re
from collections import Counter
from collections.abc import Hashable, Mapping
from typing import NamedTuple

from splogcore.reading.parts import Document, File, ReceiptDraft
from splogcore.reading.tables.columns import ROW_NUMBERS
from splogcore.reading.tables.names import by_meaning, is_respondent, respelled
from splogcore.values.corpus import CountTable
from splogcore.values.frames import unused_name
from splogcore.values.messages import listed

_AUTHOR_TITLE = re.compile(r"([^\W\d_][^\d_]*)_(.+)")
_TOLD_APART = 0.9  # of the rows; two may well come in the same second
_TIME = re.compile(r"(?<![\d:])(?!00:00)\d\d?:\d\d")
_KNOWN = "It is in the corpus already, with the same text."
_EDITED = "It is in the corpus already, with the answer that an earlier export gave."


class FileContents(NamedTuple):
    file: File
    documents: list[Document]
    is_table: bool
    counts: CountTable | None = None


def merged(contents: list[FileContents], draft: ReceiptDraft) -> list[Document]:
    """Put the documents of several files in one list, with like columns and distinct ids."""
    if len(contents) == 1 and contents[0].is_table:
        return contents[0].documents
    contents = _without_repeated_respondents(contents, draft)
    _unify_columns(contents, draft)
    uses = Counter(document.id for part in contents for document in part.documents)
    columns = {name for part in contents for first in part.documents[:1] for name in first.metadata}
    folders = _folders([part.file.name for part in contents])
    has_folders = any(folders)
    taken: dict[str, Document] = {}
    for part, folder in zip(contents, folders, strict=True):
        clashes = any(uses[document.id] > 1 for document in part.documents)
        for document in part.documents:
            if clashes:
                document.id = f"{part.file.stem}/{document.id}" if part.is_table else part.file.name
            document.id = unused_name(document.id, taken)
            taken[document.id] = document
            if has_folders:
                document.metadata[unused_name("folder", columns)] = folder
            if part.is_table:
                document.metadata[unused_name("file", columns)] = part.file.name
    return list(taken.values())


def repeated(documents: list[Document], earlier: Mapping[str, str], column: str) -> dict[str, str]:
    """The ids that an earlier export has given already, each with the reason to set it aside.

    `earlier` has the text for each id, and `column` is where the ids came from.
    """
    met = [one for one in documents if one.id in earlier]
    # Cutting into passages leaves all but the spaces as they were.
    same = {one.id for one in met if "".join(earlier[one.id].split()) == "".join(one.text.split())}
    if column == ROW_NUMBERS and len(same) < len(met):
        return {}  # another file's fifth row is another answer, even in the same words
    if not is_respondent(column):
        return {one.id: _KNOWN for one in met if one.id in same}
    if 2 * len(same) <= len(met):
        return {}  # the same people were asked again
    return {one.id: _KNOWN if one.id in same else _EDITED for one in met}


def _without_repeated_respondents(
    contents: list[FileContents], draft: ReceiptDraft
) -> list[FileContents]:
    id_columns = {guess.file: guess.value for guess in draft.guesses if guess.option == "id_column"}
    earlier: dict[str, str] = {}
    rows: set[Hashable] = set()
    kept = []
    for part in contents:
        if is_respondent(column := id_columns.get(part.file.name, "")):
            reasons = repeated(part.documents, earlier, column)
            earlier |= {one.id: one.text for one in part.documents if one.id not in reasons}
        else:
            reasons = _repeated_rows(part.documents, rows, column) if part.is_table else {}
        for name, reason in reasons.items():
            draft.leave_out(f"{part.file.stem}/{name}", reason)
        kept.append(part._replace(documents=[d for d in part.documents if d.id not in reasons]))
    return kept


def _repeated_rows(documents: list[Document], rows: set[Hashable], column: str) -> dict[str, str]:
    """Find what a later export repeats cell for cell of the earlier `rows`, and add its own.

    It must repeat most, with their times or else with texts that mostly differ: in two waves,
    many may answer "Good" twice.
    """
    own = {one.id: _filled_cells(one, column != ROW_NUMBERS) for one in documents}
    if len({(name, cells) for name, _, cells in own.values()}) <= max(_TOLD_APART * len(own), 1):
        return {}  # no id or time tells its rows apart
    met = [one for one in documents if own[one.id] in rows]
    is_varied = 2 * len({one.text for one in met}) > max(len(met), 2)
    is_timed = bool(met) and any(map(_TIME.search, met[0].metadata.values()))
    is_later = (is_varied or is_timed) and 2 * len(met) > min(len(own), len(rows))
    rows.update(own.values())
    return {one.id: _KNOWN for one in met if is_later}


def _filled_cells(document: Document, with_id: bool) -> tuple[object, str, frozenset[str]]:
    """Give what two exports of a row share, whatever their columns' order or their format."""
    cells = (cell.removesuffix(" 00:00:00") for cell in document.metadata.values() if cell)
    return with_id and document.id, document.text, frozenset(cells)


def _unify_columns(contents: list[FileContents], draft: ReceiptDraft) -> None:
    """Give the plainest name to columns of several files that differ in case or are synonyms."""
    headers = [tuple(part.documents[0].metadata) if part.documents else () for part in contents]
    usual = by_meaning(dict.fromkeys(name for header in headers for name in header))
    changes = {header: respelled(header, usual) for header in dict.fromkeys(headers)}
    for part, header in zip(contents, headers, strict=True):
        rename_columns(part.documents, changes[header], draft)


def rename_columns(documents: list[Document], names: dict[str, str], draft: ReceiptDraft) -> None:
    if pairs := [f"{old} as {new}" for old, new in names.items()]:
        draft.notices.append(f"Columns that mean the same were read as one: {listed(pairs, 20)}.")
        for document in documents:
            document.metadata = {names.get(c, c): cell for c, cell in document.metadata.items()}


def add_authors(documents: list[Document], draft: ReceiptDraft) -> None:
    """Take a column `author` from names like Austen_Emma.txt, unless the metadata has one."""
    files = [document for document in documents if document.file]
    stems = (posixpath.basename(File(document.file, b"").stem) for document in files)
    named = [
        (document, match)
        for document, stem in zip(files, stems, strict=True)
        if (match := _AUTHOR_TITLE.fullmatch(stem))
    ]
    # doc_1, doc_2 and so on have neither authors nor titles.
    is_telling = len({match[1] for _, match in named}) > 1 or all(
        match[1][0].isupper() and match[2][0].isalpha() for _, match in named
    )
    has_column = any(name.casefold() == "author" for d in documents for name in d.metadata)
    if len(named) >= max(2, 0.8 * len(files)) and is_telling and not has_column:
        for document, match in named:
            document.metadata["author"] = match[1].strip()
        draft.notices.append("The column author is the part of each file's name before its _.")


def _folders(names: list[str]) -> list[str]:
    """Each file's subfolder, less any top folder that only wraps them all."""
    paths = [posixpath.dirname(name).split("/") for name in names]
    shared = len(posixpath.commonprefix(paths))
    below = ["/".join(path[shared:]) for path in paths]
    return below if any(below) else [path[-1] for path in paths]
