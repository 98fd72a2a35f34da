"""A table of counts -> a sparse matrix, a row at a time."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from splogcore.reading.job import ReadJob
from splogcore.reading.parts import Document, Row, Table
from splogcore.reading.tables.headers import TEXT_NAMES, column_names, peek
from splogcore.reading.tables.numbers import looks_numeric, number_readings
from splogcore.values.arrays import Floats, Sparse
from splogcore.values.corpus import CountTable
from splogcore.values.errors import SplogError
from splogcore.values.wording import listed

# Beyond these, squares and products overflow or vanish.
_SMALLEST, _LARGEST = 1e-30, 1e30
_TOTALS = frozenset({"total", "totals", "sum", "grand total"})


def looks_like_counts(header: list[str], head: list[Row]) -> bool:
    """Short names down the side, and nothing but numbers beside them."""
    if len(header) < 3 or not head or header[0].casefold() in TEXT_NAMES - {"document"}:
        return False
    if header[0] and max(len(row.cells[0].split()) for row in head) > 3:
        return False
    cells = {cell for row in head for cell in row.cells[1:] if cell.strip()}
    return bool(cells) and all(map(looks_numeric, cells))


def read_count_table(job: ReadJob, table: Table) -> tuple[list[Document], CountTable]:
    head, table = peek(table)
    if not any(table.header):
        head, table = peek(_with_numbered_names(table, head))
    names = column_names(table.header)
    side, labels = _columns(table.header, head)
    terms = [table.header[column] for column in side]
    documents, values, columns = [], [], []
    fractions: dict[bool, str] = {}  # an example of each kind: ambiguous, or not
    for row in table.rows:
        counts = _numbers(row, side, terms, fractions)
        documents.append(
            Document(row.cells[0].strip(), "", {names[c]: row.cells[c].strip() for c in labels})
        )
        columns.append(np.flatnonzero(counts))
        values.append(counts[columns[-1]])
    ids = [document.id for document in documents]
    require_names("row", ids)
    require_names("column", terms)
    layout = np.concatenate(values), np.concatenate(columns), np.cumsum([0, *map(len, columns)])
    matrix = checked_counts(sparse.csr_array(layout, shape=(len(ids), len(terms))), ids, terms)
    if list(fractions) == [True]:
        job.notice(
            f"{fractions[True]} was read as a decimal. If its point marks thousands, "
            "save the table without such points."
        )
    if labels:
        described = listed([names[column] for column in labels])
        job.notice(f"not counted, as they hold words: column {described}.")
    for last, totals in ((ids[-1], matrix.sum(axis=1)), (terms[-1], matrix.sum(axis=0))):
        if last.casefold() in _TOTALS and np.isclose(2 * totals[-1], totals.sum()):
            job.notice(f"{last} adds up the rest, and is mapped. Remove it.")
    if job.options.transpose:
        documents, terms, matrix = [Document(t, "", {}) for t in terms], ids, matrix.T.tocsr()
    return documents, CountTable(matrix, tuple(terms))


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


def _columns(header: list[str], head: list[Row]) -> tuple[list[int], list[int]]:
    """The columns of counts, and those of words, which become metadata."""
    counts, labels = [], []
    for column in range(1, len(header)):
        cells = [row.cells[column] for row in head if row.cells[column].strip()]
        if cells and not any(map(looks_numeric, cells)):
            labels.append(column)
        elif cells or header[column]:
            counts.append(column)
    if not counts:
        raise SplogError("No column holds numbers, so it is not a table of counts.")
    return counts, labels


def _numbers(row: Row, side: list[int], terms: list[str], fractions: dict[bool, str]) -> Floats:
    counts = np.zeros(len(side))
    for position, column in enumerate(side):
        if (cell := row.cells[column].strip()) == "0":
            continue
        found = [[float(cell)]] if cell.isdecimal() else number_readings([cell])
        if not found or (len(found) > 1 and "," in cell):
            where = f"On line {row.number}, the cell in row {row.cells[0].strip()}, "
            where += f"column {terms[position]}"
            if found:
                raise SplogError(f"{where} is ambiguous: {cell}. Write it without the comma.")
            fault = f"holds {cell!r}, not a number" if cell else "is empty"
            raise SplogError(f"{where} {fault}. Put a count there, or 0.")
        counts[position] = found[0][0]
        if "." in cell:
            fractions.setdefault(len(found) > 1, cell)
    return counts
