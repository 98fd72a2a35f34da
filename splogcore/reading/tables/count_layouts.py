"""Whether a table holds counts, and which of its columns are ids, counts and labels."""

from collections.abc import Sequence
from typing import NamedTuple

from splogcore.reading.parts import Row, Table
from splogcore.reading.tables.columns import ROW_NUMBERS, find_column
from splogcore.reading.tables.names import ID_NAMES, TEXT_NAMES, UNNAMED, bare_name, column_names
from splogcore.reading.tables.numbers import MISSING, looks_numeric
from splogcore.reading.tables.text_columns import count_words
from splogcore.reading.tables.triples import triple_columns

_REMARKS = frozenset({"remark", "remarks", "note", "notes", "remarque", "remarques", "bemerkung"})
_COMMENTS = frozenset({"comment", "comments"})  # of a table of counts, or the text of a survey
_MEASURES = frozenset({"year", "age", "rating", "score", "stars", "price", "likes"})
_NAMING = frozenset({*ID_NAMES, "doc", "document"})
_WORDS_IN_A_NAME, _WORDS_IN_A_REMARK = 3, 6
_SURELY_TERMS = 10  # columns


class Layout(NamedTuple):
    id: int | None  # None where the rows are to be numbered
    counts: list[int]
    labels: list[int]  # these become metadata


def looks_like_counts(table: Table, head: list[Row], id_column: str | None) -> bool:
    """Short names down the side, and numbers beside them, with at most a few labels or remarks."""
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
    """A title that is repeated for each of its document's terms is none."""
    return name.casefold() in TEXT_NAMES - _NAMING or count_words(set(cells)) > 2 * rows


def has_units_row(head: list[Row]) -> bool:
    """Words between the header and the numbers, in every column that has anything there."""
    if len(head) < 2:
        return False
    pairs = zip(head[0].cells[1:], head[1].cells[1:], strict=False)
    above = [upper.strip() for upper, lower in pairs if looks_numeric(lower)]
    # A row with a name and nothing but gaps is a document whose counts are missing.
    is_units = any(cell.casefold() not in MISSING for cell in above)
    is_units = is_units or head[0].cells[0].strip().casefold() in MISSING | {"unit", "units"}
    return is_units and any(above) and not any(map(looks_numeric, above))


def layout_of(header: list[str], head: list[Row], id_column: str | None) -> Layout:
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
    """One mistyped count does not turn its column into words, nor one number a remark."""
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
