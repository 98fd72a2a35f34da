"""Dates in their usual spellings."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime

from dateutil import parser

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY, _YEAR = r"\d{1,2}(?:st|nd|rd|th)?", r"(?:\d{4}|\d{2})"
_TIME = (
    r"(?:(?:T|,? +)\d{1,2}:\d{2}(?::\d{2}(?:\.\d+)?)?(?: ?[ap]m)?"
    r"(?: ?(?:Z|UTC|GMT(?:[-+]\d{1,2}(?::\d{2})?)?|[-+]\d{2}:?\d{2}))?)?"
)
_PLAIN = re.compile(
    rf"(?:[a-z]{{3,9}},? )?(?:\d{{4}}[-/.]\d{{1,2}}[-/.]\d{{1,2}}"
    rf"|{_DAY}\.?[- ]{_MONTH},?[- ]{_YEAR}|{_MONTH} {_DAY},? \d{{4}}){_TIME}"
    rf"|[a-z]{{3}} {_MONTH} {_DAY}{_TIME} \d{{4}}",
    re.IGNORECASE | re.ASCII,
)
_EITHER_ORDER = re.compile(rf"(\d{{1,2}})[-/.](\d{{1,2}})[-/.]{_YEAR}{_TIME}", re.I | re.ASCII)


def read_dates(texts: Sequence[str]) -> tuple[list[datetime], str] | None:
    """All of `texts` as dates, or None. With them comes the order assumed, if it was a guess."""
    pairs = []
    for text in texts:
        if match := _EITHER_ORDER.fullmatch(text):
            pairs.append((int(match[1]), int(match[2]), match[0][len(match[1])]))
        elif not _PLAIN.fullmatch(text):
            return None
    day_first = any(first > 12 for first, _, _ in pairs)
    month_first = any(second > 12 for _, second, _ in pairs)
    if day_first and month_first:
        return None
    assumed = ""
    if not day_first and not month_first and any(first != second for first, second, _ in pairs):
        day_first = pairs[0][2] != "/"  # dots and dashes are not written month first
        assumed = "day first" if day_first else "month first"
    try:
        return [_parse(text, day_first) for text in texts], assumed
    except (ValueError, OverflowError):
        return None


def _parse(text: str, day_first: bool) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        # Google's GMT+1 is an hour ahead, where dateutil would take it for an hour behind.
        offset = re.sub("(?i)GMT(?=[-+])", "", text)
        moment = parser.parse(offset, dayfirst=day_first and bool(_EITHER_ORDER.fullmatch(text)))
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
