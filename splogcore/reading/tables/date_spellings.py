"""One date as it is written -> its parts. What they mean may depend on the rest of its column."""

import functools
import itertools
import re
import string
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from icu4py.messageformat import MessageFormat

WORD = re.compile(r"[^\d\s.,/'’،-]+")
_ENGLISH = "en"
# ICU's binding cannot list its languages, so every code of two letters is tried, and these.
_REGIONAL = ("ar_DZ", "ar_MA", "ar_SY", "de_AT", "es_UY", "fil", "sr_Latn")
_SHORTEST = 3
_LONGEST = 100
_CLOCK = re.compile(
    r"(?:(?<=\d)T|(?<=\d{4}):|(?<![\d:]))(?P<hour>[01]?\d|2[0-4])"
    r"(?:(?::|h| h )(?P<minute>[0-5]\d)(?::(?P<second>[0-6]\d(?:[.,]\d+)?))?|(?=\s?(?i:[ap]m)\b))"
    r"(?:\s?(?P<half>[aApP])\.?\s?[mM]\b\.?)?"
    r"(?:\s?[A-Z]{1,5}\b)?(?:\s?[-+−]\d\d?(?::?\d\d)?)?(?:\s?[(\[][\w /+:-]+[)\]]| UTC)?(?!\d)"
)
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th|er|o|°)(?!\w)")
_YEAR, _MONTH, _DAY = r"(?:1[5-9]|20)\d\d", r"(?:0[1-9]|1[0-2])", r"(?:[0-2]\d|3[01])"
_MARK = r"(?:[-/]|\. ?)"
# In digits alone: the order, if the spelling tells it, and whether an id or a count looks the same.
_IN_DIGITS = [
    (re.compile(pattern), order, is_doubtful)
    for pattern, order, is_doubtful in (
        (rf"(\d{{4}}){_MARK}(\d\d?){_MARK}(\d\d?)[./]?", "ymd", False),
        (rf"(\d\d?){_MARK}(\d\d?){_MARK}(\d{{4}})\.?", "", False),
        (r"(\d\d?)[-/](\d\d?)[-/](\d\d)", "", False),
        (r"(\d\d)\.(\d\d)\.(\d\d)", "", False),
        (r"(\d\d?)\.(\d\d?)\.(\d\d)", "", True),
        (rf"({_YEAR})[-/]({_MONTH})/*", "ym", False),
        (rf"({_MONTH}|[1-9])[-/]({_YEAR})", "my", False),
        (r"(1\d{3}|20\d\d)[-/](\d\d?)", "ym", True),
        (rf"({_MONTH})\.({_YEAR})", "my", True),
        (r"(1\d{3}|20\d\d)/*", "y", False),
        (rf"({_YEAR})({_MONTH})({_DAY})", "ymd", True),
        (rf"({_DAY}|\d)({_DAY})((?:19|20)\d\d)", "", True),
        (rf"({_YEAR})({_MONTH})", "ym", True),
    )
]


class Words(NamedTuple):
    months: dict[str, dict[str, int]]  # word -> language -> month
    others: frozenset[str]  # days of the week, and such as "de" and "at"


def folded(text: str) -> str:
    """Put text in lower case, without accents."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())


def month_among(words: Collection[str], is_wanted: bool) -> str | None:
    """The one that names the month, or "" if none `is_wanted`. None if they are not a date's."""
    for in_any_language in (False, True):
        months, others = _known(in_any_language)
        # In French, "mar" is also Tuesday.
        ranked = sorted(words, key=lambda word: (word not in others, len(months.get(word, ()))))
        month = ranked.pop() if is_wanted else ""
        if others.issuperset(ranked) and (month in months or not is_wanted):
            return month
    return None


def is_english(month: str) -> bool:
    return month in _known(False).months


def month_numbers(names: Collection[str]) -> dict[str, int] | None:
    """Each name in the language that knows most of them. None if that leaves one in doubt."""
    months = _known(not all(map(is_english, names))).months
    known = Counter(language for name in names for language in months[name])
    numbers = {}
    for name in names:
        best = max(known[language] for language in months[name])
        meanings = {one: month for one, month in months[name].items() if known[one] == best}
        # Listopad is November in Polish, and October in Croatian.
        if _ENGLISH not in meanings and len(set(meanings.values())) > 1:
            return None
        numbers[name] = meanings.get(_ENGLISH) or max(meanings.values())
    return numbers


@functools.cache
def _known(in_any_language: bool) -> Words:
    codes = [*map("".join, itertools.product(string.ascii_lowercase, repeat=2)), *_REGIONAL]
    languages: dict[tuple[str, ...], str] = {}
    for code in [_ENGLISH, *codes * in_any_language]:
        languages.setdefault(_written(code, "MMMM", "EEEE", months=(1, 9)), code)
    months: dict[str, dict[str, int]] = defaultdict(dict)
    others = {"of", "the", "uhr"}
    for code in languages.values():
        names = _written(code, "MMMM", "MMM", "LLLL", "LLL")
        own = _months_in(names)
        for word, month in own.items():
            months[word][code] = month
        whole = (*names, *_written(code, "full", "::yMMMMEEEEdHm", "EEEE"))
        others |= set(WORD.findall(" ".join(whole))) - own.keys()
        others |= set(WORD.findall(" ".join(_written(code, "EEE"))))
    return Words(dict(months), frozenset(others))


def _written(code: str, *patterns: str, months: Iterable[int] = range(1, 13)) -> tuple[str, ...]:
    """Spell a day of each month in a language. Between them they fall on every day of the week."""
    message = " ".join(f"{{day,date,{pattern}}}" for pattern in patterns)
    writer = MessageFormat(message, f"{code}@calendar=gregorian")
    return tuple(folded(writer.format({"day": datetime(2021, n, 15)})) for n in months)


def _months_in(names: tuple[str, ...]) -> dict[str, int]:
    """Each word, and each beginning of one, that only one month has."""
    meanings = defaultdict(set)
    for month, forms in enumerate(names, 1):
        for word in WORD.findall(forms):
            shortest = _SHORTEST if word.isascii() else min(_SHORTEST, len(word))
            for length in range(shortest, len(word) + 1):
                meanings[word[:length]].add(month)
    return {word: min(found) for word, found in meanings.items() if len(found) == 1}


class Written(NamedTuple):
    parts: tuple[str, ...]  # numbers, and perhaps a month's name
    order: str  # of those parts, such as "my"; empty if the spelling does not tell
    is_doubtful: bool = False  # it could as well be an id, a version or a count
    is_slashed: bool = False


def date_and_clock(text: str) -> tuple[Written, timedelta | None] | None:
    """Read a date and any time, as the writer's own clock showed it. A zone is passed over."""
    if len(text) > _LONGEST:
        return None
    clock = None
    if found := _CLOCK.search(text):
        hour, second = int(found["hour"]), float((found["second"] or "0").replace(",", "."))
        if found["half"]:
            hour = hour % 12 + 12 * (found["half"] in "pP")
        clock = timedelta(0, 3600 * hour + 60 * int(found["minute"] or 0) + second)
        text = f"{text[: found.start()]} {text[found.end() :]}"
    written = _date(text)
    return (written, clock) if written and (clock is None or len(written.parts) == 3) else None


@functools.lru_cache(2**16)
def _date(text: str) -> Written | None:
    text = _ORDINAL.sub("", folded(text)).strip().rstrip(", -")
    if words := WORD.findall(text):
        return _in_words(text, words)
    for pattern, order, is_doubtful in _IN_DIGITS:
        if found := pattern.fullmatch(text):
            return Written(found.groups(), order, is_doubtful, "/" in text)
    return None


def _in_words(text: str, words: list[str]) -> Written | None:
    numbers = re.findall(r"\d+", text)
    shape = "".join(
        "n" if len(one) < 3 else "y" if len(one) == 4 and 1000 <= int(one) < 2200 else "?"
        for one in numbers
    )
    if shape in ("ynn", "nny", "nnn"):  # as after a day of the week, or in 2021年3月14日
        if month_among(words, is_wanted=False) is None:
            return None
        return _date(re.sub(r"^[^\d-]*|\D*$", "", re.sub(r"(?<=\d)[^\d./-]+(?=\d)", ".", text)))
    is_short = shape == "n" and bool(re.search(r"\D['’-]\d\d$", text))  # Excel's Mar-21
    order = "ym" if is_short else {"y": "ym", "yn": "ydm", "ny": "dym", "nn": "dym"}.get(shape)
    if not order or (shape == "nn" and len(numbers[1]) < 2):
        return None
    if month := month_among(words, is_wanted=True):
        is_doubtful = is_short or (shape == "nn" and text.startswith(month))  # Set 10-12
        return Written((*numbers, month), order, is_doubtful)
    if shape == "yn" and not text.isascii() and month_among(words, is_wanted=False) == "":
        return Written(tuple(numbers), "ym")  # 2021年3月
    return None
