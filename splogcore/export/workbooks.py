"""A table as an Excel workbook, in which text is never a formula, a number or a link."""

import io
import math
import re
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from html import escape
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

import pandas as pd

from splogcore.runtime.progress import report
from splogcore.values.errors import SplogError
from splogcore.values.wording import counted, listed

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_TEXT = 1_048_575, 16_384, 32_767  # below the header
_FIRST_DATE = datetime(1900, 3, 1)  # Excel has no earlier years, and a 29 February 1900
_DAY_ZERO = datetime(1899, 12, 30)
_WIDEST, _ROWS_MEASURED = 60, 200
_CELLS_AT_ONCE, _ROWS_AT_ONCE = 200_000, 50
_SHEET = "xl/worksheets/sheet1.xml"
_STYLES = {
    "header": {"bold": True},
    "text": {"num_format": "@"},  # keeps "007" and "=1+1" as they are even when they are edited
    "date": {"num_format": "yyyy-mm-dd"},
    "time": {"num_format": "yyyy-mm-dd hh:mm:ss"},
}
# What XML cannot hold, and what would be taken for Excel's way to spell that.
_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_Speller = Callable[[Any], str]  # a value -> its cell, from after its address to before its end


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
    """XlsxWriter makes all but the rows: it would hold every cell, or spool the texts to disk."""
    require_room(*frame.shape)
    empty, styles = _without_rows(frame)
    spellers = [_speller(column, styles) for _, column in frame.items()]
    with ZipFile(empty) as parts, ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1) as book:
        for name in parts.namelist():
            if name != _SHEET:
                book.writestr(name, parts.read(name))
        before, after = parts.read(_SHEET).decode().split("<sheetData/>")
        corner = f"{_letters(frame)[-1]}{len(frame) + 1}"
        before = re.sub('<dimension ref="[^"]*"', f'<dimension ref="A1:{corner}"', before)
        with book.open(_SHEET, "w", force_zip64=_is_huge(frame)) as sheet:
            header = [_text(styles["header"], str(name)) for name in frame]
            sheet.write(f"{before}<sheetData>{_row(1, _letters(frame), header)}".encode())
            for rows in _rows(frame, spellers):
                sheet.write(rows.encode())
            sheet.write(f"</sheetData>{after}".encode())
    return cutting_notices(frame)


def _without_rows(frame: pd.DataFrame) -> tuple[io.BytesIO, dict[str, int]]:
    """A workbook, and the number that each of the styles has in it."""
    from xlsxwriter import Workbook

    with Workbook(empty := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet("Splog")
        styles = {name: book.add_format(style)._get_xf_index() for name, style in _STYLES.items()}
        for position, (_, column) in enumerate(frame.items()):
            sheet.set_column(position, position, _width(column))
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(frame), frame.shape[1] - 1)
    return empty, styles


def _is_huge(frame: pd.DataFrame) -> bool:
    """Whether its sheet may pass 2 GB. Some programs read no Zip64, so it is not used for less."""
    return bool(100 * frame.size + 7 * frame.memory_usage(deep=True).sum() >= 2**31)


def _letters(frame: pd.DataFrame) -> list[str]:
    from xlsxwriter.utility import xl_col_to_name

    return [xl_col_to_name(position) for position in range(frame.shape[1])]


def _rows(frame: pd.DataFrame, spellers: list[_Speller]) -> Iterator[str]:
    step, letters = max(_CELLS_AT_ONCE // frame.shape[1], _ROWS_AT_ONCE), _letters(frame)
    for start in range(0, len(frame), step):
        report("Writing the workbook", start / len(frame))
        columns = (column for _, column in frame.iloc[start : start + step].items())
        cells = zip(*map(_cells, columns, spellers), strict=True)
        yield "".join(_row(number, letters, row) for number, row in enumerate(cells, start + 2))


def _cells(column: pd.Series, spell: _Speller) -> list[str]:
    pairs = zip(column.tolist(), column.isna().tolist(), strict=True)
    return ["" if is_missing else spell(value) for value, is_missing in pairs]


def _row(number: int, letters: list[str], cells: Sequence[str]) -> str:
    pairs = zip(letters, cells, strict=True)
    filled = [f'<c r="{letter}{number}"{cell}</c>' for letter, cell in pairs if cell]
    return f'<row r="{number}">{"".join(filled)}</row>'


def _speller(column: pd.Series, styles: dict[str, int]) -> _Speller:
    if pd.api.types.is_bool_dtype(column):
        return ' t="b"><v>{:d}</v>'.format
    if pd.api.types.is_numeric_dtype(column):
        return lambda n: f"><v>{n:.16G}</v>" if math.isfinite(n) else _text(0, str(n))
    if not pd.api.types.is_datetime64_dtype(column):
        # Some versions of Excel show a long cell in the text format as ####.
        return lambda text: _text(styles["text"] * (len(str(text)) < 256), str(text))
    has_times = ((dates := column.dropna()) != dates.dt.normalize()).any()
    if (dates < _FIRST_DATE).any():
        return lambda date: _text(styles["text"], str(date if has_times else date.date()))
    style = styles["time" if has_times else "date"]
    return lambda date: f' s="{style}"><v>{(date - _DAY_ZERO) / timedelta(1):.16G}</v>'


def _text(style: int, text: str) -> str:
    safe = _UNSAFE.sub(lambda found: f"_x{ord(found[0]):04X}_", escape(_fitting(text), False))
    return text and f' s="{style}" t="inlineStr"><is><t xml:space="preserve">{safe}</t></is>'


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
