"""What the downloads of all press databases share."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from splogcore.reading.formats.trees import Around, outermost, text_of
from splogcore.reading.tables.dates import dates_among

_MONTH, _YEAR = r"[^\W\d_]{3,12}\.?", r"(?:1[6-9]|20)\d\d"
_DAYS = re.compile(
    rf"\b(?:{_MONTH} \d\d?,? {_YEAR}|\d\d?(?:\.|er)? (?:de )?{_MONTH},? (?:de )?{_YEAR}"
    rf"|\d\d?[./-]\d\d?[./-]{_YEAR}|{_YEAR}[./-]\d\d?[./-]\d\d?"
    rf"|{_YEAR} ?[年년] ?\d\d? ?[月월] ?\d\d? ?[日일])"
    r"(?!\d)"
)
_ISSUE = re.compile(rf"(?:{_MONTH} ?[-/] ?)?({_MONTH}),? ({_YEAR})")  # as a magazine is dated
_SEASON = re.compile("(?i)spring|summer|autumn|fall|winter")
_SENTENCE = re.compile(r"(?m)^(?=(?:\S+ ){7}).*[a-z][.!?] *$")
COPYRIGHT = re.compile(r"(?i)©|\(c\)|copyright\b|(?:all rights|alle rechte|tous droits) ")

Article = dict[str, str]


class Download(NamedTuple):
    service: str
    articles: list[Article]
    covers: Iterable[str] = ()  # what stands before or after the articles


def article(paragraphs: Iterable[str], fields: Mapping[str, str]) -> Article:
    """The title is a column, and opens the text too."""
    columns = {name: " ".join(value.split()) for name, value in fields.items()}
    text = "\n\n".join(filter(None, [columns.get("title"), *map(str.strip, paragraphs)]))
    return {"text": text, "date": "", "source": ""} | {k: v for k, v in columns.items() if v}


def date_in(line: str) -> str:
    """Find the date in a line, less its weekday, edition or page. A season gives its year."""
    line = " ".join(line.split())
    if days := dates_among(_DAYS.findall(line)):
        return days[0]
    if issue := _ISSUE.fullmatch(line):
        year = issue[2] if _SEASON.fullmatch(issue[1]) else ""
        return next(iter(dates_among([f"{issue[1]} {issue[2]}"])), year)
    return ""


def is_prose(text: str) -> bool:
    return bool(_SENTENCE.search(text))


def texts_of_class(root: Any, around: Around, *names: str) -> list[str]:
    found = outermost(root, lambda one: set(names).intersection(one.get("class", "").split()))
    return [text_of(element, around) for element in found]
