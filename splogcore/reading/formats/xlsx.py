"""Excel workbooks.

Calamine fills the whole rectangle around a sheet's cells, which one stray cell makes gigabytes.
So it is handed each sheet with the cells packed into one row, and they are put back afterwards.
"""

import functools
import io
import re
import zipfile
from array import array
from collections.abc import Sequence
from typing import Any

from splogcore.reading.formats.cells import Sheet, SheetRows, cell_text
from splogcore.reading.job import ReadJob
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
_WIDTH = 2**15  # beyond column ZZZ


def sheets(job: ReadJob, archive: CheckedZip) -> list[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    # Stored afresh, since calamine would not hold a part to the size that it claims.
    stream = io.BytesIO()
    places: list[Sequence[int]] = []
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
                part = _in_one_row(part, places)
            if not name.endswith(".bin"):  # or it might be taken for a binary workbook
                packed.writestr(name, part)
    stream.seek(0)
    book = CalamineWorkbook.from_filelike(stream)
    return [
        Sheet(
            sheet.name,
            sheet.visible == SheetVisibleEnum.Visible,
            functools.partial(_rows, book, sheet.name, places),
        )
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet
    ]


def _in_one_row(sheet: bytes, places: list[Sequence[int]]) -> bytes:
    """Adds the list of its cells' places to `places`. A new first cell says which list that is."""
    own, row, column = array("q"), 0, -1
    first = b"<c><v>%d</v></c>" % len(places)
    places.append(own)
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
        rest = attributes[: place.start()] + attributes[place.end() :] if place else attributes
        return b"%b<%b%b>" % (first * (len(own) == 1), name, kind(rest))

    return _TAG.sub(packed, sheet)


@functools.lru_cache(_WIDTH)
def _column(letters: bytes) -> int:
    return functools.reduce(lambda total, letter: total * 26 + letter - 64, letters.upper(), 0) - 1


def _rows(book: Any, name: str, places: list[Sequence[int]]) -> SheetRows:
    rows: SheetRows = {}
    for first, *values in book.get_sheet_by_name(name).to_python():
        for place, value in zip(places[int(first)], values, strict=False):
            if (text := cell_text(value)).strip():
                rows.setdefault(place // _WIDTH, {})[place % _WIDTH] = text
    return rows
