"""Counts with a cell on each row: a document, a term and a number."""

from array import array
from typing import NamedTuple

import numpy as np
from scipy import sparse

from splogcore.reading.parts import Document, ReadJob, Row, Table
from splogcore.reading.tables.columns import ROW_NUMBERS, find_column
from splogcore.reading.tables.names import UNNAMED, bare_name, column_names
from splogcore.reading.tables.numbers import MISSING, CountReader, looks_numeric
from splogcore.values.arrays import Sparse
from splogcore.values.messages import SplogError, counted, listed

_DOCUMENTS = "document doc docid documentid docs id file filename row i var1"
_TERMS = "term terms word words token feature lemma ngram bigram termid wordid column col j var2"
_COUNTS = "count counts n freq frequency tf occurrences value weight tfidf x v"
_MOST_COLUMNS = 10  # a wider table may have terms that are called word and count


class Triple(NamedTuple):
    document: int
    term: int
    number: int


def triple_columns(header: list[str], head: list[Row], is_counts: bool) -> Triple | None:
    """Find the columns of document, term and count: by name, or in known counts by their kinds."""
    if not 3 <= len(header) <= _MOST_COLUMNS or not head:
        return None
    cells = [[row.cells[column].strip() for row in head] for column in range(len(header))]
    numeric = list(map(_is_numeric, cells))
    has_row_numbers = len(header) > 3 and header[0].casefold() in UNNAMED and numeric[0]
    used = [c for c in range(has_row_numbers, len(header)) if header[c] or any(cells[c])]
    names = {bare_name(header[column]): column for column in used}
    document, term, count = (
        next((names[name] for name in known.split() if name in names), None)
        for known in (_DOCUMENTS, _TERMS, _COUNTS)
    )
    if term is None or count is None:
        if not is_counts or len(used) != 3 or numeric[used[1]]:
            return None
        term, count = used[1] if term is None else term, used[2]
    others = [column for column in used if column not in (term, count)]
    document = others[0] if document is None and others else document
    if document is None or len({document, term, count}) < 3 or not numeric[count]:
        return None
    repeats = [len(set(cells[column])) < len(head) for column in (document, term)]
    is_long = repeats[0] if numeric[term] else any(repeats)
    return Triple(document, term, count) if is_long or (is_counts and not numeric[term]) else None


def _is_numeric(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell.casefold() not in MISSING]
    return 2 * sum(map(looks_numeric, filled)) >= len(filled)


def read_triples(
    job: ReadJob, table: Table, columns: Triple, reader: CountReader
) -> tuple[list[Document], list[str], Sparse]:
    names = column_names(table.header)
    columns = _with_chosen_ids(columns, names, job.options.id_column)
    others = {c for c, name in enumerate(table.header) if c not in columns and name}
    first_rows: dict[str, tuple[int, list[str]]] = {}
    terms: dict[str, int] = {}
    rows, positions, counts = array("q"), array("q"), array("d")
    for number, cells in table.rows:
        name, term = cells[columns.document].strip(), cells[columns.term].strip()
        if not (name and term) or cells[len(names) :]:
            job.leave_out(f"row {number}", "It is not a document, a term and a count.")
            continue
        counts.append(reader.count(cells[columns.number], number, name, term))
        if counts[-1] < 0:  # before a repeated pair could hide it
            raise SplogError(f"On line {number}, {name} has a negative count. Make it 0 or more.")
        row, first = first_rows.setdefault(name, (len(first_rows), cells))
        others -= {column for column in others if cells[column] != first[column]}
        rows.append(row)
        positions.append(terms.setdefault(term, len(terms)))
    places = np.asarray(rows), np.asarray(positions)
    matrix = sparse.csr_array((np.asarray(counts), places), shape=(len(first_rows), len(terms)))
    _account(job, table.header, columns, others, repeats=len(counts) - matrix.nnz)
    documents = [
        Document(name, "", {names[column]: cells[column].strip() for column in sorted(others)})
        for name, (_, cells) in first_rows.items()
    ]
    return documents, list(terms), matrix


def _with_chosen_ids(columns: Triple, names: list[str], wanted: str | None) -> Triple:
    if wanted is None:
        return columns
    if wanted == ROW_NUMBERS and wanted not in names:
        raise SplogError("Its rows are single counts, so a column must name their documents.")
    chosen = names.index(find_column(wanted, names))
    if chosen == columns.number:
        raise SplogError(f"Column {wanted} holds the counts. Choose another as the id.")
    term = columns.document if chosen == columns.term else columns.term
    return Triple(chosen, term, columns.number)


def _account(
    job: ReadJob, header: list[str], columns: Triple, kept: set[int], repeats: int
) -> None:
    names = column_names(header)
    document, term, number = (names[column] for column in columns)
    job.guess("id_column", document, [name for name in names if name != number])
    job.notice(
        f"Each row is a document (“{document}”), a term (“{term}”) and a count (“{number}”)."
    )
    if repeats:
        job.notice(f"{counted(repeats, 'count')} added to an earlier one for the same cell.")
    if unused := [names[c] for c, name in enumerate(header) if name and c not in {*columns, *kept}]:
        job.notice(f"Not used, as they vary within a document: column {listed(unused)}.")
