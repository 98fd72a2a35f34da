"""Factiva's articles, with or without their field codes, in a page or in any other document."""

import re
from typing import Any

from splogcore.reading.formats.press.articles import (
    COPYRIGHT,
    Article,
    Download,
    article,
    date_in,
    is_prose,
    texts_of_class,
)
from splogcore.reading.formats.trees import PARAGRAPH, Around, outermost, text_of

_COLUMNS = {
    **{"PD": "date", "SN": "source", "HD": "title", "BY": "author", "SE": "section"},
    **{"LA": "language", "NS": "subject", "RE": "region", "CO": "company", "IN": "industry"},
}
_OTHERS = "LP TD CLM CR WC ET SC ED PG VOL NGC GC CY CT RF ART IPC IPD PUB AN FDS"
_CODE = re.compile(rf"(?m)^ *({'|'.join([*_COLUMNS, *_OTHERS.split()])})(?: *$|\t|\s\s)")
_END = re.compile(r"(?m)^[^\S\n]*+(?:AN\s+)?Do[ck]umento? (?=\w*\d{4})\w{9,30}[^\S\n]*$")
_LENGTH = re.compile(
    r"\d[\d,.\s]*(?:words?|mots|Wörter|palabras|parole|palavras|woorden|слов\w*|語|字)"
)
_BYLINE = re.compile(r"(?:By|BY|Von|Par|Por) [A-ZÀ-Þ]")
_TIME = re.compile(r"\d\d?:\d\d.{0,12}")
_LANGUAGE_CLASS = re.compile(r"\barticle [a-z]{2,4}Article\b")
_MOST_ABOVE, _MOST_BELOW, _LONGEST_LABEL = 8, 8, 30


def in_page(root: Any, around: Around) -> Download | None:
    def parting_cells(element: Any, name: str) -> str | None:
        return PARAGRAPH if element.get("class") == "index" else around(element, name)

    found = []
    for one in outermost(root, lambda one: _LANGUAGE_CLASS.search(one.get("class", ""))):
        text = _END.sub("", text_of(one, parting_cells))
        found.append((text, _coded(text) or _plain(text, *_marked(one, around))))
    return _download(found)


def in_text(text: str) -> Download | None:
    if not re.search(r"umento? \w{9}", text):
        return None
    *pieces, rest = _END.split(text)
    found = [(piece, _coded(piece) or _plain(piece)) for piece in pieces]
    if last := pieces and (_coded(rest) or _plain(rest)):
        found, rest = [*found, (rest, last)], ""
    download = _download(found)
    if not download or (is_prose(rest) and "Search Summary" not in rest):
        return None
    return download._replace(covers=[rest])


def _download(found: list[tuple[str, Article | None]]) -> Download | None:
    """An article that is laid out in another way keeps all its text."""
    if 2 * sum(bool(one) for _, one in found) <= len(found):
        return None
    return Download("Factiva", [one or article([text], {}) for text, one in found])


def _marked(element: Any, around: Around) -> tuple[str | None, str]:
    """The title and the body, which a page marks and other documents do not."""
    titles = list(outermost(element, lambda one: one.get("id") == "hd"))
    title = " ".join(text_of(one, around) for one in titles) if titles else None
    return title, "\n\n".join(texts_of_class(element, around, "articleParagraph"))


def _coded(text: str) -> Article | None:
    above, *pieces = _CODE.split(text)
    values: dict[str, list[str]] = {}
    for code, value in zip(pieces[::2], pieces[1::2], strict=True):
        values.setdefault(code, []).append(value)
    if not {"PD", "SN"} <= values.keys() or is_prose(above):
        return None
    fields = {name: " ".join(values.get(code, [])) for code, name in _COLUMNS.items()}
    fields["date"] = date_in(fields["date"])
    return article([*values.get("LP", []), *values.get("TD", [])], fields)


def _plain(text: str, title: str | None = None, body: str = "") -> Article | None:
    """Read section, title, author, length, date, time, source, codes, copyright, then the body."""
    lines = list(re.finditer(r"\S(?:.*\S)?", text))
    words = [line[0] for line in lines[: _MOST_ABOVE + _MOST_BELOW + 3]]
    at = next((n for n, one in enumerate(words[:_MOST_ABOVE]) if _LENGTH.fullmatch(one)), None)
    if at is None or len(words) < at + 3 or not (date := date_in(words[at + 1])):
        return None
    source = min(at + 2 + bool(_TIME.fullmatch(words[at + 2])), len(words) - 1)
    last = source
    for number, line in enumerate(words[source + 1 : source + _MOST_BELOW], source + 1):
        if "©" in line or COPYRIGHT.match(line) or line.lower().endswith("rights reserved."):
            last = number
            break
        if len(line) > _LONGEST_LABEL or line[-1] in ".!?。":
            break
        last = number
    above = words[:at]
    if title is None:
        title = max(above, key=lambda line: (not _BYLINE.match(line), len(line)), default="")
    place = above.index(title) if title in above else 0
    fields = {
        "date": date,
        "source": words[source],
        "title": title,
        "author": " ".join(above[place + 1 :]),
        "section": " ".join(above[:place]),
    }
    return article([body or text[lines[last].end() :]], fields)
