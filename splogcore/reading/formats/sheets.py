"""Workbooks, one sheet at a time. A sheet costs what its filled cells cost."""

import re
from collections.abc import Iterable, Iterator

from splogcore.reading.formats import delimited, ods, xls, xlsx
from splogcore.reading.formats.cell_text import Merges, SheetRows, Worksheet
from splogcore.reading.formats.xml_records import ONE_TEXT
from splogcore.reading.parts import ReadJob, Repeated, Row, Table, damaged_unless_read_as
from splogcore.reading.tables.headers import find_table
from splogcore.reading.tables.rare_fields import FREE_CELLS, rare_fields
from splogcore.reading.zips import CheckedZip
from splogcore.values.messages import SplogError, listed, shortened

_SPARED_COLUMNS = 20  # the first to appear are the table, however little they hold


def read(job: ReadJob) -> Table:
    data, is_old = job.file.data, job.file.suffix == ".xls"
    if is_old and not data.startswith((xls.SIGNATURE, b"PK\x03\x04")):
        # Web sites give this suffix to whatever Excel can open.
        if re.match(r"\s*<", text := job.text()):
            raise SplogError("It is a web page or XML under another name. Save it as .xlsx.")
        return delimited.table_of(job, text)
    with damaged_unless_read_as("a workbook"):
        if data.startswith(xls.SIGNATURE):
            sheets = xls.sheets(job)
        else:
            archive = CheckedZip(job.file)
            if is_old:  # and so not measured with the other zips
                job.allowance.spend(job.file.name, archive.size, len(archive.members))
            sheets = (ods if "content.xml" in archive.names else xlsx).sheets(job, archive)
        chosen, rows, merges = _chosen(sheets, job.options.sheet)
    names = [sheet.name for sheet in sheets]
    job.guess("sheet", chosen, names)
    if others := [name for name in names if name != chosen]:
        job.notice(f"Sheet {chosen} was read, and not {listed(others)}.")
    _drop_strays(job, rows)
    columns = _columns(job, rows)
    table = find_table(job, _laid_out(rows, columns))
    positions = {column: position for position, column in enumerate(columns)}
    tall = {(top, positions[at]): end for (top, at), end in merges.items() if at in positions}
    return table._replace(rows=_labelled(job, table.rows, tall)) if tall else table


def _chosen(sheets: list[Worksheet], wanted: str | None) -> tuple[str, SheetRows, Merges]:
    """The sheet with the most text: the data outweighs a cover sheet or a code book."""
    named = [sheet for sheet in sheets if sheet.name.casefold() == (wanted or "").casefold()]
    if wanted and wanted != ONE_TEXT and not named:
        names = listed([sheet.name for sheet in sheets], 20)
        raise SplogError(f"There is no sheet {wanted!r}. Choose from: {names}.")
    likely = named or [sheet for sheet in sheets if sheet.is_visible] or sheets
    return max(
        ((sheet.name, *sheet.read()) for sheet in likely),
        key=lambda read: sum(sum(map(len, cells.values())) for cells in read[1].values()),
    )


def _drop_strays(job: ReadJob, rows: SheetRows) -> None:
    """Leave out lone cells below the table and clear of its right edge."""
    lone = {}
    for number in sorted(rows, reverse=True):
        if len(rows[number]) > 1:
            break
        lone[number] = min(rows[number])
    body = [number for number in rows if number not in lone] or sorted(rows)[:1]
    edge = max((max(rows[number]) for number in body), default=0)
    strays = {number: column for number, column in lone.items() if column > edge + 1}
    if len(strays) <= len(rows) / 2:
        for number, column in sorted(strays.items()):
            words = shortened(rows.pop(number)[column])
            job.leave_out(f"cell {_letters(column)}{number}", f"It is outside the table: {words}")


def _columns(job: ReadJob, rows: SheetRows) -> list[int]:
    """Choose the columns. Empty ones keep their places, which name the unnamed, if cheap."""
    rare = rare_fields(rows.values())[_SPARED_COLUMNS:]
    for column in rare:
        job.leave_out(f"column {_letters(column)}", "It is almost empty, in a very large sheet.")
    columns = sorted({column for cells in rows.values() for column in cells}.difference(rare))
    span = range(columns[0], columns[-1] + 1) if columns else range(0)
    is_cheap = len(span) <= max(2 * len(columns), FREE_CELLS // max(1, len(rows)))
    return list(span) if is_cheap else columns


def _laid_out(rows: SheetRows, columns: list[int]) -> Iterator[Row]:
    for number in sorted(rows):
        cells = rows.pop(number)
        yield Row(number, [cells.get(column, "") for column in columns])


def _labelled(job: ReadJob, rows: Iterable[Row], merges: Merges) -> Iterator[Row]:
    """A merged cell's value goes to each of its rows that holds anything else."""
    above: dict[int, tuple[int, str]] = {}
    for number, cells in rows:
        above = {at: merged for at, merged in above.items() if merged[0] >= number}
        copies = {at: Repeated(text) for at, (_, text) in above.items()}
        job.allowance.spend(job.file.name, sum(map(len, copies.values())))
        yield Row(number, [copies.get(at, cell) for at, cell in enumerate(cells)])
        for at, cell in enumerate(cells):
            if cell and (number, at) in merges:
                above[at] = merges[number, at], cell


def _letters(column: int) -> str:
    from xlsxwriter.utility import xl_col_to_name

    return str(xl_col_to_name(column))
