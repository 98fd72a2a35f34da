"""Workbooks in the formats that XlsxWriter does not write."""

import struct
from datetime import datetime
from html import escape

from tests.reading.files import zipped

_SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text")
)


def ods_of(tables):
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    content = f"<office:document-content {_SPACES}>{body}</office:document-content>"
    return zipped({"content.xml": content})


def ods_cell(value, repeats=1, spans=""):
    typed = ""
    shown = "".join(f"<text:p>{escape(line)}</text:p>" for line in str(value).split("\n"))
    if isinstance(value, datetime):
        typed, shown = f'office:date-value="{value.isoformat()}"', "<text:p>1 févr.</text:p>"
    elif not isinstance(value, str):
        typed, shown = f'office:value="{value}"', shown.replace(".", ",")
    start = f'<table:table-cell {typed} {spans} table:number-columns-repeated="{repeats}">'
    return f"{start}{shown}</table:table-cell>"


def ods_row(cells, repeats=1):
    return f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'


def ods(merges=(), **sheets):
    """Each of `merges` is a top, a left, a bottom and a right, from 0."""
    spans = {
        (top, left): f'table:number-rows-spanned="{bottom - top + 1}" '
        f'table:number-columns-spanned="{right - left + 1}"'
        for top, left, bottom, right in merges
    }

    def cell(top, left, value):
        if value is None:
            return "<table:covered-table-cell/>"
        return ods_cell(value, spans=spans.get((top, left), ""))

    def table(name, rows):
        cells = ([cell(r, c, v) for c, v in enumerate(row)] for r, row in enumerate(rows))
        body = "".join(ods_row("".join(row)) for row in cells)
        return f'<table:table table:name="{name}">{body}</table:table>'

    return ods_of("".join(table(name, rows) for name, rows in sheets.items()))


def _record(kind, data=b""):
    return struct.pack("<HH", kind, len(data)) + data


def _start(kind):
    return _record(0x809, struct.pack("<4H2I", 0x600, kind, 0, 1997, 0, 6))


def _xls_cell(row, column, value):
    is_date = isinstance(value, datetime)
    place = struct.pack("<3H", row, column, is_date)
    if value is None:
        return _record(0x201, place)
    if isinstance(value, str):
        return _record(0x204, place + struct.pack("<HB", len(value), 1) + value.encode("utf-16-le"))
    number = (value - datetime(1899, 12, 30)).days if is_date else value
    return _record(0x203, place + struct.pack("<d", number))


def xls(merges=(), **sheets):
    """BIFF8, with a style for numbers and one for dates."""
    styles = b"".join(_record(0xE0, struct.pack("<2H16x", 0, style)) for style in (0, 14))
    head, body, end = _start(5) + styles, b"", _record(0xA)
    first = len(head) + sum(12 + len(name) for name in sheets) + len(end)
    for name, rows in sheets.items():
        entry = struct.pack("<IHBB", first + len(body), 0, len(name), 0)
        head += _record(0x85, entry + name.encode())
        cells = (_xls_cell(r, c, v) for r, row in enumerate(rows) for c, v in enumerate(row))
        ranges = (_record(0xE5, struct.pack("<5H", 1, t, b, le, r)) for t, le, b, r in merges)
        body += _start(0x10) + b"".join([*cells, *ranges]) + end
    return _container(head + end + body)


def _container(stream):
    """A compound file: a header, one sector of links, one of entries, then the stream."""
    sectors, last, free = max(8, -(-len(stream) // 512)), -2, -1

    def entry(name, kind, child, start, size):
        label = f"{name}\0".encode("utf-16-le")
        return struct.pack("<64sHBB3i36xiQ", label, len(label), kind, 1, -1, -1, child, start, size)

    header = struct.pack("<8s16x5H6x", bytes.fromhex("d0cf11e0a1b11ae1"), 62, 3, 0xFFFE, 9, 6)
    header += struct.pack("<118i", 0, 1, 1, 0, 4096, last, 0, last, 0, 0, *[free] * 108)
    links = [-3, last, *range(3, sectors + 2), last]
    entries = entry("Root Entry", 5, 1, last, 0) + entry("Workbook", 2, -1, 2, sectors * 512)
    table = struct.pack("<128i", *links, *[free] * (128 - len(links)))
    return header + table + entries.ljust(512, b"\0") + stream.ljust(sectors * 512, b"\0")
