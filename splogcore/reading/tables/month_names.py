"""The words of a date, in the languages that ICU knows."""

import functools
import itertools
import re
import string
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple

from icu4py.messageformat import MessageFormat

WORD = re.compile(r"[^\d\s.,/'’،-]+")
_ENGLISH = "en"
# ICU's binding cannot list its languages, so every code of two letters is tried, and these.
_REGIONAL = ("ar_DZ", "ar_MA", "ar_SY", "de_AT", "es_UY", "fil", "sr_Latn")
_SHORTEST = 3


class Words(NamedTuple):
    months: dict[str, dict[str, int]]  # word -> language -> month
    others: frozenset[str]  # days of the week, and such as "de" and "at"


def folded(text: str) -> str:
    """In lower case and without accents."""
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
    """A day of each month. Between them they fall on every day of the week."""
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
