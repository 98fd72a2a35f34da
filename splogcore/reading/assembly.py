"""Files -> one corpus. A bad file is set aside and never stops the rest."""

import posixpath
from statistics import fmean

from splogcore.reading.archives import unpacked
from splogcore.reading.building import build_corpus
from splogcore.reading.formats import PLAIN_TEXT, open_file
from splogcore.reading.formats.hyphens import mend_broken_words
from splogcore.reading.formats.recognising import main_files
from splogcore.reading.joining import described_by, join_metadata
from splogcore.reading.limits import Allowance, LimitError
from splogcore.reading.merging import FileContents, merged
from splogcore.reading.own_vectors import check_order, with_blank_rows
from splogcore.reading.parts import (
    Document,
    File,
    ReadJob,
    ReadOptions,
    ReceiptDraft,
    natural_order,
)
from splogcore.reading.tables.columns import table_documents
from splogcore.reading.tables.count_tables import looks_like_counts, read_count_table
from splogcore.reading.tables.exports import without_export_quirks
from splogcore.reading.tables.headers import peek
from splogcore.reading.tables.rare_fields import gather_rare_fields
from splogcore.runtime import costs, memory
from splogcore.runtime.progress import report
from splogcore.values.corpus import NO_TEXT, Corpus, CountTable, Guess
from splogcore.values.messages import SplogError, counted

SHEET = "metadata"  # the option of the guess that names a table which seems to be metadata
_METADATA_NAMES = ("metadata.csv", "metadata.tsv", "metadata.xlsx")
_SHEET_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods")
_GUESSED_COUNTS = "It has no column of text, so it was read as a table of counts."
_REASONS_GIVEN, _SHEETS_TRIED, _ROWS_TRIED = 5, 5, 200


def read_files(
    files: list[File], options: ReadOptions, draft: ReceiptDraft | None = None
) -> Corpus:
    """Read files and archives into one corpus, whose receipt accounts for every one."""
    draft = draft or ReceiptDraft()
    with memory.holding(costs.of_reading(sum(len(file.data) for file in files))):
        documents, counts = read_documents(files, options, draft)
    return build_corpus(documents, options, draft, counts)


def file_among(files: list[File], name: str) -> File:
    """Find a file by its name in the receipt, which may lead into an archive."""
    return next(file for file in unpacked(files, Allowance(), ReceiptDraft()) if file.name == name)


def read_documents(
    files: list[File], options: ReadOptions, draft: ReceiptDraft
) -> tuple[list[Document], CountTable | None]:
    """Unpack and open the files, and give their documents, with any table of counts."""
    allowance = Allowance()
    plain = sorted(unpacked(files, allowance, draft), key=natural_order)
    metadata = options.metadata or _metadata_among(plain)
    if len(plain) > 1:
        others = [one.data for one in (metadata, options.vectors) if isinstance(one, File)]
        plain = [file for file in plain if file.data not in others]
    plain, beside = main_files(plain, draft)
    draft.notices += check_order(files, plain, options)
    contents = []
    for position, file in enumerate(plain):
        report("Reading files", position / len(plain))
        job = ReadJob(file, options, allowance=allowance, alone=len(plain) == 1, beside=beside)
        try:
            contents.append(_read_file(job))
        except LimitError:
            raise
        except SplogError as error:
            draft.leave_out(file.name, f"{error}{_how_it_was_tried(job)}")
        else:
            job.draft.in_order = job.draft.in_order or contents[-1].documents
            draft.include(job.draft)
    if (counts := next((part.counts for part in contents if part.counts), None)) and contents[1:]:
        raise SplogError(
            f"{contents[0].file.name} and {contents[1].file.name} are both tables of counts. "
            "Give one at a time."
        )
    # Where each line of a plain text is a document, no word runs on into the next.
    apart = PLAIN_TEXT.suffixes if options.split == "lines" else ()
    texts = (part for part in contents if not part.is_table and part.file.suffix not in apart)
    mend_broken_words([part.documents[0] for part in texts], draft)
    if not metadata:  # before merging renames the ids that a sheet shares with its texts
        _point_out_metadata(plain, contents, draft)
    documents = merged(contents, draft)
    gather_rare_fields([document.metadata for document in documents], options, draft)
    if not documents:
        raise SplogError(_why_nothing(draft))
    if metadata and not options.metadata:
        with draft.leaving_out_on_error(metadata.name):
            join_metadata(documents, metadata, draft, options.join_on)
            draft.notices.append(
                f"{metadata.name} was joined to the other files as their metadata."
            )
    return documents, counts


def _point_out_metadata(
    files: list[File], contents: list[FileContents], draft: ReceiptDraft
) -> None:
    read = {part.file.name: part.documents for part in contents}
    for sheet in [file for file in files if file.suffix in _SHEET_SUFFIXES][:_SHEETS_TRIED]:
        own = read.get(sheet.name, [])
        texts = [
            document
            for part in contents
            if part.file is not sheet and (not part.is_table or _outweigh(part.documents, own))
            for document in part.documents
        ]
        guesses = [guess for guess in draft.guesses if guess.file != sheet.name]
        if texts and (found := described_by(sheet, texts, guesses)):
            named = counted(found, "other file" if texts[0].file else "document")
            draft.guesses.append(Guess(sheet.name, SHEET, "none"))
            draft.notices.append(
                f"{sheet.name} names {named}, so it may be their metadata. "
                "To join it to them, give it as such (--metadata)."
            )


def _outweigh(rows: list[Document], sheet: list[Document]) -> bool:
    """Whether a table's texts are far longer than a sheet's, which is no further part of it."""
    if not (rows and sheet):
        return True
    columns = rows[0].metadata.keys()
    long, short = (fmean(len(row.text) for row in table[:_ROWS_TRIED]) for table in (rows, sheet))
    return long > 2 * short and (not columns or columns != sheet[0].metadata.keys())


def _read_file(job: ReadJob) -> FileContents:
    file, options, draft = job.file, job.options, job.draft
    opened = open_file(job)
    is_counts = bool(options.matrix or options.transpose)
    if isinstance(opened, str):
        if is_counts:
            raise SplogError("It is running text, not a table of counts.")
        return _whole_file(file, opened.strip(), job.metadata)
    head, table = peek(without_export_quirks(job, opened))
    may_guess = job.alone and options.matrix is None and not options.text_columns
    may_guess = may_guess and not isinstance(options.vectors, str)
    if not is_counts and may_guess and looks_like_counts(table, head, options.id_column):
        job.notice(_GUESSED_COUNTS)
        is_counts = True
    if is_counts:
        documents, counts = read_count_table(job, table)
        return FileContents(file, documents, True, counts)
    documents = table_documents(job, table)
    if [document.id for document in documents] == [file.stem]:  # as a saved message is
        return _whole_file(file, documents[0].text, documents[0].metadata)
    draft.in_order = with_blank_rows(documents, job) if options.vectors else documents
    for document in documents:
        if not document.text:
            name = document.id if job.alone else f"{file.stem}/{document.id}"
            draft.leave_out(name, NO_TEXT)
    return FileContents(file, [document for document in documents if document.text], is_table=True)


def _whole_file(file: File, text: str, metadata: dict[str, str]) -> FileContents:
    if not text:
        raise SplogError(NO_TEXT)
    return FileContents(file, [Document(file.stem, text, metadata, file.name)], is_table=False)


def _how_it_was_tried(job: ReadJob) -> str:
    """Say how a file was read, since a wrong guess can surface as a fault about something else."""
    if any(_GUESSED_COUNTS in notice for notice in job.draft.notices):
        return f" {_GUESSED_COUNTS}"
    chosen = {name: getattr(job.options, name) for name in ("encoding", "separator", "header_row")}
    given = [f"{name.replace('_', ' ')} {v}" for name, v in chosen.items() if v is not None]
    return f" It was read with {' and '.join(given)}." if given and job.draft.guesses else ""


def _metadata_among(files: list[File]) -> File | None:
    found = [file for file in files if posixpath.basename(file.name).lower() in _METADATA_NAMES]
    return found[0] if len(found) == 1 and len(files) > 1 else None


def _why_nothing(draft: ReceiptDraft) -> str:
    reasons = [f"{name}: {reason}" for name, reason in draft.set_aside]
    if not reasons:
        return "No documents were found. Give a table, texts, or a folder or zip of them."
    if len(reasons) == 1:
        return reasons[0]
    more = len(reasons) - _REASONS_GIVEN
    rest = [f"And {more:,} more."] if more > 0 else []
    return "\n".join(["No documents could be read.", *reasons[:_REASONS_GIVEN], *rest])
