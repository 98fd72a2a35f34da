"""A table of counts -> a sparse matrix, a row at a time."""

import itertools
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from splogcore.reading.parts import Document, ReadJob, Row, Table
from splogcore.reading.tables.columns import ROW_NUMBERS, find_column
from splogcore.reading.tables.headers import peek
from splogcore.reading.tables.names import ID_NAMES, TEXT_NAMES, UNNAMED, bare_name, column_names
from splogcore.reading.tables.numbers import MISSING, CountReader, looks_numeric
from splogcore.reading.tables.text_columns import count_words
from splogcore.reading.tables.triples import read_triples, triple_columns
from splogcore.values.arrays import Sparse
from splogcore.values.corpus import CountTable
from splogcore.values.messages import SplogError, listed, shortened

_REMARKS = frozenset({"remark", "remarks", "note", "notes", "remarque", "remarques", "bemerkung"})
_COMMENTS = frozenset({"comment", "comments"})  # of a table of counts, or the text of a survey
_MEASURES = frozenset({"year", "age", "rating", "score", "stars", "price", "likes"})
_NAMING = frozenset({*ID_NAMES, "doc", "document"})
_WORDS_IN_A_NAME, _WORDS_IN_A_REMARK = 3, 6
_SURELY_TERMS = 10  # columns
# Beyond these, squares and products overflow or vanish.
_SMALLEST, _LARGEST = 1e-30, 1e30
_TOTALS = frozenset({"total", "totals", "sum", "grand total"})


class Layout(NamedTuple):
    id: int | None  # None where the rows are to be numbered
    counts: list[int]
    labels: list[int]  # these become metadata


def looks_like_counts(table: Table, head: list[Row], id_column: str | None) -> bool:
    """Whether it has short names down the side and numbers beside them, with few remarks."""
    header = table.header
    if table.matrix is not None:
        return True
    if len(header) < 3 or not head or table.bibliography or table.answers:
        return False
    if triple := triple_columns(header, head, is_counts=False):
        others = set(range(len(header))) - set(triple)
        return not any(_is_prose(header[c], _filled(head, c), len(head)) for c in others)
    head = [row for row in head[has_units_row(head) :] if any(map(str.strip, row.cells[1:]))]
    layout = layout_of(header, head, id_column)
    if layout.id is not None and header[layout.id].casefold() not in ("", *ID_NAMES):
        is_long = any(len(cell.split()) > _WORDS_IN_A_NAME for cell in _filled(head, layout.id))
        if is_long or header[layout.id].casefold() in TEXT_NAMES - _NAMING:
            return False
    if not any(_filled(head, column) for column in layout.counts):
        return False
    worded = [c for c in layout.labels if not all(map(looks_numeric, _filled(head, c)))]
    return _are_asides(header, head, layout.counts, [c for c in worded if c != layout.id])


def _is_prose(name: str, cells: list[str], rows: int) -> bool:
    """Whether a column holds running text. A title that is repeated for each term does not."""
    return name.casefold() in TEXT_NAMES - _NAMING or count_words(set(cells)) > 2 * rows


def has_units_row(head: list[Row]) -> bool:
    """Whether words stand between the header and the numbers, in every column that has anything."""
    if len(head) < 2:
        return False
    pairs = zip(head[0].cells[1:], head[1].cells[1:], strict=False)
    above = [upper.strip() for upper, lower in pairs if looks_numeric(lower)]
    # A row with a name and nothing but gaps is a document whose counts are missing.
    is_units = any(cell.casefold() not in MISSING for cell in above)
    is_units = is_units or head[0].cells[0].strip().casefold() in MISSING | {"unit", "units"}
    return is_units and any(above) and not any(map(looks_numeric, above))


def layout_of(header: list[str], head: list[Row], id_column: str | None) -> Layout:
    """Find which column of a table of counts holds the ids, and which hold counts."""
    names = column_names(header)
    side: int | None = 0
    if id_column == ROW_NUMBERS and id_column not in names:
        side = None
    elif id_column:
        side = names.index(find_column(id_column, names))
    else:
        side = _named_ids(header, head)
    # Ids that were found beyond the first column can still be asked for by its name.
    layout = Layout(side, [], [side] if side and not id_column and names[side] != "id" else [])
    for column, name in enumerate(map(str.casefold, header)):
        cells = _filled(head, column)
        if column == side or not (cells or name):
            continue
        is_row_name = (column == 0 and name in UNNAMED | _NAMING) or (bool(side) and not name)
        is_label = is_row_name or _holds_words(name, cells, len(head))
        (layout.labels if is_label else layout.counts).append(column)
    return layout


def _named_ids(header: list[str], head: list[Row]) -> int:
    """The first column, unless it holds numbers or remarks and another is named for the ids."""
    corner = header[0].casefold()
    if corner not in _NAMING and (corner in _REMARKS or all(map(looks_numeric, _filled(head, 0)))):
        for column, name in enumerate(map(str.casefold, header)):
            ids = _filled(head, column) if name in _NAMING else []
            if ids and (name in ID_NAMES[1:] or not any(map(looks_numeric, ids))):
                return column
    return 0


def _holds_words(name: str, cells: list[str], rows: int) -> bool:
    """Whether a column holds words.

    One mistyped count does not make it so, nor one number undo it.
    """
    others = [cell for cell in cells if not looks_numeric(cell)]
    if name in _REMARKS | _COMMENTS and len(cells) - len(others) <= rows / 2:
        return True
    words = sum(cell.casefold() not in MISSING for cell in others)
    return words > len(cells) - len(others) or len(others) == len(cells) > 0


def _are_asides(header: list[str], head: list[Row], counts: list[int], labels: list[int]) -> bool:
    """Whether the columns of words only annotate the numbers, and not the other way round."""
    if not labels:
        return True
    has_measures = any(bare_name(header[column]) in _MEASURES for column in counts)
    least = 2 if all(header[column].casefold() in _REMARKS for column in labels) else 3
    if len(counts) < max(least, len(labels) + 1) or (has_measures and len(counts) < _SURELY_TERMS):
        return False
    # Ratings have no zeros, and ticks nothing above one.
    values = [set(_filled(head, column)) for column in counts]
    is_counted = 2 * sum("0" in seen for seen in values) >= len(counts)
    is_counted = is_counted and any(seen - {"0", "1"} for seen in values)
    return all(
        _is_aside(header[column].casefold(), _filled(head, column), len(head), is_counted)
        for column in labels
    )


def _is_aside(name: str, cells: Sequence[str], rows: int, is_counted: bool) -> bool:
    is_sparse, words = len(cells) <= rows / 2, count_words(cells) / len(cells)
    is_short = words <= _WORDS_IN_A_REMARK
    if name in _REMARKS:
        return is_sparse or (is_short and (is_counted or not name.startswith("note")))
    if name in TEXT_NAMES - _COMMENTS - _NAMING or name.endswith("?"):
        return False
    is_label = words < _WORDS_IN_A_NAME
    if is_label and name not in _COMMENTS and 2 * len(set(cells)) <= len(cells):
        return True
    return is_counted and (is_short if is_sparse else is_label)


def _filled(head: list[Row], column: int) -> list[str]:
    return [cell for row in head if (cell := row.cells[column].strip())]


def read_count_table(job: ReadJob, table: Table) -> tuple[list[Document], CountTable]:
    """Read counts from a grid, from rows of id, term and count, or from a ready matrix."""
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
        job.notice(f"Not counted, as they hold words or names: {listed(unused, quoted=True)}.")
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
    """Number the columns of a table with no header, and its rows too if it has no ids."""
    has_ids = not all(looks_numeric(row.cells[0]) for row in head)
    header = ["", *map(str, range(1, len(table.header) + 1 - has_ids))]
    numbered = (Row(row.number, [str(n), *row.cells]) for n, row in enumerate(table.rows, 1))
    return Table(header, table.rows if has_ids else numbered)


def checked_counts(
    matrix: Sparse, ids: Sequence[str], terms: Sequence[str], is_signed: bool = False
) -> Sparse:
    """Drop stored zeros, or raise an error that names the first cell that is not a count."""
    matrix.sum_duplicates()
    if is_signed and matrix.data.min(initial=0) < -_SMALLEST:  # embeddings have such dust
        matrix.data[np.abs(matrix.data) < _SMALLEST] = 0
    matrix.eliminate_zeros()
    sizes = np.abs(matrix.data) if is_signed else matrix.data
    for cell in np.flatnonzero(~((sizes >= _SMALLEST) & (sizes <= _LARGEST)))[:1]:
        value = matrix.data[cell]
        fault = "is missing" if np.isnan(value) else f"is {value:g}"
        remedy = f"between {_SMALLEST:g} and {_LARGEST:g}" if sizes[cell] > 0 else "0 or more"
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
