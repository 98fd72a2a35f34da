"""The text layer of a PDF."""

import ctypes
import re
import threading
import unicodedata
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from splogcore.reading.decoding import encodable
from splogcore.reading.parts import ReadJob, damaged_unless_read_as
from splogcore.values.messages import SplogError, listed

_PDFIUM = threading.Lock()  # it is not thread-safe
# PDFium writes one of these marks for a hyphen and the line end after it.
_LINE = re.compile("([^\\s\ufffe\x02][^\r\n\ufffe\x02]*)([\ufffe\x02]?)")
_DIGIT_AFTER_WORD = re.compile(r"(?<=[^\W\d_])\d")
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")  # as PDFium counts, in UTF-16
_RAISED = 0.002  # of the page's height
_STEPS = 1000  # in which that height is measured
_DEEPEST = 4  # lines from the top or the bottom
_MARGIN = 0.2  # of the page's height
_SAME_HEIGHT = 0.004
_NUMBER = re.compile(r"\d{1,6}|^\W*[ivxl]{1,7}\W*$|^[ivxl]{1,7}(?= )|(?<= )[ivxl]{1,7}$")
_BARE_NUMBER = re.compile(r"\W*(?:(?:page|p\.|seite|página|pagina) )?#(?: ?(?:/|\w\w\w?) ?\d+)?\W*")
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}
_SAMPLED_WORDS = 20_000
_FEWEST_WORDS = 5
_SHARE_OF_THE_TEXT = 0.2  # a script with less may be only the symbols of formulas
_MOST_MALFORMED, _MOST_LONE = 0.03, 0.6
_ENDS_ONLY = "ךםןףץةى"
_UNKNOWN = "unknown"
# Their letters are drawn fused or reordered, and can come back doubled, which no rule shows.
_FRAGILE = re.compile(
    "Devanagari|Bengali|Gurmukhi|Gujarati|Oriya|Tamil|Telugu|Kannada|Malayalam|Sinhala|Tibetan"
    "|Thai|Lao|Khmer|Myanmar"
)


class PrintedLine(NamedTuple):
    text: str
    depth: float  # 0 at the top of the page, 1 at the bottom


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


class _Form(NamedTuple):
    """What a line has in common with its fellows on other pages."""

    wording: str  # with # for a number that counts the pages
    offset: int | None  # of that number from the page's own


def without_running_heads(
    pages: list[list[PrintedLine]],
) -> tuple[list[list[PrintedLine]], list[str]]:
    """What is left of each page, and the lines taken off."""
    edges = [_edges(page) for page in pages]
    places: dict[_Form, list[tuple[int, PrintedLine]]] = defaultdict(list)
    for number, (top, bottom) in enumerate(edges, 1):
        for line in dict.fromkeys(top + bottom):
            for form in _forms(line, number):
                places[form].append((number, line))
    anywhere = Counter(_plain(line) for page in pages for line in page)
    running = {
        place: form
        for form, found in places.items()
        for place in _running(form, found, len(pages), anywhere[form.wording])
    }
    # The head of a short chapter has no fellow, but stands where the others do, with its number.
    numberings = Counter((form.offset, line.depth) for (_, line), form in running.items())
    for form, found in places.items():
        if form.offset is not None and "#" in (form.wording[0], form.wording[-1]):
            running |= {one: form for one in found if numberings[form.offset, one[1].depth] > 2}
    kept, taken = [], []
    for number, (page, sides) in enumerate(zip(pages, edges, strict=True), 1):
        flagged = {line for line in page if (number, line) in running}
        frame = [line for side in sides for line in takewhile(flagged.__contains__, side)]
        kept.append([line for line in page if line not in frame])
        taken += [line.text for line in frame]
    # Pages that are all alike, such as a form's, have nothing else.
    return (kept, taken) if any(kept) else (pages, [])


def _edges(page: list[PrintedLine]) -> tuple[list[PrintedLine], list[PrintedLine]]:
    """Give a page's top and bottom lines from the outside in, whatever their order in the file."""
    ordered = sorted(page, key=lambda line: line.depth)
    return ordered[:_DEEPEST], ordered[: -_DEEPEST - 1 : -1]


def _plain(line: PrintedLine) -> str:
    return " ".join(line.text.lower().split())


def _forms(line: PrintedLine, page: int) -> Iterator[_Form]:
    text = _plain(line)
    yield _Form(text, None)
    for match in list(_NUMBER.finditer(text))[:12]:
        yield _Form(f"{text[: match.start()]}#{text[match.end() :]}", _value(match[0]) - page)


def _value(numeral: str) -> int:
    if numeral.isdecimal():
        return int(numeral)
    digits = [_ROMAN[letter] for letter in numeral if letter in _ROMAN]
    return sum(-digit if digit < after else digit for digit, after in pairwise([*digits, 0]))


def _running(
    form: _Form, found: list[tuple[int, PrintedLine]], pages: int, times_anywhere: int
) -> list[tuple[int, PrintedLine]]:
    if form.offset is not None and _BARE_NUMBER.fullmatch(form.wording):
        return found if len(found) > 1 or form.offset == 0 else []
    if form.wording.endswith(".") and form.offset is not None:
        return []  # sentences that happen to be numbered as their pages are
    found = [one for one in found if not _MARGIN < one[1].depth < 1 - _MARGIN]
    # Left and right pages may differ, so a fellow can be two pages on.
    near = [
        pair
        for pair in pairwise(found)
        if 0 < pair[1][0] - pair[0][0] <= 2
        and abs(pair[1][1].depth - pair[0][1].depth) < _SAME_HEIGHT
    ]
    fellows = {one for pair in near for one in pair}
    # A speaker's name in a transcript opens some pages, but stands in more places elsewhere.
    is_running = len(fellows) >= (2 if pages <= 5 else 3) and 2 * len(fellows) > times_anywhere
    depths = {line.depth for _, line in fellows}
    return [one for one in found if one[1].depth in depths] if is_running else []


def warnings_about(text: str) -> Iterator[str]:
    words = text.split()
    total, malformed, lone = Counter[str](), Counter[str](), Counter[str]()
    for word in words[:: 1 + len(words) // _SAMPLED_WORDS]:
        scripts = list(map(_script, word))
        known = next((one for one in scripts if one and one != _UNKNOWN), "")
        # An unknown sign that stands alone is most often a bullet.
        if script := known or (_UNKNOWN if scripts.count(_UNKNOWN) > 1 else ""):
            total[script] += 1
            lone[script] += len(word) == 1
            malformed[script] += _UNKNOWN in scripts[1:] or _cannot_begin(word[0])
    enough = max(_FEWEST_WORDS, _SHARE_OF_THE_TEXT * total.total())
    for script in (script for script, count in total.items() if count >= enough):
        is_malformed = malformed[script] > max(1, _MOST_MALFORMED * total[script])
        if is_malformed or lone[script] > _MOST_LONE * total[script]:
            yield (
                f"Its text in {script} script looks shredded: letters are missing, apart or out "
                "of order, so the words will be wrong. Use the original document, or run OCR."
            )
        elif _FRAGILE.fullmatch(script):
            yield f"{script} script often comes out of a PDF garbled. Look the words over."


def _cannot_begin(character: str) -> bool:
    """A vowel sign without its consonant, or a letter in the form that ends a word."""
    return unicodedata.category(character)[0] == "M" or character in _ENDS_ONLY


@cache
def _script(character: str) -> str:
    category = unicodedata.category(character)
    if category in ("Co", "Cc", "Cn") or character == "\ufffd":
        return _UNKNOWN
    name = unicodedata.name(character, "").partition(" ")[0].title()
    if name in ("Cjk", "Hiragana", "Katakana"):
        return "Chinese or Japanese"
    return name if category[0] in "LM" and name not in ("Combining", "Mathematical") else ""
