"""Small files of each kind, made in memory."""

import csv
import io
import tarfile
import zipfile
from email.message import EmailMessage
from html import escape
from urllib.parse import quote

import pandas as pd
import xlsxwriter
from reportlab.pdfgen.canvas import Canvas


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def workbook(merges=(), **sheets):
    stream = io.BytesIO()
    options = {"in_memory": True, "default_date_format": "yyyy-mm-dd", "strings_to_formulas": False}
    with xlsxwriter.Workbook(stream, options) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for merged in merges:
                sheet.merge_range(*merged, None)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return stream.getvalue()


def delimited(rows, separator=",", line_end="\n"):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator, lineterminator="\n").writerows(rows)
    return stream.getvalue().replace("\n", line_end)


def parquet(records):
    return pd.DataFrame(records).to_parquet()


def word_xml(body, root="document"):
    return (
        f'<w:{root} xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
        'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006">'
        f"{body}</w:{root}>"
    )


def word_paragraph(text):
    return f"<w:p><w:r><w:t>{escape(text)}</w:t></w:r></w:p>"


def docx(body, **parts):
    members = {f"word/{name}.xml": word_xml(xml, name) for name, xml in parts.items()}
    return zipped({"word/document.xml": word_xml(f"<w:body>{body}</w:body>"), **members})


def epub(*chapters, extra=None):
    """Stored under names and in an order that both differ from the reading order."""
    names = [f"part {len(chapters) - n}.xhtml" for n in range(len(chapters))]
    items = "".join(
        f'<item id="c{n}" href="{quote(name)}" media-type="application/xhtml+xml"/>'
        for n, name in reversed(list(enumerate(names)))
    )
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(len(names)))
    page = '<?xml version="1.0"?><html><head><title/></head><body><p>{}</p></body></html>'
    members = {
        "META-INF/container.xml": '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:'
        'container"><rootfiles><rootfile full-path="book/index.opf"/></rootfiles></container>',
        "book/index.opf": '<package xmlns="http://www.idpf.org/2007/opf">'
        f"<manifest>{items}</manifest><spine>{spine}</spine></package>",
    }
    for name, text in sorted(zip(names, chapters, strict=True)):
        members[f"book/{name}"] = page.format(escape(text))
    return zipped(members | (extra or {}))


def pdf(*pages, password=None):
    """A page with no text gets a drawing, as a scan has."""
    stream = io.BytesIO()
    canvas = Canvas(stream, encrypt=password, invariant=True, pageCompression=0)
    for page in pages:
        for number, line in enumerate(page.splitlines()):
            canvas.drawString(50, 780 - 14 * number, line)
        if not page:
            canvas.rect(50, 50, 400, 600, fill=1)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def tarred(members, packing="gz"):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode=f"w:{packing}") as archive:
        for name, content in members.items():
            data = content.encode() if isinstance(content, str) else content
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return stream.getvalue()


def open_document(body, styles=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "text", "table", "style", "draw", "svg")
    )
    return (
        f"<office:document {spaces}><office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:text>{body}</office:text></office:body></office:document>"
    )


def message(text, **headers):
    mail = EmailMessage()
    for name, value in {"From": "desk@example.org", **headers}.items():
        mail[name] = value
    mail.set_content(text, cte="quoted-printable")
    return mail
