"""Strike from texts what is not counted: the `REMOVALS`, and patterns of one's own."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

import numpy as np

from splogcore.counting.footers import footers_in
from splogcore.counting.joined_texts import GAP, LINE_END, NOTHING, JoinedTexts
from splogcore.counting.markup import strike_markup
from splogcore.counting.non_answers import non_answers_in
from splogcore.counting.patterns import matches_of
from splogcore.counting.replies import quoted_in, strike_heads, strike_tagged_quotations
from splogcore.values.counts import NO_CLEANING, Cleaning, TermRules

AUTO, NON_ANSWERS = "auto", "non-answers"
REMOVALS = {
    "markup": "markup",
    "addresses": "web and mail addresses",
    "quoted-replies": "quoted replies",
    "repeated-lines": "repeated lines and signatures",
    NON_ANSWERS: "non-answers",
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


def cleaned(texts: Sequence[str], cleaning: Cleaning) -> Sequence[str]:
    return texts if cleaning == NO_CLEANING else struck_texts(texts, cleaning).texts()


def already_cleaned(rules: TermRules) -> TermRules:
    return replace(rules, cleaning=NO_CLEANING)


def struck_texts(texts: Sequence[str], cleaning: Cleaning) -> JoinedTexts:
    joined, removals = JoinedTexts(texts), cleaning.removals
    # Each pattern sees the text as its author does, before anything is struck.
    own = [matches_of(pattern, joined) for pattern in cleaning.patterns]
    if "quoted-replies" in removals:
        strike_tagged_quotations(joined)
    if "markup" in removals:
        strike_markup(joined)
    if {"quoted-replies", "repeated-lines", NON_ANSWERS} & {*removals}:
        lines = joined.filled_lines()  # as yet unstruck, or a "No." might seem a whole reply
        rows = [non_answers_in(lines)] if NON_ANSWERS in removals else []
        rows += [footers_in(lines, cleaning.lines)] if "repeated-lines" in removals else []
        rows += [quoted_in(lines)] if "quoted-replies" in removals else []
        if "quoted-replies" in removals:
            strike_heads(joined)
        joined.strike_lines(lines.starts, np.concatenate(rows))
    if "addresses" in removals:
        joined.strike(joined.matches(ADDRESS))
    for spans in own:
        joined.strike(spans)
    return joined


def cleaned_in_place(texts: Sequence[str], cleaning: Cleaning) -> list[tuple[str, Sequence[int]]]:
    """Each cleaned text, and the place in the original of each character and of its end."""
    if cleaning == NO_CLEANING:
        return [(text, range(len(text) + 1)) for text in texts]
    joined, found = struck_texts(texts, cleaning), []
    for text, clean, start in zip(texts, joined.texts(), joined.starts.tolist(), strict=False):
        before = np.frombuffer(text.encode(), np.uint8)
        after = joined.codes[start : start + len(before)]
        places = (np.cumsum(before >> 6 != 2) - 1)[(after >> 6 != 2) & (after != NOTHING)]
        found.append((clean, cast(Sequence[int], np.append(places, len(text)))))
    return found


def struck_spans(text: str, cleaning: Cleaning) -> list[tuple[int, int]]:
    """Where `text` is not counted. An entity that is read as a character is counted."""
    before = np.frombuffer(text.encode(), np.uint8)
    after = struck_texts([text], cleaning).codes[before >> 6 != 2]
    before = before[before >> 6 != 2]
    is_struck = (after != before) & np.isin(after, (GAP, NOTHING, LINE_END))
    for entity in _ENTITY.finditer(text):
        is_struck[slice(*entity.span())] &= is_struck[entity.start()]
    states = np.where(is_struck, b"x", np.where(before <= GAP, b" ", b"."))
    return [match.span() for match in _STRUCK.finditer(states.tobytes().decode())]
