"""OpenDocument spreadsheets. Calamine would fill the rectangle around each sheet's cells."""

import functools
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from splogcore.reading.formats.cell_text import Merges, SheetRows, Worksheet, cell_text
from splogcore.reading.formats.trees import LINE, name_of, parse_xml, text_of
from splogcore.reading.parts import ReadJob
from splogcore.reading.zips import CheckedZip
from splogcore.values.messages import SplogError

_OFFICE, _TABLE, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "style")
)
_GAPS = {"p": LINE, "h": LINE, "line-break": LINE, "s": " ", "tab": " ", "annotation": None}
_CELL_BYTES = 100  # what a repeated cell costs, beyond its text


def sheets(job: ReadJob, archive: CheckedZip) -> list[Worksheet]:
    manifest = "META-INF/manifest.xml"
    if manifest in archive.names and b":encryption-data" in archive.read(manifest):
        raise SplogError("It is locked with a password. Save an unlocked copy.")
    root = parse_xml(archive.read("content.xml"))
    hidden = {
        style.getparent().get(f"{_STYLE}name")
        for style in root.iter(f"{_STYLE}table-properties")
        if style.get(f"{_TABLE}display") == "false"
    }
    return [
        Worksheet(
            table.get(f"{_TABLE}name", ""),
            table.get(f"{_TABLE}style-name") not in hidden,
            functools.partial(_rows, job, table),
        )
        for table in root.iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table")
    ]


def _rows(job: ReadJob, table: Any) -> tuple[SheetRows, Merges]:
    rows: SheetRows = {}
    merges: Merges = {}
    for numbers, row in _runs(table.iter(f"{_TABLE}table-row"), "rows", 1):
        cells: dict[int, str] = {}
        for columns, cell in _runs(row.iterchildren("*"), "columns", 0):
            if (text := _text(cell)).strip():
                if copies := len(numbers) * len(columns) - 1:
                    job.allowance.spend(job.file.name, copies * (len(text) + _CELL_BYTES))
                cells |= dict.fromkeys(columns, text)
                if height := cell.get(f"{_TABLE}number-rows-spanned"):
                    merges |= {(numbers[0], at): numbers[0] + int(height) - 1 for at in columns}
        if cells:
            rows |= dict.fromkeys(numbers, cells)
    return rows, merges


def _runs(elements: Iterator[Any], kind: str, start: int) -> Iterator[tuple[range, Any]]:
    """Yield each element with the rows or columns that it stands for, which may be many."""
    for element in elements:
        stop = start + max(1, int(element.get(f"{_TABLE}number-{kind}-repeated", 1)))
        yield range(start, stop), element
        start = stop


def _text(cell: Any) -> str:
    """The value itself where there is one, and not its display in some country's style."""
    if cell.get(f"{_OFFICE}value-type") != "string":
        if number := cell.get(f"{_OFFICE}value"):
            return cell_text(float(number))
        if date := cell.get(f"{_OFFICE}date-value"):
            return cell_text(datetime.fromisoformat(date))
        if switch := cell.get(f"{_OFFICE}boolean-value"):
            return str(switch)
    paragraphs = (child for child in cell if name_of(child) in ("p", "h"))
    lines = [text_of(one, lambda _, name: _GAPS.get(name, "")) for one in paragraphs]
    return cell_text("\n".join(lines) or cell.get(f"{_OFFICE}string-value"))
