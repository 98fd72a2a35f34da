"""The text layer of a PDF."""

import re
import threading
from contextlib import closing

from splogcore.reading.decoding import encodable, with_plain_lines
from splogcore.reading.job import ReadJob, damaged_unless_read_as
from splogcore.values.errors import SplogError
from splogcore.values.wording import listed

_PDFIUM = threading.Lock()  # it is not thread-safe
# PDFium marks most hyphens at a line's end, but not those at a page's.
_MARKED_HYPHEN = re.compile("[\ufffe\x02]\n*|\u00ad\n+")
_BROKEN_WORD = re.compile(r"([^\W\d_])[-‐] ?\n+(?=([^\W\d_]))")


def read(job: ReadJob) -> str:
    pages = [with_plain_lines(encodable(page)).strip() for page in _pages(job.file.data)]
    blank = [str(number) for number, page in enumerate(pages, 1) if not page]
    if len(blank) == len(pages):
        raise SplogError("It has no text, so it is probably scanned. Run OCR on it first.")
    if blank:
        job.notice(f"No text on page {listed(blank)} of {len(pages):,}: blank, or scanned.")
    text = _MARKED_HYPHEN.sub("-\n", "\n\n".join(filter(None, pages)))
    return _BROKEN_WORD.sub(_rejoined, text)


def _rejoined(match: re.Match[str]) -> str:
    """North-East stays two words."""
    return match[0] if match[1].islower() and match[2].isupper() else match[1]


def _pages(data: bytes) -> list[str]:
    import pypdfium2 as pdfium

    texts = []
    with _PDFIUM, damaged_unless_read_as("a PDF"):
        try:
            document = pdfium.PdfDocument(data)
        except pdfium.PdfiumError as error:
            if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
                raise SplogError("It is locked with a password. Save an unlocked copy.") from error
            raise
        with closing(document):
            for page in document:
                with closing(page), closing(page.get_textpage()) as layer:
                    texts.append(layer.get_text_range())
    return texts
