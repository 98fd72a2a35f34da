"""Find the header among the first rows of a table."""

import itertools
import re
import statistics
from collections.abc import Callable, Iterable, Iterator

from splogcore.reading.limits import require_room
from splogcore.reading.parts import ReadJob, Row, Table
from splogcore.reading.tables.names import HEADER_NAMES, ID_NAMES, TEXT_NAMES
from splogcore.reading.tables.numbers import MISSING, looks_numeric
from splogcore.runtime import costs
from splogcore.values.messages import SplogError, counted, listed, shortened

# A row's cells, if the separators that read as punctuation are left in its text.
Rejoin = Callable[[Row], list[str]]
_ROWS_A_CHECK = 200
PEEKED_ROWS = 200
_MOST_TITLE_ROWS = 20
_DIGIT = re.compile(r"\d")


def lacks_corner(header: list[str], body: list[Row], is_counts: bool) -> bool:
    """Whether each row starts with a name that has no cell above it, as R writes them."""
    rows = [row.cells for row in body if len(row.cells) > 1]
    if not rows or any(len(cells) != len(header) + 1 for cells in rows):
        return False
    while header[1:] and not header[-1] and not any(cells[-1] for cells in rows):
        header, rows = header[:-1], [cells[:-1] for cells in rows]
    if not any(cells[-1] for cells in rows):
        return False
    first, last = (2 * sum(looks_numeric(c[at]) for c in rows) > len(rows) for at in (1, -1))
    if is_counts and last:
        return True
    names, sides = [name.casefold() for name in header], [cells[0] for cells in rows]
    if len(set(sides)) < len(sides):
        return False
    if TEXT_NAMES & set(names) and not all(map(looks_numeric, rows[0][1:])):
        lengths = [sum(map(len, column)) for column in zip(*rows, strict=True)]
        longest = lengths.index(max(lengths))
        return [name in TEXT_NAMES for name in ["", *names, ""][longest:][:2]] == [True, False]
    is_numbered = sides == [str(number) for number in range(1, len(sides) + 1)]
    return names[0] not in ID_NAMES and (is_numbered or (first and last))


def rejoined(job: ReadJob, rows: Iterable[Row], width: int, rejoin: Rejoin) -> Iterator[Row]:
    """Mend the rows that are too long because a text with commas was left unquoted."""
    mended = []
    for row in rows:
        if any(row.cells[width:]) and len(cells := rejoin(row)) == width:
            mended.append(str(row.number))
            row = Row(row.number, cells)
        yield row
    if mended:
        job.notice(
            f"{counted(len(mended), 'row')} with too many cells, where a separator before a space "
            f"was taken as punctuation: row {listed(mended)}."
        )


def fitted(job: ReadJob, header: list[str], head: list[Row], rows: Iterable[Row]) -> Iterator[Row]:
    """Each row as wide as the header, or with one more cell for all that lies beyond it."""
    width, longer = len(header), []
    numeric = _numeric_columns([row.cells for row in head if not any(row.cells[width:])], width)
    for row in rows:
        cells = row.cells
        if width > 1 and cells == header:
            job.leave_out(f"row {row.number}", "It repeats the header.")
        elif len(cells) == width:
            yield row
        elif not (beyond := "; ".join(filter(None, map(str.strip, cells[width:])))):
            yield Row(row.number, (cells + [""] * width)[:width])
        elif any(_is_pushed_along(cells, column, width) for column in numeric):
            job.leave_out(
                f"row {row.number}",
                f"It has {len(cells)} cells where the header has {width}, and they do not line up. "
                "Put quotation marks around any text that holds the separator.",
            )
        else:
            longer.append(str(row.number))
            yield Row(row.number, [*cells[:width], beyond])
    if longer:
        job.notice(
            f"{counted(len(longer), 'row')} with more cells than the header, kept in column "
            f"{width + 1}: row {listed(longer)}. If they are the rest of a text, put quotation "
            "marks around it."
        )


def _is_pushed_along(cells: list[str], column: int, width: int) -> bool:
    """Whether words stand where a number should, and the number stands further on."""
    is_words = cells[column].strip().casefold() not in MISSING and not looks_numeric(cells[column])
    return is_words and any(map(looks_numeric, cells[column + 1 :][: len(cells) - width]))


def _numeric_columns(rows: list[list[str]], width: int) -> list[int]:
    def is_numeric(column: int) -> bool:
        cells = {row[column].strip() for row in rows if column < len(row)} - {""}
        return bool(cells) and all(map(looks_numeric, cells))

    return list(filter(is_numeric, range(1, width)))


def count_filled(cells: Iterable[str]) -> int:
    return sum(bool(cell and not cell.isspace()) for cell in cells)


def find_table(job: ReadJob, rows: Iterable[Row], rejoin: Rejoin | None = None) -> Table:
    """Find where a table starts among the rows, and whether it has a header."""
    rest = _filled(rows, job.blank_rows)
    head = list(itertools.islice(rest, max(PEEKED_ROWS, job.options.header_row or 0)))
    if not head:
        raise SplogError("It is empty.")
    start, has_header = _chosen_start(head, job.options.header_row)
    header_row = head[start].number if has_header else 0
    job.rows_above[:] = head[: start + has_header]
    job.guess("header_row", str(header_row))
    for title in head[:start]:
        words = shortened(" ".join(title.cells).strip())
        job.leave_out(f"row {title.number}", f"It is above the table: {words}")
    if has_header:
        header = [" ".join(cell.split()) for cell in head[start].cells]
        body = head[start + 1 :]
        if job.options.header_row is None and len(header) == 1 and not _is_named(header):
            job.notice(
                f"The first line, “{shortened(header[0])}”, was taken as a header. "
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


def _filled(rows: Iterable[Row], blanks: list[int]) -> Iterator[Row]:
    """Yield the rows that hold anything. For each other, note how many of those come before it."""
    filled = 0
    for row in rows:
        if any(cell and not cell.isspace() for cell in row.cells):
            filled += 1
            yield row
        else:
            blanks.append(filled)


def _within_room(job: ReadJob, rows: Iterable[Row]) -> Iterator[Row]:
    """Yield rows while there is room. Short ones take many times their size in the file."""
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
    """Find the header below any titles, which fill fewer cells than it and the rows do."""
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
    """Whether a name heads dates or numbers, perhaps above two more rows of a survey's headings."""
    cells = [] if _DIGIT.search(name) else column[2:]
    return bool(cells) and all(len(cell) < 40 and _DIGIT.match(cell) for cell in cells)


def _is_triple(cells: list[str], below: list[list[str]]) -> bool:
    """A count beside two names, one of which comes again in its column."""
    if len(cells) != 3 or looks_numeric(cells[1]) or not looks_numeric(cells[2]):
        return False
    return any(row != cells and (row[0] == cells[0] or row[1:2] == cells[1:2]) for row in below)
