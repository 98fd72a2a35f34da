"""A table as an Excel workbook, in which text is never a formula, a number or a link."""

from datetime import datetime
from typing import Any, BinaryIO

import pandas as pd

from splogcore.values.errors import SplogError
from splogcore.values.wording import counted, listed

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_TEXT = 1_048_575, 16_384, 32_767  # below the header
_FIRST_DATE = datetime(1900, 3, 1)  # Excel has no earlier years, and a 29 February 1900
_WIDEST, _ROWS_MEASURED = 60, 200


def require_room(rows: int, columns: int) -> None:
    for number, most, noun in ((rows, _MOST_ROWS, "row"), (columns, _MOST_COLUMNS, "column")):
        if number > most:
            raise SplogError(
                f"The table has {counted(number, noun)}, and an Excel sheet holds {most:,}. "
                "Save it as CSV or Parquet."
            )


def cutting_notices(frame: pd.DataFrame) -> list[str]:
    overlong = {
        str(name): sum(_fitting(text) != text for text in column[column.str.len() > 16_000])
        for name, column in frame.items()
        if pd.api.types.is_string_dtype(column)
    }
    if not (cells := sum(overlong.values())):
        return []
    return [
        f"An Excel cell holds {_LONGEST_TEXT:,} characters, so {counted(cells, 'text')} in "
        f"{listed([name for name, number in overlong.items() if number])} had to be cut, at a "
        "closing “…”. CSV and Parquet keep them whole."
    ]


def write_workbook(frame: pd.DataFrame, stream: BinaryIO) -> list[str]:
    from xlsxwriter import Workbook

    require_room(*frame.shape)
    # In memory, or the texts would pass through temporary files.
    with Workbook(stream, {"in_memory": True, "use_zip64": True}) as book:
        sheet, bold = book.add_worksheet("Splog"), book.add_format({"bold": True})
        # The text format keeps "007" and "=1+1" as they are even when their cell is edited.
        as_text = book.add_format({"num_format": "@"})
        for position, (name, column) in enumerate(frame.items()):
            _write_text(sheet, 0, position, str(name), bold)
            _write_column(book, sheet, position, column, as_text)
            sheet.set_column(position, position, _width(column))
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(frame), frame.shape[1] - 1)
    return cutting_notices(frame)


def _write_column(book: Any, sheet: Any, position: int, column: pd.Series, as_text: Any) -> None:
    cells = column.set_axis(range(1, len(column) + 1)).dropna()
    if pd.api.types.is_bool_dtype(column):
        for row, truth in cells.items():
            sheet.write_boolean(row, position, truth)
    elif pd.api.types.is_numeric_dtype(column):
        for row, number in cells.items():
            sheet.write_number(row, position, number)
    elif pd.api.types.is_datetime64_dtype(column) and (cells >= _FIRST_DATE).all():
        has_times = (cells != cells.dt.normalize()).any()
        style = book.add_format({"num_format": "yyyy-mm-dd" + " hh:mm:ss" * bool(has_times)})
        for row, date in cells.items():
            sheet.write_datetime(row, position, date, style)
    else:
        for row, text in cells.astype("str").items():
            # Some versions of Excel show a long cell in the text format as ####.
            _write_text(sheet, row, position, text, as_text if len(text) < 256 else None)


def _write_text(sheet: Any, row: int, position: int, text: str, style: Any) -> None:
    if text:
        sheet.write_string(row, position, _fitting(text), style)


def _fitting(text: str) -> str:
    """Excel counts in UTF-16, where an emoji is two characters."""
    units = text.encode("utf-16-le")
    if len(units) <= 2 * _LONGEST_TEXT:
        return text
    return units[: 2 * (_LONGEST_TEXT - 1)].decode("utf-16-le", "ignore") + "…"


def _width(column: pd.Series) -> int:
    if pd.api.types.is_float_dtype(column):
        longest = 10
    else:
        longest = max(map(len, map(str, column.head(_ROWS_MEASURED))), default=0)
    return min(max(longest, len(str(column.name)) + 2) + 2, _WIDEST)
