"""Files -> one corpus. A bad file is set aside and never stops the rest."""

import posixpath
import re
from collections import Counter
from typing import NamedTuple

from splogcore.reading.archives import unpacked
from splogcore.reading.columns import table_documents
from splogcore.reading.count_tables import looks_like_counts, read_count_table
from splogcore.reading.formats import Job, open_file
from splogcore.reading.headers import peek
from splogcore.reading.limits import Allowance, LimitError
from splogcore.reading.metadata import metadata_frame
from splogcore.reading.parts import Account, Document, File, ReadOptions
from splogcore.reading.passages import split_documents
from splogcore.values.corpus import Corpus, CountTable
from splogcore.values.errors import SplogError
from splogcore.values.frames import unused_name
from splogcore.values.progress import report


class _Contents(NamedTuple):
    file: File
    documents: list[Document]
    is_table: bool
    counts: CountTable | None = None


def read_files(files: list[File], options: ReadOptions, account: Account | None = None) -> Corpus:
    account = account or Account()
    allowance = Allowance()
    plain = sorted(unpacked(files, allowance, account), key=_natural_order)
    contents = []
    for position, file in enumerate(plain):
        report("Reading files", position / len(plain))
        job = Job(file, options, Account(), allowance)
        try:
            contents.append(_read_file(job, alone=len(plain) == 1))
        except LimitError:
            raise
        except SplogError as error:
            account.leave_out(file.name, str(error))
        else:
            account.include(job.account)
    tables = [part for part in contents if part.counts]
    if len(tables) > 1:
        raise SplogError(
            f"{tables[0].file.name} and {tables[1].file.name} are both tables of counts. "
            "Give one at a time."
        )
    if tables:
        return build_corpus(tables[0].documents, options, account, tables[0].counts)
    return build_corpus(_merged(contents), options, account)


def build_corpus(
    documents: list[Document],
    options: ReadOptions,
    account: Account,
    table: CountTable | None = None,
) -> Corpus:
    if not documents:
        raise SplogError(_why_nothing(account))
    if table is None:
        documents = split_documents(documents, options.split, account)
    elif options.split not in (None, "none"):
        raise SplogError("A table of counts has no running text to split. Leave split unset.")
    metadata = metadata_frame([document.metadata for document in documents], account)
    ids = tuple(document.id for document in documents)
    texts = tuple(document.text for document in documents)
    return Corpus(ids, texts, metadata, account.receipt(len(ids)), table)


def _read_file(job: Job, alone: bool) -> _Contents:
    file, options, account = job.file, job.options, job.account
    opened = open_file(job)
    if isinstance(opened, str):
        if not opened.strip():
            raise SplogError("It has no text.")
        return _Contents(file, [Document(file.stem, opened.strip(), {})], is_table=False)
    head, table = peek(opened)
    may_guess = alone and options.matrix is None and not options.text_columns
    is_counts = options.matrix or options.transpose
    if not is_counts and may_guess and looks_like_counts(table.header, head):
        account.notices.append(f"{file.name} holds numbers, so it was read as a table of counts.")
        is_counts = True
    if is_counts:
        account.guess(file.name, "matrix", "counts")
        documents, counts = read_count_table(file.name, table, options, account)
        return _Contents(file, documents, True, counts)
    documents = table_documents(file.name, table, options, account)
    for document in documents:
        if not document.text:
            account.leave_out(
                document.id if alone else f"{file.name}, {document.id}", "It has no text."
            )
    return _Contents(file, [document for document in documents if document.text], is_table=True)


def _merged(contents: list[_Contents]) -> list[Document]:
    """All the files' documents, each with an id of its own and a note of where it came from."""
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


def _folders(names: list[str]) -> list[str]:
    """Each file's subfolder, less any top folder that only wraps them all."""
    paths = [posixpath.dirname(name).split("/") for name in names]
    shared = len(posixpath.commonprefix(paths))
    below = ["/".join(path[shared:]) for path in paths]
    return below if any(below) else [path[-1] for path in paths]


def _natural_order(file: File) -> list[tuple[str, int, str]]:
    """Puts 2.txt before 10.txt."""
    runs = re.findall(r"(\D*)(\d*)", file.name.casefold())
    return [(words, len(digits.lstrip("0")), digits.lstrip("0")) for words, digits in runs]


def _why_nothing(account: Account) -> str:
    reasons = [f"{name}: {reason}" for name, reason in account.set_aside]
    if not reasons:
        return "No documents were found. Give a CSV, text files, or a folder or zip of them."
    if len(reasons) == 1:
        return reasons[0]
    more = [f"And {len(reasons) - 5:,} more."] if len(reasons) > 5 else []
    return "\n".join(["No documents could be read.", *reasons[:5], *more])
