"""DataFrames, lists of strings and matrices that a program already holds -> a corpus."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from splogcore.reading.building import build_corpus
from splogcore.reading.decoding import encodable
from splogcore.reading.formats.cell_text import cell_text
from splogcore.reading.narrowing import narrowed
from splogcore.reading.parts import Document, File, ReadJob, ReadOptions, Row, Table
from splogcore.reading.tables.columns import table_documents
from splogcore.reading.tables.count_tables import checked_counts, require_names
from splogcore.reading.tables.exports import without_export_quirks
from splogcore.values.corpus import NO_TEXT, Corpus, CountTable, Receipt
from splogcore.values.messages import SplogError


def is_matrix(given: Any) -> bool:
    if isinstance(given, list | tuple):
        return bool(given) and isinstance(given[0], list | tuple | np.ndarray)
    return bool(sparse.issparse(given) or getattr(given, "ndim", None) == 2)


def as_corpus(given: Any) -> Corpus:
    if isinstance(given, Corpus):
        return given
    if is_matrix(given):
        return _of_matrix(given)
    if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
        raise SplogError(
            f"Expected a corpus or a list of strings, not one {type(given).__name__}. "
            "To count a file, read it first."
        )
    texts = list(given)
    if not texts:
        raise SplogError("The list of documents is empty.")
    for number, text in enumerate(texts, 1):
        if not isinstance(text, str):
            raise SplogError(f"Document {number} is {text!r}, not a string. Remove or replace it.")
    return _corpus(_numbered(len(texts)), tuple(map(encodable, texts)), None)


def read_frame(frame: pd.DataFrame, options: ReadOptions) -> Corpus:
    """Read it as a file of the same table would be read, and remember which row each id had."""
    if frame.empty:
        raise SplogError("There are no documents in it. Give a row, or a text, for each.")
    is_numeric = all(map(pd.api.types.is_numeric_dtype, frame.dtypes))
    if is_numeric and not (options.text_columns or options.matrix is False):
        corpus = _of_matrix(frame.T if options.transpose else frame)
        ids = None if options.transpose else pd.Series(corpus.ids, frame.index)
        return narrowed(
            replace(corpus, callers_rows=ids), replace(options, transpose=False, matrix=None)
        )
    job = ReadJob(File("The DataFrame", b""), options)
    table = without_export_quirks(job, _as_table(frame))
    rows, ids = list(table.rows), [""] * len(frame)
    documents = table_documents(job, table._replace(rows=rows))
    for row, document in zip(rows, documents, strict=False):
        if document.text:
            ids[row.number - 1] = document.id
        else:
            job.draft.leave_out(document.id, NO_TEXT)
    if options.vectors:  # a row of blanks has a vector too
        by_number = {row.number: one for row, one in zip(rows, documents, strict=False)}
        numbers = range(1, len(frame) + 1)
        job.draft.in_order += [by_number.get(n) or Document(str(n), "", {}) for n in numbers]
    if not (documents := [document for document in documents if document.text]):
        raise SplogError("No row has any text. Choose another text_column.")
    corpus = build_corpus(documents, options, job.draft, None)
    return replace(corpus, callers_rows=pd.Series(ids, frame.index))


def _as_table(frame: pd.DataFrame) -> Table:
    """Turn a DataFrame into a table.

    An index of distinct names gives the ids, unless a column does.
    """
    is_named = frame.index.inferred_type == "string" and frame.index.is_unique
    if is_named and "id" not in {str(name).casefold() for name in frame.columns}:
        frame = frame.rename_axis("id").reset_index()
    cells = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    rows = (Row(number, list(map(_cell_text, row))) for number, row in enumerate(cells, 1))
    return Table([cell_text(name).strip() for name in frame.columns], rows)


def _cell_text(value: object) -> str:
    return cell_text(value.tolist() if isinstance(value, np.ndarray) else value)


def _of_matrix(given: Any) -> Corpus:
    try:
        if np.iscomplexobj(given):
            raise TypeError
        cells = given if sparse.issparse(given) else np.asarray(given, dtype=np.float64)
        matrix = sparse.csr_array(cells, dtype=np.float64, copy=True)
        rows, columns = matrix.shape
    except (TypeError, ValueError) as error:
        raise SplogError(
            "A matrix of counts must have rows of one length that hold only real numbers."
        ) from error
    ids, terms = _numbered(rows), _numbered(columns)
    if isinstance(given, pd.DataFrame):
        ids, terms = tuple(map(str, given.index)), tuple(map(str, given.columns))
    require_names("row", ids)
    require_names("column", terms)
    return _corpus(
        ids, ("",) * rows, CountTable(checked_counts(matrix, ids, terms, is_signed=True), terms)
    )


def _numbered(length: int) -> tuple[str, ...]:
    return tuple(map(str, range(1, length + 1)))


def _corpus(ids: tuple[str, ...], texts: tuple[str, ...], table: CountTable | None) -> Corpus:
    return Corpus(ids, texts, pd.DataFrame(index=range(len(ids))), Receipt(len(ids)), table)
