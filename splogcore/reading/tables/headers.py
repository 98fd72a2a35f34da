"""Find the header among the first rows of a table."""

import itertools
import re
import statistics
from collections.abc import Iterable, Iterator

from splogcore.reading.job import ReadJob
from splogcore.reading.limits import require_room
from splogcore.reading.parts import Row, Table
from splogcore.reading.tables.names import HEADER_NAMES, TEXT_NAMES
from splogcore.reading.tables.numbers import looks_numeric
from splogcore.reading.tables.ragged import Rejoin, fitted, lacks_corner, rejoined
from splogcore.runtime import costs
from splogcore.values.errors import SplogError
from splogcore.values.wording import shortened

_ROWS_A_CHECK = 200
PEEKED_ROWS = 200
_MOST_TITLE_ROWS = 20
_DIGIT = re.compile(r"\d")


def count_filled(cells: Iterable[str]) -> int:
    return sum(bool(cell and not cell.isspace()) for cell in cells)


def find_table(job: ReadJob, rows: Iterable[Row], rejoin: Rejoin | None = None) -> Table:
    rest = (row for row in rows if any(cell and not cell.isspace() for cell in row.cells))
    head = list(itertools.islice(rest, max(PEEKED_ROWS, job.options.header_row or 0)))
    if not head:
        raise SplogError("It is empty.")
    start, has_header = _chosen_start(head, job.options.header_row)
    header_row = head[start].number if has_header else 0
    job.guess("header_row", str(header_row))
    for title in head[:start]:
        words = shortened(" ".join(title.cells).strip())
        job.leave_out(f"row {title.number}", f"It is above the table: {words}")
    if has_header:
        header = [" ".join(cell.split()) for cell in head[start].cells]
        body = head[start + 1 :]
        if job.options.header_row is None and len(header) == 1 and not _is_named(header):
            job.notice(
                f"the first line, “{shortened(header[0])}”, was taken as a header. "
                "If it is a document, set the header row to 0."
            )
        is_counts = bool(job.options.matrix or job.options.transpose)
        if body and lacks_corner(header, body, is_counts):
            header.insert(0, "")
            job.notice("Its header is one cell short, so the first column names the rows, as in R.")
    else:
        header, body = [""] * max(len(row.cells) for row in head), head[start:]
        if job.options.header_row is None:
            job.notice("It seems to have no header, so its first row is data.")
    if not body:
        raise SplogError("It has a header but no rows below it.")
    rows = _within_room(job, itertools.chain(body, rest))
    if rejoin:
        rows = rejoined(job, rows, len(header), rejoin)
    return Table(header, fitted(job, header, body, rows))


def _within_room(job: ReadJob, rows: Iterable[Row]) -> Iterator[Row]:
    """Short rows take many times their size in the file."""
    need = costs.of_reading(len(job.file.data))
    for number, row in enumerate(rows, 1):
        if not number % _ROWS_A_CHECK:
            need += _ROWS_A_CHECK * costs.of_row(row.cells)
            require_room(need, job.file.name)
        yield row


def _is_named(header: list[str]) -> bool:
    return header[0].casefold() in TEXT_NAMES or header[0].endswith("?")


def peek(table: Table) -> tuple[list[Row], Table]:
    rows = iter(table.rows)
    head = list(itertools.islice(rows, PEEKED_ROWS))
    return head, table._replace(rows=itertools.chain(head, rows))


def _chosen_start(head: list[Row], header_row: int | None) -> tuple[int, bool]:
    if header_row == 0:
        return 0, False
    if header_row is None:
        start = _first_full_row(head)
        return start, _is_header(head[start].cells, [row.cells for row in head[start + 1 :]])
    for index, row in enumerate(head):
        if row.number == header_row:
            return index, True
    raise SplogError(f"Row {header_row} is empty or missing, so it cannot be the header.")


def _first_full_row(head: list[Row]) -> int:
    """Titles fill fewer cells than the header and the rows below it."""
    counts = [count_filled(row.cells) for row in head]
    usual = statistics.median_high(counts[len(counts) // 2 :])
    top = head[:_MOST_TITLE_ROWS]
    for index, row in enumerate(top):
        names = {cell.strip().casefold() for cell in row.cells}
        fullest_yet = max(counts[:index], default=0) < max(2, counts[index])
        if fullest_yet and counts[index] >= min(2, usual) and names & HEADER_NAMES:
            return index
    # The corner of a table of counts may be blank.
    least = min(usual, max(2, usual - 1))
    return next((index for index in range(len(top)) if counts[index] >= least), 0)


def _is_header(cells: list[str], below: list[list[str]]) -> bool:
    names = [cell.strip().casefold() for cell in cells]
    if not below or set(names) & HEADER_NAMES:
        return True
    if all(map(looks_numeric, names)) or _is_triple(cells, below):
        return False
    like_data = 0
    for position, name in enumerate(names):
        column = [row[position].strip() for row in below if row[position:] and row[position]]
        if not column:
            continue
        if all(map(looks_numeric, column)):
            if not looks_numeric(name):
                return True
        elif not name or name.endswith(("?", ":")) or _heads_dates(name, column):
            return True
        else:
            usual = statistics.median(map(len, column))
            wordy = len(name.split()) > 2 or (not name.isascii() and len(name) > 12)
            like_data += wordy and len(name) > 0.4 * usual
    return not like_data


def _heads_dates(name: str, column: list[str]) -> bool:
    """Or numbers. A survey may have two more rows of headings above them."""
    cells = [] if _DIGIT.search(name) else column[2:]
    return bool(cells) and all(len(cell) < 40 and _DIGIT.match(cell) for cell in cells)


def _is_triple(cells: list[str], below: list[list[str]]) -> bool:
    """A count beside two names, one of which comes again in its column."""
    if len(cells) != 3 or looks_numeric(cells[1]) or not looks_numeric(cells[2]):
        return False
    return any(row != cells and (row[0] == cells[0] or row[1:2] == cells[1:2]) for row in below)
