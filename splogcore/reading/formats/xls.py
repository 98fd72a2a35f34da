"""Excel workbooks from before 2007. Calamine would fill the rectangle around each sheet's cells."""

import functools
import io
from typing import Any

from splogcore.reading.formats.cell_text import Merges, SheetRows, Worksheet, cell_text, early_date
from splogcore.reading.parts import ReadJob
from splogcore.values.messages import SplogError

SIGNATURE = b"\xd0\xcf\x11\xe0"
_LOCKED = "It is locked with a password. Save an unlocked copy."


def sheets(job: ReadJob) -> list[Worksheet]:
    import olefile
    import xlrd

    # xlrd's own reader of this container can go round a damaged one for ever.
    container = olefile.OleFileIO(io.BytesIO(job.file.data))
    if container.exists("EncryptedPackage"):
        raise SplogError(_LOCKED)
    name = "Workbook" if container.exists("Workbook") else "Book"
    if container.get_size(name) > len(job.file.data):
        raise EOFError
    contents = container.openstream(name).read() or b" "
    try:
        book = xlrd.open_workbook(
            file_contents=contents, logfile=io.StringIO(), on_demand=True, ragged_rows=True
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise SplogError(_LOCKED) from error
        raise
    # Only so are merged cells kept. Set this late, it leaves the workbook's styles unchecked.
    book.formatting_info = True
    return [
        Worksheet(name, not hidden, functools.partial(_rows, job, book, name))
        for name, hidden in zip(book.sheet_names(), book._sheet_visibility, strict=True)
    ]


def _rows(job: ReadJob, book: Any, name: str) -> tuple[SheetRows, Merges]:
    sheet, rows = book.sheet_by_name(name), {}
    for row in filter(sheet.row_len, range(sheet.nrows)):
        cells = enumerate(zip(sheet.row_types(row), sheet.row_values(row), strict=True))
        texts = ((at, _text(kind, value, book.datemode)) for at, (kind, value) in cells if kind)
        if filled := {column: text for column, text in texts if text.strip()}:
            # A text is stored once, however many cells hold it.
            job.allowance.spend(job.file.name, sum(map(len, filled.values())))
            rows[row + 1] = filled
    book.unload_sheet(name)
    return rows, {(top + 1, left): bottom for top, bottom, left, _ in sheet.merged_cells}


def _text(kind: int, value: Any, epoch: int) -> str:
    import xlrd

    if kind == xlrd.XL_CELL_DATE and value <= -1:
        return early_date(value, bool(epoch))
    if kind == xlrd.XL_CELL_DATE and 0 <= value < 2_900_000:  # the year 9999 is near
        moment = xlrd.xldate_as_datetime(value, epoch)
        return cell_text(moment if value >= 1 else moment.time())
    if kind == xlrd.XL_CELL_ERROR:
        return ""
    return cell_text(bool(value) if kind == xlrd.XL_CELL_BOOLEAN else value)
