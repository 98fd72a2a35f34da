"""Excel workbooks.

Calamine fills the whole rectangle around a sheet's cells, which one stray cell makes gigabytes.
So it is handed each sheet with the cells packed into one row, and they are put back afterwards.
"""

import functools
import io
import re
import zipfile
from array import array
from collections.abc import Callable
from datetime import time
from typing import Any, NamedTuple

from splogcore.reading.formats.cell_text import Merges, SheetRows, Worksheet, cell_text, early_date
from splogcore.reading.parts import ReadJob
from splogcore.reading.zips import CheckedZip

_PREFIX = rb"(?:[^\s<>:/]*+:)?"
_TAG = re.compile(
    rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|</%brow\s*>|<(%b(?:row|c))(?=[\s/>])([^>]*)>?"
    % (_PREFIX, _PREFIX),
    re.DOTALL,
)
_PLACE = re.compile(rb"""\br\s*=\s*["']\$?([A-Za-z]{0,3})\$?(\d{0,7})["']""")
_KIND = re.compile(rb"""\s[st]\s*=\s*(?:"\w*"|'\w*')""")
_SHARED_TEXT = re.compile(rb"""t=["']s["'][^<>]*+>\s*<%bv>(\d+)""" % _PREFIX)
_NEGATIVE = re.compile(rb"\s*(?:<%bf\b[^<]*(?:</[^<]*)?)?<%bv>(-[1-9][\d.]*)<" % (_PREFIX, _PREFIX))
_MERGE = re.compile(rb"""mergeCell\s+ref\s*=\s*["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})""")
_FROM_1904 = re.compile(rb"""\sdate1904\s*=\s*["'](?:1|true)""")
# XlsxWriter, which pandas prefers, counts early dates back from a day later than others do.
# It signs as Excel 2007, which cannot itself write such a date.
_XLSXWRITER = b"<AppVersion>12.0000<"
_WIDTH = 2**15  # beyond column ZZZ


class _Layout(NamedTuple):
    """What calamine is not told of a sheet, or does not tell."""

    places: "array[int]"
    merges: Merges
    negatives: dict[int, bytes]  # by place; of a date before 1900 it gives only the time


def sheets(job: ReadJob, archive: CheckedZip) -> list[Worksheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    # Stored afresh, since calamine would not hold a part to the size that it claims.
    stream = io.BytesIO()
    layouts: list[_Layout] = []
    books = [archive.read(n) for n in archive.names if n.lower().endswith("workbook.xml")]
    is_from_1904 = any(map(_FROM_1904.search, books))
    about = archive.read("docProps/app.xml") if "docProps/app.xml" in archive.names else b""
    is_a_day_later = _XLSXWRITER in about and not is_from_1904

    def early(days: float) -> str:
        return early_date(days + is_a_day_later, is_from_1904)

    shared = [archive.read(n) for n in archive.names if n.lower().endswith("sharedstrings.xml")]
    sizes = list(map(len, re.split(rb"<%bsi\b" % _PREFIX, b"".join(shared))[1:]))
    with zipfile.ZipFile(stream, "w") as packed:
        for name in filter(None, archive.names):
            part = archive.read(name)
            if re.search(rb"<%bsheetData\b" % _PREFIX, part):
                # A text is stored once, however many cells hold it.
                uses = (int(found[1]) for found in _SHARED_TEXT.finditer(part))
                copies = sum(sizes[use] for use in uses if use < len(sizes))
                job.allowance.spend(job.file.name, max(0, copies - sum(sizes)))
                part = _in_one_row(part, layouts)
            if not name.endswith(".bin"):  # or it might be taken for a binary workbook
                packed.writestr(name, part)
    stream.seek(0)
    book = CalamineWorkbook.from_filelike(stream)
    return [
        Worksheet(
            sheet.name,
            sheet.visible == SheetVisibleEnum.Visible,
            functools.partial(_rows, book, sheet.name, layouts, early),
        )
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet
    ]


def _in_one_row(sheet: bytes, layouts: list[_Layout]) -> bytes:
    """Rewrite a sheet as one row, whose new first cell numbers its layout among `layouts`."""
    own, row, column = array("q"), 0, -1
    first = b"<c><v>%d</v></c>" % len(layouts)
    merges = {(int(top), _column(left)): int(end) for left, top, end in _MERGE.findall(sheet)}
    layouts.append(layout := _Layout(own, merges, {}))
    has_negatives = b"v>-" in sheet
    kind = functools.cache(lambda attributes: b"".join(_KIND.findall(attributes)))

    def packed(tag: re.Match[bytes]) -> bytes:
        nonlocal row, column
        name, attributes = tag.groups()
        if not name:
            return tag[0] if tag[0].startswith(b"<!") else b""
        place = _PLACE.search(attributes)
        letters, digits = place.groups() if place else (b"", b"")
        if name.endswith(b"row"):
            row, column = int(digits or row + 1), -1
            return b""
        column = _column(letters) if letters else column + 1
        if attributes.endswith(b"/"):
            return b""
        own.append(int(digits or row) * _WIDTH + min(column, _WIDTH - 1))
        if has_negatives and (negative := _NEGATIVE.match(sheet, tag.end())):
            layout.negatives[own[-1]] = negative[1]
        rest = attributes[: place.start()] + attributes[place.end() :] if place else attributes
        return b"%b<%b%b>" % (first if len(own) == 1 else b"", name, kind(rest))

    return _TAG.sub(packed, sheet)


@functools.lru_cache(_WIDTH)
def _column(letters: bytes) -> int:
    return functools.reduce(lambda total, letter: total * 26 + letter - 64, letters.upper(), 0) - 1


def _rows(
    book: Any, name: str, layouts: list[_Layout], early: Callable[[float], str]
) -> tuple[SheetRows, Merges]:
    rows: SheetRows = {}
    merges: Merges = {}
    for first, *values in book.get_sheet_by_name(name, load_merged_cells=False).to_python():
        places, merges, negatives = layouts[int(first)]
        for place, value in zip(places, values, strict=False):
            if place in negatives and isinstance(value, time):
                value = early(float(negatives[place]))
            if (text := cell_text(value)).strip():
                rows.setdefault(place // _WIDTH, {})[place % _WIDTH] = text
    return rows, merges
