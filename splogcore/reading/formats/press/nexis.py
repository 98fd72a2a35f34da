"""Nexis: the older download, which numbers its articles, and that of Nexis Uni, which ends each."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from splogcore.reading.formats.press.articles import (
    COPYRIGHT,
    Article,
    Download,
    article,
    date_in,
    is_prose,
)

_NUMBERED = re.compile(
    r"(?m)^[^\S\n]*+(?:FOCUS - )?(?:\d+ (?:of|van|de|sur|di) \d+ DOCUMENT(?:S|EN|OS|I)?"
    r"|Do[ck]ument \d+ (?:von|de|sur|of) \d+)[^\S\n]*$"
)
_HINT = re.compile(r"DOCUMENT|Do[ck]ument \d")
_END = re.compile(r"(?m)^[^\S\n]*+End of Document[^\S\n]*$")
_BODY = re.compile(r"(?m)^[^\S\n]*+Body[^\S\n]*$")
_COVER = re.compile(r"(?m)^\s?(?:Download Request|Time Of Request|Job Number|Search Terms):")
_RESULTS = re.compile(r"(?ms)^Job Number:.{0,200}^Documents? \(\d+\).{0,2000}^Client/Matter:")
_LABELS = {
    "author": "byline autor auteur",
    "section": "section rubrik rubrique",
    "language": "language sprache langue",
    "type": "publication-type type-publication publikationstyp",
    "subject": "subject sujet",
    "region": "geographic country",
    "company": "company organization societe",
    "industry": "industry",
    "person": "person",
    "dateline": "dateline",
    "title": "headline",
    "text": "body highlight encart graphic grafik graphique correction",
    "": "length länge longueur lengte load-date date-chargement journal-code "
    "document-type correction-date ticker url zeitungs-code code-revue",
}
_COLUMNS = {label: column for column, labels in _LABELS.items() for label in labels.split()}
_LENGTH = re.compile(r"(?im)^[^\S\n]*+(?:length|länge|longueur|lengte):\s*\d")
_LOADED = re.compile(r"(?i:load-date|date-chargement):|UPDATE:.{0,30}\d{4}$")
_FIELD = re.compile(r"(?s)([^\W\d_]++(?:[ -][^\W\d_]++){0,2}) ?:\s+(.*)")
_PARAGRAPHS = re.compile(
    rf"\n\s*\n|\n(?=[A-Z])(?=(?i:{'|'.join(_COLUMNS)}):|(?:Classification|Graphic)\n)"
)
_MOST_ABOVE, _LONGEST_DATE_LINE = 6, 80


def in_text(text: str) -> Download | None:
    if "End of Document" in text:
        return _ended(text) or _numbered(text)
    if _HINT.search(text):
        return _numbered(text)
    return Download("Nexis", []) if _RESULTS.search(text, 0, 3000) else None


def _numbered(text: str) -> Download | None:
    cover, *pieces = _NUMBERED.split(text)
    return _download(cover, pieces, list(map(_numbered_article, pieces)))


def _ended(text: str) -> Download | None:
    pieces = [piece for piece in _END.split(text) if piece.strip()]
    cover = ""
    if pieces and _COVER.search(head := _BODY.split(pieces[0], 1)[0]):
        # Nothing parts the list of results from the first title, two lines above the first date.
        lines = list(re.finditer(r"\S.*", head))
        if (at := max(_dated([line[0] for line in lines]), default=0)) >= 2:
            start = lines[at - 2].start()
            cover, pieces[0] = pieces[0][:start], pieces[0][start:]
    return _download(cover, pieces, list(map(_ended_article, pieces)))


def _download(cover: str, pieces: list[str], found: list[Article | None]) -> Download | None:
    """An article that is laid out in another way keeps all its text."""
    if 2 * sum(map(bool, found)) <= len(found) or (is_prose(cover) and not _COVER.search(cover)):
        return None
    articles = [one or article([piece], {}) for piece, one in zip(pieces, found, strict=True)]
    return Download("Nexis", articles, [cover])


def _numbered_article(text: str) -> Article | None:
    """Read source, date, title, fields, body, and more fields."""
    paragraphs = _paragraphs(text)
    at = min(_dated([one.partition("\n")[0] for one in paragraphs[:4]]), default=0)
    if not at or not (_LENGTH.search(text) or any(map(_LOADED.match, paragraphs))):
        return None
    rest = paragraphs[at + 1 :]
    rest = rest[len(list(takewhile(_is_copyright, rest))) :]
    title = list(takewhile(lambda one: not _is_known(one), rest[:_MOST_ABOVE]))
    title = title if any(map(_is_known, rest[len(title) : _MOST_ABOVE])) else title[:1]
    rest = rest[len(title) :]
    # Down to the length, there are only fields, known or not.
    size = next((n for n, one in enumerate(rest[:_MOST_ABOVE]) if _LENGTH.match(one)), 0)
    size += len(list(takewhile(_is_known, rest[size:])))
    fields = {
        "date": date_in(paragraphs[at].partition("\n")[0]),
        "source": next((one for one in paragraphs[:at] if not COPYRIGHT.match(one)), ""),
        "title": " ".join(title),
    }
    return _article(fields, rest[:size], rest[size:])


def _ended_article(text: str) -> Article | None:
    """Read title, source, date, copyright, fields, the word Body, the body, and more fields."""
    head, *body = _BODY.split(text, 1)
    lines = [line.strip() for line in head.split("\n") if line.strip()]
    at = max(_dated(lines[:_MOST_ABOVE]), default=0)
    if not (at and body and any(COPYRIGHT.match(one) or _is_known(one) for one in lines[at:])):
        return None
    fields = {
        "date": date_in(lines[at]),
        "source": lines[at - 1],
        "title": " ".join(lines[: at - 1]),
    }
    return _article(fields, lines[at + 1 :], _paragraphs(body[0]))


def _article(fields: dict[str, str], head: list[str], rest: list[str]) -> Article:
    end = _end_of_body(rest)
    lead = _take_fields(head, fields)
    captions = _take_fields(rest[end:], fields)
    return article([*lead, *(one for one in rest[:end] if one != "Graphic"), *captions], fields)


def _end_of_body(paragraphs: list[str]) -> int:
    """A transcript's speakers look like fields, so only the closing run of known ones counts."""
    end = max(
        (n for n, one in enumerate(paragraphs) if _LOADED.match(one)), default=len(paragraphs)
    )
    for number, (one, following) in enumerate(pairwise(paragraphs[: end + 1])):
        if one == "Classification" and _is_known(following):
            end = number
    while end and (_is_known(last := paragraphs[end - 1]) or _is_copyright(last)):
        end -= 1
    return end


def _take_fields(paragraphs: list[str], fields: dict[str, str]) -> list[str]:
    """Add to `fields`, and return those that belong to the text, such as the lead."""
    texts, column = [], ""
    for paragraph in paragraphs:
        if field := _FIELD.match(paragraph):
            column, paragraph = _COLUMNS.get(field[1].lower(), ""), field[2]
        elif COPYRIGHT.match(paragraph):
            column = ""
        if column == "text":
            texts.append(paragraph)
        elif column:
            value = re.sub(r" ?\(\d+%\)", "", paragraph)  # how well a subject fits
            fields[column] = "; ".join(filter(None, [fields.get(column), value]))
    return texts


def _paragraphs(text: str) -> list[str]:
    return list(filter(None, map(str.strip, _PARAGRAPHS.split(text))))


def _dated(lines: list[str]) -> Iterator[int]:
    """The lines below the first that hold a date, after no more than a weekday."""
    for number, line in enumerate(lines[1:], 1):
        words = line.split()
        is_other = (
            len(line.strip()) > _LONGEST_DATE_LINE or _FIELD.match(line) or COPYRIGHT.match(line)
        )
        if not is_other and any(map(str.isdigit, "".join(words[:3]))) and date_in(line):
            yield number


def _is_known(paragraph: str) -> bool:
    field = _FIELD.match(paragraph)
    return bool(field and field[1][0].isupper() and field[1].lower() in _COLUMNS)


def _is_copyright(paragraph: str) -> bool:
    return bool(re.match(r"(?i)copyright (?:©|\(c\)|\d{4})|all rights reserved", paragraph))
