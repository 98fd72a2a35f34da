"""The text layer of a PDF."""

import ctypes
import re
import threading
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from typing import Any

from splogcore.reading.decoding import encodable
from splogcore.reading.formats.running_heads import PrintedLine, without_running_heads
from splogcore.reading.formats.shredding import warnings_about
from splogcore.reading.job import ReadJob, damaged_unless_read_as
from splogcore.values.errors import SplogError
from splogcore.values.wording import listed

_PDFIUM = threading.Lock()  # it is not thread-safe
# PDFium writes one of these marks for a hyphen and the line end after it.
_LINE = re.compile("([^\\s\ufffe\x02][^\r\n\ufffe\x02]*)([\ufffe\x02]?)")
_DIGIT_AFTER_WORD = re.compile(r"(?<=[^\W\d_])\d")
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")  # as PDFium counts, in UTF-16
_RAISED = 0.002  # of the page's height
_STEPS = 1000  # in which that height is measured


def read(job: ReadJob) -> str:
    pages = _pages(job.file.data)
    blank = [str(number) for number, page in enumerate(pages, 1) if not page]
    if len(blank) == len(pages):
        raise SplogError("It has no text, so it is probably scanned. Run OCR on it first.")
    if blank:
        job.notice(f"No text on page {listed(blank)} of {len(pages):,}: blank, or scanned.")
    pages, heads = without_running_heads(pages)
    if heads:
        examples = f", such as {listed(list(dict.fromkeys(heads))[:3])}" if job.alone else ""
        job.draft.notices.append(f"Running heads and page numbers were left out{examples}.")
    texts = ("\n".join(line.text for line in page) for page in pages if page)
    text = "".join(page + ("\n" if page[-1] in "-‐\u00ad" else "\n\n") for page in texts)
    for warning in warnings_about(text):
        job.notice(warning)
    return text


def _pages(data: bytes) -> list[list[PrintedLine]]:
    import pypdfium2 as pdfium

    pages = []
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
                    pages.append(list(_lines(page, layer)))
    return pages


def _lines(page: Any, layer: Any) -> Iterator[PrintedLine]:
    from pypdfium2 import raw

    text = layer.get_text_range(errors="surrogatepass")
    wide = [match.start() for match in _TWO_UNITS.finditer(text)]

    def depth(position: int) -> float:
        """How far down the page, as it is shown, that character's baseline lies."""
        units = position + bisect_left(wide, position)
        x, y, left, down = ctypes.c_double(), ctypes.c_double(), ctypes.c_int(), ctypes.c_int()
        raw.FPDFText_GetCharOrigin(
            layer, raw.FPDFText_GetCharIndexFromTextIndex(layer, units), x, y
        )
        raw.FPDF_PageToDevice(page, 0, 0, _STEPS, _STEPS, 0, x, y, left, down)
        return down.value / _STEPS

    for line in _LINE.finditer(text):
        start, end = line.span(1)
        digits = (digit.start() for digit in _DIGIT_AFTER_WORD.finditer(text, start, end))
        note_marks = [at for at in digits if depth(at - 1) - depth(at) > _RAISED]
        words = " ".join(text[a:b] for a, b in pairwise([start, *note_marks, end]))
        if words := encodable(words).replace("\0", "\ufffd").strip():
            yield PrintedLine(words + "-" * len(line[2]), depth(start))
