"""What is not counted: markup, addresses, quoted replies, repeated lines, patterns of one's own."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress
from typing import cast

import numpy as np

from splogcore.counting.footers import footers_in, repeated_lines
from splogcore.counting.markup import strike_markup
from splogcore.counting.patterns import checked_patterns, compiled_as, require_quick
from splogcore.counting.replies import strike_quoted_lines, strike_tagged_quotations
from splogcore.counting.sheet import GAP, LINE_END, NOTHING, Sheet
from splogcore.values.arrays import Mask
from splogcore.values.counts import NO_CLEANING, Cleaning, TermRules

REMOVALS = {
    "markup": "markup",
    "addresses": "web and mail addresses",
    "quoted-replies": "quoted replies",
    "repeated-lines": "repeated lines and signatures",
}

# An address ends where a script without spaces starts.
_PATH = r"""[^\s<>"\x{a0}\x{e00}-\x{eff}\x{2000}-\x{10ffff}]*"""
_LABEL = r"[\w-]+\."
_ENDINGS, _COUNTRIES = "com|org|net|edu|gov|mil|info|io", "uk|ca|de|fr|au|nl|ch|fi|se|jp"
ADDRESS = "|".join(
    [
        rf"(?i:\b(?:(?:https?|ftp)://|www\d?\.\w|mailto:|(?:doi: ?)?10\.\d{{4,5}}/)){_PATH}",
        rf"[\w.%+=$!'À-ÿ\x7f-]+@\x7f*(?:{_LABEL})+[A-Za-z][\w-]*",
        rf"(?:{_LABEL})+(?:{_ENDINGS}|{_COUNTRIES}|co|ly|be|me|gl)/\w{_PATH}",
        # A bare name must not be ASP.NET, or two sentences with no space between them.
        rf"(?:{_LABEL})+(?:(?:co|ac|{_ENDINGS})\.[a-z]{{2}}|{_ENDINGS})\b",
        rf"(?:{_LABEL}){{2,}}(?i:{_ENDINGS}|{_COUNTRIES})\b",
    ]
)
_ENTITY = re.compile(r"&#?\w{1,31};")
_STRUCK = re.compile(r"x(?:[x ]*x)?")


def chosen_cleaning(
    removals: tuple[str, ...], patterns: str | Iterable[str], texts: Sequence[str], held_out: Mask
) -> Cleaning:
    cleaning = Cleaning(removals, checked_patterns(patterns))
    require_quick(cleaning.patterns, texts)
    if "repeated-lines" not in removals:
        return cleaning
    fitted = list(compress(texts, ~held_out))
    return cleaning._replace(lines=repeated_lines(fitted, "markup" in removals))


def cleaned(texts: Sequence[str], cleaning: Cleaning) -> Sequence[str]:
    return texts if cleaning == NO_CLEANING else struck_sheet(texts, cleaning).texts()


def already_cleaned(rules: TermRules) -> TermRules:
    return replace(rules, cleaning=NO_CLEANING)


def struck_sheet(texts: Sequence[str], cleaning: Cleaning) -> Sheet:
    sheet, removals = Sheet(texts), cleaning.removals
    # Each pattern sees the text as its author does, before anything is struck.
    own = [sheet.matches(compiled_as(pattern)) for pattern in cleaning.patterns]
    if "quoted-replies" in removals:
        strike_tagged_quotations(sheet)
    if "markup" in removals:
        strike_markup(sheet)
    footers = footers_in(sheet, cleaning.lines) if "repeated-lines" in removals else None
    if "quoted-replies" in removals:
        strike_quoted_lines(sheet)
    if footers is not None:
        sheet.strike(footers)
    if "addresses" in removals:
        sheet.strike(sheet.matches(ADDRESS))
    for spans in own:
        sheet.strike(spans)
    return sheet


def cleaned_in_place(texts: Sequence[str], cleaning: Cleaning) -> list[tuple[str, Sequence[int]]]:
    """Each cleaned text, and the place in the original of each character and of its end."""
    if cleaning == NO_CLEANING:
        return [(text, range(len(text) + 1)) for text in texts]
    sheet, found = struck_sheet(texts, cleaning), []
    for text, clean, start in zip(texts, sheet.texts(), sheet.starts.tolist(), strict=False):
        before = np.frombuffer(text.encode(), np.uint8)
        after = sheet.codes[start : start + len(before)]
        places = (np.cumsum(before >> 6 != 2) - 1)[(after >> 6 != 2) & (after != NOTHING)]
        found.append((clean, cast(Sequence[int], np.append(places, len(text)))))
    return found


def struck_spans(text: str, cleaning: Cleaning) -> list[tuple[int, int]]:
    """Where `text` is not counted. An entity that is read as a character is counted."""
    before = np.frombuffer(text.encode(), np.uint8)
    after = struck_sheet([text], cleaning).codes[before >> 6 != 2]
    before = before[before >> 6 != 2]
    is_struck = (after != before) & np.isin(after, (GAP, NOTHING, LINE_END))
    for entity in _ENTITY.finditer(text):
        is_struck[slice(*entity.span())] &= is_struck[entity.start()]
    states = np.where(is_struck, b"x", np.where(before <= GAP, b" ", b"."))
    return [match.span() for match in _STRUCK.finditer(states.tobytes().decode())]
