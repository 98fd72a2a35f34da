"""A column of dates, in any of their usual spellings. docs/dates.md gives the rules."""

import re
from collections.abc import Collection, Iterable, Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from splogcore.reading.tables.date_spellings import (
    Written,
    date_and_clock,
    is_english,
    month_numbers,
)

DAY_ZERO = datetime(1899, 12, 30)  # of a spreadsheet
_UNIX_ZERO = datetime(1970, 1, 1)
_ANY_DATE = "2000-01-01"  # beside which a lone year or number is a date too
_ISO = re.compile(
    r"(\d{4}-\d\d-\d\d(?:[T ](?!24)\d\d:\d\d(?::[0-5]\d(?:\.\d+)?)?)?|\d{8}T\d{6})"
    r"(?:Z|(?<!-\d\d)[-+]\d\d:?\d\d)?",
    re.ASCII,
)
_NUMBER = re.compile(r"(?:[1-9]\d{4}|-?[1-9]\d{8,18})(?:[.,]\d+)?|\d\.\d+[eE]\+?\d\d?", re.ASCII)
_STAMP = re.compile(r"(?:19|20)\d{12}")
_FIRST_DAY, _LAST_DAY = 10_000, 73_050
# 1982 to 2050. Lower ones could as well be R's or Stata's, which count from other years.
_EXCELS_LATEST = range(30_000, 55_000)
_DATE_NAME = re.compile(
    r"\b(?:(?:pub|sql|start|end|birth)?(?:date|timestamp|datetime)s?|\w*datum|dato|fecha|дата|日期|日付"
    r"|dob|created|updated|modified|published|posted|submitted|^(?:data|day|month|sent|when)$)\b"
)
_TIME_NAME = re.compile(
    r"\b(?:(?:unix)?time|ts|dt|utc|unix|epoch|day|(?:year)?month|period|yyyymm(?:dd)?|ymd|when"
    r"|sent|received|zeit\w*|^data(?= d[aeio] )|(?<= )(?:at|on)$)\b"
)
_OTHER_NAME = re.compile(
    r"\b(?:by|ids?|code|phone|count|n|no|num|number|total|per|price|cost|amount|duration|spent)\b"
)


class Dates(NamedTuple):
    moments: dict[str, datetime]  # where each text starts
    orders: tuple[str, ...] = ()  # that suit such as 3/4/21; the first was taken
    is_mixed: bool = False  # with dates that tell their own order
    # An example of each spelling whose reading is worth telling.
    unordered: str = ""
    number: str = ""
    partial: str = ""
    last_century: str = ""


def names_a_time(name: str) -> bool:
    return _is_named(name, _DATE_NAME) or _is_named(name, _TIME_NAME)


def _is_named(name: str, pattern: re.Pattern[str]) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W\d_]+", " ", name).strip().casefold()
    return bool(pattern.search(words)) and not _OTHER_NAME.search(words)


def read_dates(texts: Collection[str], name: str = "", order: str | None = None) -> Dates | None:
    """All of `texts` as dates, or None. `name` is their column's; `order` settles any doubt."""
    moments, numbers, written, clocks = {}, [], {}, {}
    try:
        for text in texts:
            if iso := _ISO.fullmatch(text):
                moments[text] = datetime.fromisoformat(iso[1])
            elif _NUMBER.fullmatch(text):
                moments[text] = _of_number(text)
                numbers.append(text)
            elif found := date_and_clock(text):
                written[text], clocks[text] = found
            else:
                return None
    except (ValueError, OverflowError):
        return None
    if not _are_dates(name, len(moments) - len(numbers), numbers, written):
        return None
    readings = _readings(set(written.values()), order)
    if not readings:
        return None
    days = next(iter(readings.values()))
    for text, one in written.items():
        moments[text] = days[one] + clock if (clock := clocks[text]) else days[one]
    unordered = [text for text, one in written.items() if not one.order]
    finest = 3 if len(moments) > len(written) else max(len(one.parts) for one in days)
    return Dates(
        moments,
        tuple(filter(None, readings)),
        len(unordered) < len(moments),
        next((t for t in unordered if len(set(written[t].parts[:2])) > 1), "".join(unordered[:1])),
        "".join(numbers[:1]),
        next((text for text, one in written.items() if len(one.parts) < finest), ""),
        next((t for t, one in written.items() if _is_short(one) and days[one].year < 2000), ""),
    )


def dates_among(texts: Iterable[str]) -> list[str]:
    """Those that could stand in a column of dates."""
    return [text for text in texts if read_dates([text, _ANY_DATE])]


def span_of(text: str) -> tuple[datetime, datetime] | None:
    """The first and last moment of a year, a month, a day or a time. None if it is in doubt."""
    dates = read_dates([text, _ANY_DATE])
    if not dates or dates.orders[1:]:
        return None
    start, found = dates.moments[text], date_and_clock(text)
    if (found[1] is not None) if found else not re.fullmatch(r"\d{5}", text):
        return start, start
    last, parts = start, len(found[0].parts) if found else 3
    if parts < 3:
        late = start.replace(month=start.month if parts == 2 else 12) + timedelta(31)
        last = late - timedelta(late.day)
    return start, datetime.combine(last, datetime.max.time())


def _of_number(text: str) -> datetime:
    """A spreadsheet's day number, a Unix time in any unit, or 14 digits down to the second."""
    number = float(text.replace(",", "."))
    if _FIRST_DAY <= number <= _LAST_DAY:
        return DAY_ZERO + timedelta(0, round(number * 86_400))
    if _STAMP.fullmatch(text):
        return datetime.fromisoformat(f"{text[:8]}T{text[8:]}")
    if 1e8 <= abs(number) < 2**31:
        return _UNIX_ZERO + timedelta(0, number)
    for unit, least in ((1e3, 1e7), (1e6, 1e8), (1e9, 1e8)):
        if abs(number / unit) >= least and -1e10 < number / unit < 2**31:
            return _UNIX_ZERO + timedelta(0, number / unit)
    raise ValueError(text)


def _are_dates(name: str, plain: int, numbers: Sequence[str], written: dict[str, Written]) -> bool:
    """Whether a column holds dates. Numbers do only among dates, or under a name that says so."""
    telling = [one for one in written.values() if one.order != "y"]
    doubtful = len(numbers) + sum(one.is_doubtful for one in telling)
    plain += len(numbers) + len(telling) - doubtful
    if not (plain or numbers or telling) or 0 < plain == sum(map(_is_season, telling)):
        return False
    # In some language, Pro 2019 and Pro 2020 are Decembers.
    words = {one.parts[1] for one in telling if one.order == "ym"}
    is_label = len(words) == 1 and plain == sum(one.order == "ym" for one in telling)
    if is_label and not all(word.isdecimal() or is_english(word) for word in words):
        return names_a_time(name)
    if plain:
        return plain >= doubtful or names_a_time(name)
    sizes = [float(text.replace(",", ".")) for text in numbers]
    if days := [size for size in sizes if 0 < size <= _LAST_DAY]:
        return int(max(days)) in _EXCELS_LATEST and _is_named(name, _DATE_NAME)
    return names_a_time(name)


def _is_season(one: Written) -> bool:
    """Whether it names two years in a row, as 2010-11 does."""
    if one.order != "ym" or not one.parts[1].isdecimal():
        return False
    return int(one.parts[1]) == (int(one.parts[0]) + 1) % 100


def _is_short(one: Written) -> bool:
    return all(len(part) < 4 or not part.isdecimal() for part in one.parts)


def _readings(written: set[Written], wanted: str | None) -> dict[str, dict[Written, datetime]]:
    """The dates in each order that gives others, the likeliest first. The key is "" for any."""
    months = month_numbers({one.parts[-1] for one in written if not one.parts[-1].isdecimal()})
    if months is None:
        return {}
    unordered = [one for one in written if not one.order]
    # Dots and dashes are seldom written month first.
    usual = ["mdy", "dmy"] if any(one.is_slashed for one in unordered) else ["dmy", "mdy"]
    found: dict[str, dict[Written, datetime]] = {}
    for order in dict.fromkeys([wanted or usual[0], *usual, "ymd"]) if unordered else [""]:
        try:
            days = {one: _day(one, order, months) for one in written}
        except ValueError:
            continue
        # Nearly any 25/03/24 could start with its year, so that must also bring them closer.
        is_idle = order == "ymd" and any(_spread(days) >= _spread(one) for one in found.values())
        if days not in found.values() and not is_idle:
            found[order] = days
    return found


def _day(one: Written, order: str, months: dict[str, int]) -> datetime:
    parts = dict(zip(one.order or order, one.parts, strict=True))
    year, month = int(parts["y"]), parts.get("m", "1")
    if len(parts["y"]) == 1:
        raise ValueError(year)
    if len(parts["y"]) == 2:
        now = date.today().year
        year = now - (now - year) % 100
    return datetime(year, months.get(month) or int(month), int(parts.get("d", 1)))


def _spread(days: dict[Written, datetime]) -> timedelta:
    return max(days.values()) - min(days.values())
