"""A table of counts -> a sparse matrix, a row at a time."""

import itertools
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from scipy import sparse

from splogcore.reading.job import ReadJob
from splogcore.reading.parts import Document, Row, Table
from splogcore.reading.tables.columns import ROW_NUMBERS
from splogcore.reading.tables.count_layouts import has_units_row, layout_of
from splogcore.reading.tables.headers import peek
from splogcore.reading.tables.names import column_names
from splogcore.reading.tables.numbers import CountReader, looks_numeric
from splogcore.reading.tables.triples import read_triples, triple_columns
from splogcore.values.arrays import Sparse
from splogcore.values.corpus import CountTable
from splogcore.values.errors import SplogError
from splogcore.values.wording import listed, shortened

# Beyond these, squares and products overflow or vanish.
_SMALLEST, _LARGEST = 1e-30, 1e30
_TOTALS = frozenset({"total", "totals", "sum", "grand total"})


def read_count_table(job: ReadJob, table: Table) -> tuple[list[Document], CountTable]:
    head, table = peek(table)
    reader = CountReader()
    if table.matrix is not None:
        documents = [Document(row.cells[0], "", {}) for row in table.rows]
        terms, matrix = table.header[1:], table.matrix
    elif columns := triple_columns(table.header, head, is_counts=True):
        documents, terms, matrix = read_triples(job, table, columns, reader)
    else:
        documents, terms, matrix = _read_grid(job, table, head, reader)
    ids = [document.id for document in documents]
    require_names("row", ids)
    require_names("column", terms)
    matrix = checked_counts(matrix, ids, terms)
    if doubtful := reader.doubtful_decimal():
        job.notice(
            f"{doubtful} was read as a decimal. If its point marks thousands, "
            "save the table without such points."
        )
    if twins := _spelt_alike(terms):
        job.notice(f"Terms are taken as typed, so these are kept apart: {listed(twins)}.")
    for last, totals in ((ids[-1], matrix.sum(axis=1)), (terms[-1], matrix.sum(axis=0))):
        if last.casefold() in _TOTALS and np.isclose(2 * totals[-1], totals.sum()):
            job.notice(f"{last} adds up the rest, and is mapped. Remove it.")
    if job.options.transpose:
        documents, terms, matrix = [Document(t, "", {}) for t in terms], ids, matrix.T.tocsr()
    return documents, CountTable(matrix, tuple(terms))


def _spelt_alike(terms: list[str]) -> list[str]:
    first: dict[str, str] = {}
    bare = (unicodedata.normalize("NFKC", term).casefold().rstrip(".") for term in terms)
    pairs = ((first.setdefault(key, term), term) for key, term in zip(bare, terms, strict=True))
    return [f"{one} and {other}" for one, other in pairs if one != other]


def _read_grid(
    job: ReadJob, table: Table, head: list[Row], reader: CountReader
) -> tuple[list[Document], list[str], Sparse]:
    """A row for each document and a column for each term."""
    if not any(table.header):
        head, table = peek(_with_numbered_names(table, head))
    elif has_units_row(head):
        words = shortened(" ".join(head[0].cells).strip())
        job.leave_out(f"row {head[0].number}", f"It holds units or labels, not counts: {words}")
        head, table = head[1:], table._replace(rows=itertools.islice(table.rows, 1, None))
    side, counted, labels = layout_of(table.header, head, job.options.id_column)
    if not counted:
        raise SplogError("No column holds numbers, so it is not a table of counts.")
    names, terms = column_names([*table.header, ""]), [table.header[c] for c in counted]
    choices = [ROW_NUMBERS, *(names[column] for column in sorted({0, side or 0, *labels}))]
    job.guess("id_column", ROW_NUMBERS if side is None else names[side], choices)
    documents, values, columns = [], [np.zeros(0)], [np.zeros(0, int)]
    for number, row in enumerate(_with_counts(job, table.rows, counted, len(table.header)), 1):
        name = str(number) if side is None else row.cells[side].strip()
        counts = np.zeros(len(counted))
        for position, column in enumerate(counted):
            if (cell := row.cells[column]) != "0":
                counts[position] = reader.count(cell, row.number, name, terms[position])
        described = [*labels, *range(len(table.header), len(row.cells))]
        documents.append(Document(name, "", {names[c]: row.cells[c].strip() for c in described}))
        columns.append(np.flatnonzero(counts))
        values.append(counts[columns[-1]])
    if unused := [names[column] for column in labels if column != side]:
        job.notice(f"not counted, as they hold words or names: {listed(unused, quoted=True)}.")
    cells = np.concatenate(values), np.concatenate(columns), np.cumsum(list(map(len, columns)))
    return documents, terms, sparse.csr_array(cells, shape=(len(documents), len(terms)))


def _with_counts(
    job: ReadJob, rows: Iterable[Row], counted: list[int], width: int
) -> Iterator[Row]:
    for row in rows:
        if not any(row.cells[column].strip() for column in counted):
            words = shortened(" ".join(row.cells).strip())
            job.leave_out(f"row {row.number}", f"It has no counts: {words}")
        elif row.cells[width:] and looks_numeric(row.cells[width].partition(";")[0]):
            job.leave_out(f"row {row.number}", "It has more counts than the header has terms.")
        else:
            yield row


def _with_numbered_names(table: Table, head: list[Row]) -> Table:
    """For a table with no header, and perhaps no ids either."""
    has_ids = not all(looks_numeric(row.cells[0]) for row in head)
    header = ["", *map(str, range(1, len(table.header) + 1 - has_ids))]
    numbered = (Row(row.number, [str(n), *row.cells]) for n, row in enumerate(table.rows, 1))
    return Table(header, table.rows if has_ids else numbered)


def checked_counts(matrix: Sparse, ids: Sequence[str], terms: Sequence[str]) -> Sparse:
    """`matrix` with no stored zero, or an error that names its first cell that is not a count."""
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    for cell in np.flatnonzero(~((matrix.data >= _SMALLEST) & (matrix.data <= _LARGEST)))[:1]:
        value = matrix.data[cell]
        fault = "is missing" if np.isnan(value) else f"is {value:g}"
        remedy = f"between {_SMALLEST:g} and {_LARGEST:g}" if value > 0 else "0 or more"
        row = int(np.searchsorted(matrix.indptr, cell, side="right")) - 1
        raise SplogError(
            f"The cell in row {ids[row]}, column {terms[matrix.indices[cell]]} {fault}. "
            f"A count must be {remedy}."
        )
    return matrix


def require_names(kind: str, names: Sequence[str]) -> None:
    if not names:
        raise SplogError(f"The table has no {kind} of counts.")
    if "" in names:
        raise SplogError(
            f"The table's {kind} {names.index('') + 1} of counts has no name. Add one."
        )
    name, times = Counter(names).most_common(1)[0]
    if times > 1:
        raise SplogError(f"The table has {times} {kind}s called {name!r}. Rename or merge them.")
