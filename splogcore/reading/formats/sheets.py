"""Excel workbooks, one sheet at a time."""

import io
import itertools
from typing import Any

from splogcore.reading.formats.cells import cell_text
from splogcore.reading.job import ReadJob, damaged_unless_read_as
from splogcore.reading.parts import Row, Table
from splogcore.reading.tables.headers import PEEKED_ROWS, find_table
from splogcore.reading.zips import CheckedZip
from splogcore.values.errors import SplogError
from splogcore.values.wording import listed


def read(job: ReadJob) -> Table:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    # Calamine would not hold a part to the size that it claims, and the limits rest on that.
    checked = CheckedZip(job.file).repacked()
    with damaged_unless_read_as("an Excel workbook"):
        book = CalamineWorkbook.from_filelike(io.BytesIO(checked))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = [sheet.name for sheet in sheets]
        visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        if wanted := job.options.sheet:
            chosen = next((name for name in names if name.casefold() == wanted.casefold()), None)
            if chosen is None:
                raise SplogError(f"There is no sheet {wanted!r}. Choose from: {listed(names, 20)}.")
        elif len(visible) == 1:
            chosen = visible[0]
        else:
            chosen = max(visible or names, key=lambda name: _bulk(_sheet(book, name)))
        sheet = _sheet(book, chosen)
        first = sheet.start[0] + 1 if sheet.start else 1
        values = sheet.to_python()
    job.guess("sheet", chosen, names)
    if others := [name for name in names if name != chosen]:
        job.notice(f"Sheet {chosen} was read, and not {listed(others)}.")
    rows = (Row(number, list(map(cell_text, row))) for number, row in enumerate(values, first))
    return find_table(job, rows)


def _sheet(book: Any, name: str) -> Any:
    from python_calamine import CalamineError

    try:
        return book.get_sheet_by_name(name)
    except CalamineError as error:
        if "limit" not in str(error):
            raise
        raise SplogError(
            f"Sheet {name} spans too many cells. Delete any stray cell far from the table."
        ) from error


def _bulk(sheet: Any) -> float:
    """Roughly how much text a sheet holds: the data outweighs a cover sheet or a code book."""
    if not sheet.height:
        return 0
    head = sheet.to_python(nrows=PEEKED_ROWS)
    return float(sum(len(str(cell)) for cell in itertools.chain(*head)) * sheet.height / len(head))
