"""Mend words broken at a line's end, by how the rest of the corpus spells them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from splogcore.reading.parts import Document, ReceiptDraft

_LETTERS = r"[^\W\d_]++(?>(?:[\u0300-\u036f]++[^\W\d_]*+)*)"
_WORD = re.compile(f"{_LETTERS}(?:[-‐‑]{_LETTERS})*")
_BREAK = re.compile(rf"([-‐\u00ad¬])(?<=[^\W\d_].|[\u0300-\u036f].)[^\S\n]*\n(\s*)(?={_LETTERS})")
_LAST_LETTERS = re.compile(rf"(?<![^\W\d_]){_LETTERS}\Z")
_FIRST_SPACE = re.compile(r"[^\S\n]*\n|[^\S\n]+")
_HYPHEN = re.compile("[-‐‑]")
_LONGEST_WORD = 60
_SHORTEST_HALF = 3  # shorter ones, like "in" and "re", begin many words
_TYPESET = 3  # different words, broken and also found whole, that show a hyphenated text


class _Break(NamedTuple):
    start: int  # of the hyphen
    end: int  # of the space after it
    left: str
    right: str
    is_soft: bool
    runs_on: bool  # unlike North-|East or state-of-|the-art, or before a blank line


def mend_broken_words(documents: Sequence[Document], draft: ReceiptDraft) -> None:
    """Join words that a line's end broke. The rest of each moves up, so a text keeps its lines."""
    breaks = [list(filter(None, map(_break_at, _BREAK.finditer(one.text)))) for one in documents]
    if not any(breaks):
        return
    spellings = _spellings(documents)
    spellings.subtract(half for own in breaks for one in own for half in (one.left, one.right))
    for document, own in zip(documents, breaks, strict=True):
        joints = _joints(own, spellings)
        document.text = _joined(document.text, own, joints)
        if "" in joints:
            draft.notices.append("Words broken by a hyphen at a line's end were joined again.")


def _break_at(match: re.Match[str]) -> _Break | None:
    text, (start, end) = match.string, match.span()
    left = _LAST_LETTERS.search(text, max(0, start - _LONGEST_WORD), start)
    right = _WORD.match(text, end)
    if not left or not right:
        return None
    first, *others = _HYPHEN.split(right[0])
    in_compound = others or _HYPHEN.match(text[left.start() - 1 : left.start()])
    runs_on = first.islower() and not in_compound and "\n" not in match[2]
    return _Break(start, end, left[0].casefold(), first.casefold(), match[1] in "\u00ad¬", runs_on)


def _spellings(documents: Sequence[Document]) -> Counter[str]:
    """How often each word stands, and each pair of words with a hyphen between them."""
    chunks: Counter[str] = Counter()
    for document in documents:
        chunks.update(document.text.split())
    spellings: Counter[str] = Counter()
    for chunk, times in chunks.items():
        for word in _WORD.findall(chunk.casefold()):
            parts = _HYPHEN.split(word)
            for spelling in map("-".join, pairwise(parts)) if parts[1:] else parts:
                spellings[spelling] += times
    return spellings


def _joints(breaks: list[_Break], spellings: Counter[str]) -> list[str | None]:
    """What stands between the halves of each. None leaves the break as it was written."""
    attested = [_attested(one, spellings) for one in breaks]
    pairs = list(zip(breaks, attested, strict=True))
    if len({one.left + one.right for one, joint in pairs if joint == ""}) < _TYPESET:
        return attested
    return [
        "" if joint is None and _is_in_pieces(one, spellings) else joint for one, joint in pairs
    ]


def _attested(one: _Break, spellings: Counter[str]) -> str | None:
    whole, hyphenated = spellings[one.left + one.right], spellings[f"{one.left}-{one.right}"]
    if one.is_soft or whole > max(hyphenated, 0):
        return ""
    return "-" if hyphenated > 0 else None


def _is_in_pieces(one: _Break, spellings: Counter[str]) -> bool:
    """Whether a break must lie inside a word, as neither half is a word of the corpus."""
    is_word = len(one.left) >= _SHORTEST_HALF and spellings[one.left] > 0
    return one.runs_on and len(one.left) > 1 and not is_word and spellings[one.right] <= 0


def _joined(text: str, breaks: list[_Break], joints: list[str | None]) -> str:
    pieces, position = [], 0
    for number, (one, joint) in enumerate(zip(breaks, joints, strict=True), 1):
        if joint is not None:
            stop = breaks[number].start if number < len(breaks) else len(text)
            rest = _FIRST_SPACE.sub(r"\n", text[one.end : stop], count=1)
            pieces += [text[position : one.start], joint, rest]
            position = stop
    return "".join([*pieces, text[position:]])
