"""Terms that the word breaker would part or drop: those on a list, hashtags, mentions and emoji."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import regex

from splogcore.counting.words import normalized, words_of_pieces
from splogcore.values.counts import TermRules

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTER = rf"[\p{{L}}\p{{N}}--[{UNSPACED}]]"
_PICTURE = r"\p{ExtPict}[\ufe0f\p{Emoji_Modifier}\U000e0020-\U000e007f]*"
KEPT = {
    # Not inside a word or an address, unless it follows another at once.
    "hashtags": rf"[#＃](?:(?<!(?:{_LETTER}|[&/]).)|(?<=#\w{{1,40}}#))[\d_]*\p{{L}}\w*",
    "mentions": rf"@(?<!(?:{_LETTER}|[_/]).)\w+(?:[.@][a-z\d_]+\b)*",
    "emoji": r"\p{RI}{2}|[#*0-9]\ufe0f?\u20e3|(?![©®™](?!\ufe0f))"
    rf"{_PICTURE}(?:\u200d{_PICTURE})*",
}
_ATOM = rf"{_LETTER}[{_LETTER}\p{{M}}\u00ad]*|\s+|.\p{{M}}*"
_ASCII_ATOM = re.compile(r"[A-Za-z0-9]+|\s+|.")  # the same, and several times as quick
_FEW = 200  # listed terms


class Whole(NamedTuple):
    start: int
    stop: int
    term: str


@cache
def _pattern(pattern: str) -> Any:
    return regex.compile(pattern, regex.V1)


def term_form(term: str, language: str) -> str:
    """Spell `term` as it is named among the counted terms."""

    def word(text: str) -> str:
        if text.isascii() or not _pattern(KEPT["emoji"]).fullmatch(text):
            return normalized(text, language)
        # Keyboards differ in whether they add the mark that asks for a picture.
        needs_mark = r"[\p{Emoji}--\p{Emoji_Presentation}](?!\p{Emoji_Modifier})"
        return str(_pattern(needs_mark).sub("\\g<0>\ufe0f", text.replace("\ufe0f", "")))

    return " ".join(" ".join(map(word, term.split())).split())


@lru_cache(8)
def finder(rules: TermRules) -> Callable[[str], list[Whole]] | None:
    """A function from a text to its whole terms, in order. None if there can be none."""
    variants = [variant for variant, _ in rules.spellings]
    broken = words_of_pieces(variants, rules.language)
    listed = [one for one, words in zip(variants, broken, strict=True) if words != [one]]
    if rules.unit != "words" or not (listed or rules.keep):
        return None
    on_list = _Listed(listed, language := rules.language)

    def find(text: str) -> list[Whole]:
        found = list(on_list.find(text)) if listed else []
        for kind in rules.keep:
            if kind != "emoji" or not text.isascii():
                matches = _pattern(KEPT[kind]).finditer(text, concurrent=False)
                found += [Whole(m.start(), m.end(), term_form(m[0], language)) for m in matches]
        apart: list[Whole] = []
        for whole in sorted(found, key=lambda whole: (whole.start, -whole.stop)):
            if not apart or whole.start >= apart[-1].stop:
                apart.append(whole)
        return apart

    return find


class _Listed:
    """Matches atom by atom: a word, a gap, or any other character. The longest term wins."""

    def __init__(self, terms: list[str], language: str) -> None:
        self._language, self._tree = language, dict[str | None, Any]()
        self._key = lru_cache(100_000)(self._key_of)
        self._signs = [max(re.split(r"[\s‐‑–-]", term), key=len) for term in terms]
        for term in terms:
            node = self._tree
            for key in self._keys(_atoms(term)):
                node = node.setdefault(key, {})
            node.setdefault(None, term)

    def find(self, text: str) -> Iterator[Whole]:
        if len(self._signs) <= _FEW:  # most texts hold none, and this is far quicker to see
            plain = normalized(text, self._language)
            if not any(sign in plain for sign in self._signs):
                return
        keys = ["", *self._keys(atoms := _atoms(text)), "", ""]
        places = [0, *accumulate(map(len, atoms), initial=0)]
        free_from = 0
        for first in [at for at, key in enumerate(keys) if key in self._tree]:
            is_glued = _is_word(keys[first - 1]) and not keys[first].isalnum()  # .net in asp.net
            if first >= free_from and not is_glued and (longest := self._longest(keys, first)):
                free_from, term = longest
                yield Whole(places[first], places[free_from], term)

    def _longest(self, keys: list[str], at: int) -> tuple[int, str] | None:
        """Its end, with any 's, and the term. None ends inside a word."""
        node, longest = self._tree, None
        while keys[at] and (node := node.get(keys[at], {})):
            at += 1
            if None in node:
                stop = at + 2 * (keys[at : at + 2] == ["'", "s"])
                if not (_is_word(keys[stop + (keys[stop] == "'")]) and _is_spaced(keys[at - 1])):
                    longest = stop, node[None]
        return longest

    def _keys(self, atoms: list[str]) -> list[str]:
        """A hyphen between two words is a gap like any other."""
        keys = list(map(self._key, atoms))
        for at in [at for at, key in enumerate(keys[1:-1], 1) if key == "-"]:
            if _is_word(keys[at - 1]) and _is_word(keys[at + 1]):
                keys[at] = " "
        return keys

    def _key_of(self, atom: str) -> str:
        if atom.isspace():
            return " " if atom.count("\n") < 2 else "\n"
        return "-" if atom in "‐‑–" else normalized(atom, self._language) or atom


def _atoms(text: str) -> list[str]:
    if text.isascii():
        return _ASCII_ATOM.findall(text)
    return list(_pattern(_ATOM).findall(text, concurrent=False))


def _is_spaced(key: str) -> bool:
    return key.isascii() or not _pattern(f"[{UNSPACED}]").match(key)


def _is_word(key: str) -> bool:
    return key[:1].isalnum() and _is_spaced(key)


def joined(words: list[str]) -> str:
    """Join words as a phrase of them is written, with no space in scripts that have none."""
    return str(_pattern(f"(?<=[{UNSPACED}]) (?=[{UNSPACED}])").sub("", " ".join(words)))
