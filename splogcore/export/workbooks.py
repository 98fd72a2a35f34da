"""A table as an Excel workbook, in which text is never a formula, a number or a link."""

import io
from collections.abc import Callable
from datetime import datetime
from math import isfinite
from typing import Any, BinaryIO

import pandas as pd

from splogcore.runtime import memory
from splogcore.runtime.progress import report
from splogcore.values.messages import SplogError, counted, listed

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_TEXT = 1_048_575, 16_384, 32_767  # below the header
_FIRST_DATE = datetime(1900, 3, 1)  # Excel has no earlier years, and a 29 February 1900
_WIDEST, _ROWS_MEASURED = 60, 200
_CELL_BYTES, _COPIES_OF_TEXT = 450, 6  # XlsxWriter holds them all, or would spool texts to disk
_LONGEST_FORMATTED = 255  # some versions of Excel show a longer cell in the text format as ####


def room_for_workbook(rows: int, columns: int, text_bytes: int = 0) -> memory.Room:
    """Refuse a table that Excel or the memory budget cannot hold."""
    for number, most, noun in ((rows, _MOST_ROWS, "row"), (columns, _MOST_COLUMNS, "column")):
        if number > most:
            raise SplogError(
                f"The table has {counted(number, noun)}, and an Excel sheet holds {most:,}. "
                "Save it as CSV or Parquet."
            )
    need = _CELL_BYTES * rows * columns + _COPIES_OF_TEXT * text_bytes
    return memory.taking(need, f"A workbook of {counted(rows, 'row')}", dict, "Save it as CSV")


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

    text_bytes = int(frame.select_dtypes("str").memory_usage(deep=True).sum())
    room = room_for_workbook(len(frame), frame.shape[1], text_bytes)
    with room, Workbook(packed := io.BytesIO(), {"in_memory": True}) as book:
        sheet, bold = book.add_worksheet("Splog"), book.add_format({"bold": True})
        for position, (name, column) in enumerate(frame.items()):
            report("Writing the workbook", position / frame.shape[1])
            sheet.set_column(position, position, _width(column))
            sheet.write_string(0, position, _fitting(str(name)), bold)
            write = _cell_writer(book, sheet, column)
            for row, value in column.reset_index(drop=True).dropna().items():
                if value != "":
                    write(row + 1, position, value)
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(frame), frame.shape[1] - 1)
    stream.write(packed.getvalue())
    return cutting_notices(frame)


def _cell_writer(book: Any, sheet: Any, column: pd.Series) -> Callable[[int, int, Any], object]:
    as_typed = book.add_format({"num_format": "@"})  # keeps "007" and "=1+1" even when edited

    def write_text(row: int, position: int, value: object) -> None:
        text = _fitting(str(value))
        if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for XML
            sheet.write_rich_string(row, position, text[0], text[1], text[2:])
        else:
            style = as_typed if len(text) <= _LONGEST_FORMATTED else None
            sheet.write_string(row, position, text, style)

    if pd.api.types.is_bool_dtype(column):
        return lambda *cell: sheet.write_boolean(*cell)
    if pd.api.types.is_numeric_dtype(column):
        return lambda row, at, n: (sheet.write_number if isfinite(n) else write_text)(row, at, n)
    if not pd.api.types.is_datetime64_dtype(column):
        return write_text
    has_times = ((dates := column.dropna()) != dates.dt.normalize()).any()
    if (dates < _FIRST_DATE).any():
        return lambda row, at, date: write_text(row, at, date if has_times else date.date())
    style = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss" if has_times else "yyyy-mm-dd"})
    return lambda *cell: sheet.write_datetime(*cell, style)


def _fitting(text: str) -> str:
    """Cut a text to fit a cell. Excel counts in UTF-16, where an emoji is two characters."""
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
