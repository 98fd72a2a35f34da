"""Documents from several files -> one list, with ids of their own and a note of their origin."""

import posixpath
import re
from collections import Counter
from typing import NamedTuple

from splogcore.reading.parts import Document, File, ReceiptDraft
from splogcore.values.corpus import CountTable
from splogcore.values.frames import unused_name

_AUTHOR_TITLE = re.compile(r"([^\W\d_][^\d_]*)_(.+)")


class FileContents(NamedTuple):
    file: File
    documents: list[Document]
    is_table: bool
    counts: CountTable | None = None


def merged(contents: list[FileContents]) -> list[Document]:
    if len(contents) == 1 and contents[0].is_table:
        return contents[0].documents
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


def add_authors(documents: list[Document], draft: ReceiptDraft) -> None:
    """Names like Austen_Emma.txt give a column `author`, unless the metadata has one."""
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
