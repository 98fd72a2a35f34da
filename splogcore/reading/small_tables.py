"""A small table whose header, if it has one, is known by the names in it."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from splogcore.reading.archives import reading_one
from splogcore.reading.formats import PLAIN_TEXT, READERS, delimited, open_table
from splogcore.reading.parts import File, ReadJob, ReadOptions, ReceiptDraft, Row
from splogcore.reading.tables.headers import count_filled
from splogcore.reading.tables.names import bare_name
from splogcore.values.messages import SplogError

_MOST_TITLE_ROWS = 20


class SmallTable(NamedTuple):
    name: str
    header: list[str]  # empty if there is none
    rows: list[Row]  # at least one, and all equally wide


def column_called(header: Sequence[str], names: Sequence[str]) -> int | None:
    """The column with the earliest of `names` that any has."""
    found = list(map(bare_name, header))
    return next((found.index(name) for name in names if name in found), None)


def read_small_table(
    file: File, draft: ReceiptDraft, split: Callable[[str], list[str]], names: Collection[str]
) -> SmallTable:
    """Read a small table. `split` parts a line of text; a row with one of `names` is the header."""
    with reading_one(file, ReadOptions(header_row=0), draft) as job:
        header, rows = _opened(job, split, names)
    rows = [Row(number, [cell.strip() for cell in cells]) for number, cells in rows]
    rows = [row for row in rows if any(row.cells)]
    if not header and (start := _header_position(rows, names)) is not None:
        for title in rows[:start]:
            draft.leave_out(f"{file.name} row {title.number}", "It is above the table.")
        header, rows = rows[start].cells[: _width(rows[start].cells)], rows[start + 1 :]
    if not rows:
        raise SplogError(f"{file.name} has no rows of data. Choose another file.")
    width = len(header) or Counter(_width(row.cells) for row in rows).most_common(1)[0][0]
    for row in rows:
        if _width(row.cells) > width:
            raise SplogError(
                f"{file.name} row {row.number} has {_width(row.cells)} cells, where {width} were "
                "expected. Put quotation marks around any text that holds the separator."
            )
    rows = [Row(number, (cells + [""] * width)[:width]) for number, cells in rows]
    # A spreadsheet's table may start in column B.
    used = [i for i in range(width) if any(header[i : i + 1]) or any(row.cells[i] for row in rows)]
    rows = [Row(number, [cells[i] for i in used]) for number, cells in rows]
    return SmallTable(file.name, header and [header[i] for i in used], rows)


def _opened(
    job: ReadJob, split: Callable[[str], list[str]], names: Collection[str]
) -> tuple[list[str], list[Row]]:
    # Plain text goes by many names: qrels.test, MED.REL, dev.qrels.
    if job.file.suffix in READERS.keys() - PLAIN_TEXT.suffixes:
        table = open_table(job)
    else:
        lines = job.text().split("\n")
        top = (re.split("[,;|\t]", line) for line in lines[:_MOST_TITLE_ROWS])
        if not any(sum(bare_name(cell) in names for cell in cells) > 1 for cells in top):
            return [], [Row(number, split(line)) for number, line in enumerate(lines, 1)]
        table = delimited.read(job)
    if any(name and not name.startswith("column ") for name in table.header):
        return table.header, list(table.rows)
    if len(table.header) == 1:
        return [], [Row(number, split(line)) for number, [line] in table.rows]
    return [], list(table.rows)


def _header_position(rows: list[Row], names: Collection[str]) -> int | None:
    """Find the first of the top rows that has the most names. A title may hold one by chance."""
    found = [sum(bare_name(c) in names for c in row.cells) for row in rows[:_MOST_TITLE_ROWS]]
    if not any(found):
        return None
    start = found.index(max(found))
    *above, own = (count_filled(row.cells) for row in rows[: start + 1])
    is_below_data = any(count >= own for count in above)
    return None if is_below_data and found[start] < 2 else start


def _width(cells: list[str]) -> int:
    return max(position for position, cell in enumerate(cells, 1) if cell)
