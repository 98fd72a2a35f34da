"""Typed values -> the text that a CSV would hold, so that every table is read by one code."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime, time, timedelta
from typing import NamedTuple

from splogcore.reading.decoding import encodable, with_plain_lines
from splogcore.reading.parts import ReadJob, Row, Table
from splogcore.reading.tables.dates import DAY_ZERO
from splogcore.reading.tables.rare_fields import gather_rare_fields
from splogcore.values.messages import SplogError

# The filled cells alone, by row (from 1) and column (from 0).
SheetRows = dict[int, dict[int, str]]
# The row and column of each merged cell -> its last row.
Merges = dict[tuple[int, int], int]
ESCAPED_LINE_END = re.compile(r"_x000[Dd]_(?:\n|_x000[Aa]_)?|_x000[Aa]_")  # as Excel stores one
RISKY = r"'*[=+\-@\t\r\n]"  # the start of a formula, after any guards
_RISKY = re.compile(RISKY)
_CLOSING = re.compile(r"'(?!\w)")


class Worksheet(NamedTuple):
    name: str
    is_visible: bool
    read: Callable[[], tuple[SheetRows, Merges]]


def early_date(days: float, is_from_1904: bool) -> str:
    """A workbook's negative day number, which Excel itself cannot show."""
    seconds = round(86_400 * (days + 1462 * is_from_1904))
    is_date = seconds >= (datetime.min - DAY_ZERO).total_seconds()
    return cell_text(DAY_ZERO + timedelta(0, seconds) if is_date else days)


def cell_text(value: object) -> str:
    match value:
        case str():
            return ESCAPED_LINE_END.sub("\n", with_plain_lines(encodable(value)))
        case None:
            return ""
        case bool():
            return str(value).lower()
        case float() if math.isnan(value):
            return ""
        case float():
            return str(int(value)) if value.is_integer() and abs(value) < 1e21 else repr(value)
        case datetime() if value.time() == time() and not value.tzinfo:
            return value.date().isoformat()
        case bytes():
            return with_plain_lines(value.decode("utf-8", "replace"))
        case list() | tuple():
            return "; ".join(filter(None, map(cell_text, value)))
        case dict():
            return cell_text(list(value.values()))
    return str(value)


def table_of_records(job: ReadJob, records: Iterable[tuple[int, Mapping[str, object]]]) -> Table:
    """Make a table of numbered records, with a column a field. Nested fields get dotted names."""
    flat = [(number, dict(_fields(record, ""))) for number, record in records]
    gather_rare_fields([record for _, record in flat], job.options, job.draft)
    header = list(dict.fromkeys(name for _, record in flat for name in record))
    if not header:
        raise SplogError("It holds no records.")
    rows = (Row(number, [record.get(name, "") for name in header]) for number, record in flat)
    return Table(header, rows)


def _fields(record: Mapping[str, object], prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        name = prefix + cell_text(key).strip()
        if isinstance(value, dict):
            yield from _fields(value, f"{name}.")
        else:
            yield name, cell_text(value)


def guarded(text: str) -> str:
    """Put ' before what a spreadsheet would run as a formula. `unguarded` gives any text back."""
    if not _RISKY.match(text) or _is_quotation(text):
        return text
    return "'" * (1 + _is_quotation("'" + text)) + text


def unguarded(cell: str) -> str:
    if not (cell.startswith("'") and _RISKY.match(cell)) or _is_quotation(cell):
        return cell
    return cell[1 + _is_quotation(cell[1:]) :]


def _is_quotation(cell: str) -> bool:
    """Whether its ' opens a quotation, as in: '-ish' is a suffix."""
    return cell.startswith("'") and cell[1:2] != "'" and bool(_CLOSING.search(cell, 1))
