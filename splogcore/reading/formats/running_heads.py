"""Find the lines that frame a printed page: running heads, footers and page numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

_DEEPEST = 4  # lines from the top or the bottom
_MARGIN = 0.2  # of the page's height
_SAME_HEIGHT = 0.004
_NUMBER = re.compile(r"\d{1,6}|^\W*[ivxl]{1,7}\W*$|^[ivxl]{1,7}(?= )|(?<= )[ivxl]{1,7}$")
_BARE_NUMBER = re.compile(r"\W*(?:(?:page|p\.|seite|página|pagina) )?#(?: ?(?:/|\w\w\w?) ?\d+)?\W*")
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}


class PrintedLine(NamedTuple):
    text: str
    depth: float  # 0 at the top of the page, 1 at the bottom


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
    """From the outside in. A file need not hold a page's lines in the order that it shows them."""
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
