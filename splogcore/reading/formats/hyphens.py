"""Mend words broken at a line's end, by how the rest of the document spells them."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from splogcore.reading.job import ReadJob

_LETTERS = r"[^\W\d_]++(?>(?:[\u0300-\u036f]++[^\W\d_]*+)*)"
_WORD = re.compile(f"{_LETTERS}(?:[-‐‑]{_LETTERS})*")
_BREAK = re.compile(rf"([-‐\u00ad¬])(?<=[^\W\d_].|[\u0300-\u036f].)[^\S\n]*\n(\s*)(?={_LETTERS})")
_LAST_LETTERS = re.compile(rf"(?<![^\W\d_]){_LETTERS}\Z")
_FIRST_SPACE = re.compile(r"[^\S\n]*\n|[^\S\n]+")
_HYPHEN = re.compile("[-‐‑]")
_LONGEST_WORD = 60
# After a hyphen that is left hanging, as in "pre- and post-war".
_CONJUNCTION = re.compile("and|or|und|oder|bzw|sowie|och|eller")
_SHORTEST_HALF = 3
_HABIT = 3  # compounds broken, for each plain word, in a text that is never hyphenated
_LINES_THAT_TELL = 100  # a text this long, if hyphenated, breaks some word that it also has whole
_LINES_A_BREAK = 20


class _Break(NamedTuple):
    start: int  # of the hyphen
    end: int  # of the space after it
    left: str
    right: str
    is_soft: bool
    skips_a_line: bool
    in_compound: bool  # state-of-|the-art


def rejoined(text: str, job: ReadJob) -> str:
    """The rest of a broken word moves up, so the text keeps its lines."""
    breaks = [one for match in _BREAK.finditer(text) if (one := _break_at(match))]
    if not breaks:
        return text
    spellings = Counter(_HYPHEN.sub("-", match[0]).casefold() for match in _WORD.finditer(text))
    spellings.subtract(half.casefold() for one in breaks for half in (one.left, one.right))
    for word, times in list(spellings.items()):
        if len(parts := word.split("-")) > 2:
            spellings.update({f"{a}-{b}": times for a, b in pairwise(parts)})
    attested = [_attested(one, spellings) for one in breaks]
    seldom_breaks = text.count("\n") > max(_LINES_THAT_TELL, _LINES_A_BREAK * len(breaks))
    compounds = attested.count("-") + _HABIT * seldom_breaks
    never_hyphenates = compounds >= _HABIT * (attested.count("") + 1)
    pieces, position, joined = [], 0, False
    for number, (one, joint) in enumerate(zip(breaks, attested, strict=True), 1):
        joint = _likely(one, spellings, never_hyphenates) if joint is None else joint
        if joint is None:
            continue
        joined |= not joint
        stop = breaks[number].start if number < len(breaks) else len(text)
        rest = _FIRST_SPACE.sub(r"\n", text[one.end : stop], count=1)
        pieces += [text[position : one.start], joint, rest]
        position = stop
    if joined:
        job.draft.notices.append("Words broken by a hyphen at a line's end were joined again.")
    return "".join([*pieces, text[position:]])


def _break_at(match: re.Match[str]) -> _Break | None:
    text, (start, end) = match.string, match.span()
    left = _LAST_LETTERS.search(text, max(0, start - _LONGEST_WORD), start)
    right = _WORD.match(text, end)
    if not left or not right:
        return None
    first, *others = _HYPHEN.split(right[0])
    in_compound = bool(others or _HYPHEN.match(text[left.start() - 1 : left.start()]))
    return _Break(start, end, left[0], first, match[1] in "\u00ad¬", "\n" in match[2], in_compound)


def _attested(one: _Break, spellings: Counter[str]) -> str | None:
    """What stands between the halves where they are not broken; None if that does not tell."""
    left, right = one.left.casefold(), one.right.casefold()
    whole, hyphenated = spellings[left + right], spellings[f"{left}-{right}"]
    if one.is_soft or whole > max(hyphenated, 0):
        return ""
    return "-" if hyphenated > 0 else None


def _likely(one: _Break, spellings: Counter[str], never_hyphenates: bool) -> str | None:
    """None leaves the break as it is."""
    if one.skips_a_line or _CONJUNCTION.fullmatch(one.right):
        return None
    halves = (one.left.casefold(), one.right.casefold())
    are_words = all(len(half) >= _SHORTEST_HALF and spellings[half] > 0 for half in halves)
    runs_on = one.right.islower() or (one.left + one.right).isupper()  # unlike North-East
    is_compound = are_words or never_hyphenates or one.in_compound or len(one.left) == 1
    return "" if runs_on and not is_compound else "-"
