"""Texts -> pieces -> units: the words, characters or given pieces of which terms are runs.

Arrow cuts the texts into pieces; only a piece that is new, and not plain ASCII, reaches Python.
"""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from splogcore.counting.joined_texts import JoinedTexts, Strings, among, matching
from splogcore.counting.languages import ALSO_ENGLISH
from splogcore.counting.own_terms import Whole, finder, term_form
from splogcore.counting.word_forms import keys_of
from splogcore.counting.words import END, UNFINISHED, normalized, presplit, words_of_pieces
from splogcore.values.arrays import Indices, Mask
from splogcore.values.counts import TermRules

SPACE = "␣"  # in a run of characters
WHOLE = "\ufdd0"  # no character of any text; it starts a piece that stands for a whole term
_WIDE_LETTER = re.compile("[Ａ-Ｚ]")
_AS_GOOD = 3  # a second language applies to a text with over a third as many signs as the first
# In some language each is a stop word too. Any other in capitals is more likely stressed: THE best.
_NAMES = ("US", "WHO", "IT", "UN", "EU", "AI", "MIT", "ALS", "CE", "ESO", "ETA")
# Wide letters outlast the lowering of ASCII, and are then read as the usual ones.
WIDE = {name: "".join(chr(ord(letter) + 0xFEE0) for letter in name) for name in _NAMES}
_AROUND = 40  # characters
_LAST_WORD, _FIRST_WORD = re.compile(r"\b(\w[\w'’]*) +$"), re.compile(r" +(\w[\w'’]*)")

_PLURAL = re.compile(r"[:*_·(/](?i:(?<!außen/)(?<!aussen/)(?:(?<=/)-)?(?=innen))|\.(?=innen)")
_ENDINGS = {
    "de": re.compile(r"[:*_·](?=(?:[iI]n|e[mnrs]?|[mnrs])\b)|\((?=inn\)en)|(?<=\(inn)\)"),
    "fr": re.compile(
        r"[.·(-](?=(?:e|ne|le)[.·)-]s\b)|(?:(?<=[.·(-]e)|(?<=[.·(-][nl]e))[.·)-](?=s\b)"
    ),
}
_JOINED = "\u00ad"  # a word is the same with or without it

_SHORTENED = "mr mrs ms dr prof st mt vs cf fig approx ca bzw vgl ggf nr mme sr sra"
_NO_END = "".join(rf"(?<!\b{word}\.)" for word in [r"[^\W\d]", *_SHORTENED.split()])
_ENDS = re.compile(
    r"[.\n!?…。！？｡؟۔।॥։።](?:(?<![.\n])|(?<=\n)(?=[^\S\n]*(?:\n|[-*•] ))"
    rf"|(?<=\.)(?i:{_NO_END}|(?<=['’]\w\.))(?=[\"'”’»)\]]*(?:\s|$)|[A-Z][a-z]))"
)


class Batch(NamedTuple):
    """The n-th item of all the texts together is `strings[which[n]]`."""

    strings: Strings
    which: Indices
    starts: Indices  # where each text starts in `which`

    @property
    def rows(self) -> Indices:
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))

    def only(self, kept: Mask) -> "Batch":
        ends = np.append(0, kept.cumsum()).astype(np.int32)
        return Batch(self.strings, self.which[kept], ends[self.starts])


class Numbering:
    """Numbers strings in the order in which they first come."""

    def __init__(self) -> None:
        self.strings: Strings = pa.array([], pa.large_string())

    def number(self, arrays: Sequence[Strings]) -> list[Indices]:
        ends = np.cumsum([len(self.strings), *map(len, arrays)])
        encoded = pa.concat_arrays([self.strings, *arrays]).dictionary_encode()
        self.strings = encoded.dictionary
        return np.split(encoded.indices.to_numpy(), ends[:-1])[1:]


class Lexicon:
    """The units in each distinct piece of text: those that count, or with `sifts` off, all."""

    def __init__(self, rules: TermRules, sifts: bool = True) -> None:
        self.rules, self.units, self._pieces = rules, Numbering(), Numbering()
        self._sifts = sifts
        # Piece p holds the units flat[first[p] : first[p] + size[p]].
        self._flat, self._first, self.size = np.zeros((3, 0), np.int32)

    def learn(self, batches: list[Batch]) -> list[Indices]:
        """Break the pieces not seen before, and give each batch's pieces their numbers."""
        known = len(self._pieces.strings)
        numbers = self._pieces.number([batch.strings for batch in batches])
        new = self._pieces.strings[known:]
        units, owners = _broken(new, self.rules)
        if self._sifts:
            units, is_kept = sifted(units, self.rules)
            units, owners = units.filter(is_kept), owners[is_kept]
        order = np.argsort(owners, kind="stable")
        size = np.bincount(owners, minlength=len(new)).astype(np.int32)
        first = len(self._flat) + size.cumsum(dtype=np.int32) - size
        self._flat = np.append(self._flat, self.units.number([units])[0][order])
        self._first, self.size = np.append(self._first, first), np.append(self.size, size)
        return numbers

    def units_of(self, batch: Batch, numbers: Indices) -> Batch:
        sizes = self.size[numbers][batch.which]
        bounds = np.zeros(len(sizes) + 1, np.int32)
        np.cumsum(sizes, out=bounds[1:])
        places = np.repeat(self._first[numbers][batch.which] - bounds[:-1], sizes)
        places += np.arange(len(places), dtype=np.int32)
        return Batch(self.units.strings, self._flat[places], bounds[batch.starts])


def pieces_of(texts: Sequence[str], rules: TermRules) -> Batch:
    ready = marked(texts, rules)
    if find := finder(rules):
        ready = list(map(_with_stand_ins, ready, map(find, texts)))
    encoded = list(map(str.encode, ready))
    data = parted(b"\n".join([*encoded, b""]), rules)  # the line ends keep two texts apart
    offsets = np.cumsum([0, *map(len, encoded)]) + np.arange(len(texts) + 1)
    strings = pa.LargeStringArray.from_buffers(
        len(texts), pa.py_buffer(offsets), pa.py_buffer(data)
    )
    if rules.separator:
        split = pc.split_pattern(pc.replace_substring(strings, rules.separator, "\n"), "\n")
    else:
        split = (pc.ascii_split_whitespace if data.isascii() else pc.utf8_split_whitespace)(strings)
    pieces = split.flatten().dictionary_encode()
    return Batch(pieces.dictionary, pieces.indices.to_numpy(), split.offsets.to_numpy())


def parted(data: bytes, rules: TermRules) -> bytes:
    """Put white space where a piece ends. No character moves."""
    return presplit(data, rules.language) if rules.unit == "words" else data


def stand_in(term: str) -> str:
    return f"{WHOLE}{term.encode().hex()}{WHOLE}"


def _with_stand_ins(text: str, wholes: list[Whole]) -> str:
    parts, done, text = [], 0, text.replace(WHOLE, " ")
    for start, stop, term in wholes:
        parts += [text[done:start], stand_in(term)]
        done = stop
    return " ".join([*parts, text[done:]])


def _broken(pieces: Strings, rules: TermRules) -> tuple[Strings, Indices]:
    """Break pieces into units, in order, and give the piece that each is from."""
    language, awkward = rules.language, np.ones(len(pieces), dtype=bool)
    broken: Sequence[Sequence[str]]
    if rules.unit == "words":
        awkward = matching(pieces, UNFINISHED)
        broken = words_of_pieces(texts := pieces.filter(awkward).to_pylist(), language)
        broken = list(map(_with_names, texts, broken))
        if finder(rules):
            broken = [
                [bytes.fromhex(text[1:-1]).decode()] if text.startswith(WHOLE) else words
                for text, words in zip(texts, broken, strict=True)
            ]
    elif rules.unit == "pieces":
        broken = [_given_pieces(piece, rules) for piece in pieces.to_pylist()]
    else:
        parts = (normalized(piece, language).split() for piece in pieces.to_pylist())
        broken = ["".join(part + SPACE for part in some) for some in parts]
    units = pa.array([unit for some in broken for unit in some], pa.large_string())
    owners = np.repeat(np.flatnonzero(awkward), np.fromiter(map(len, broken), np.intp))
    finished = pieces.filter(~awkward)
    return pa.concat_arrays([finished, units]), np.append(np.flatnonzero(~awkward), owners)


def _with_names(piece: str, words: Sequence[str]) -> Sequence[str]:
    """A name stays in capitals, and so is no stop word, until the terms are named."""
    if piece.isascii() or not _WIDE_LETTER.search(piece):
        return words
    names = {name.lower() for name, wide in WIDE.items() if wide in piece}
    return [word.upper() if word.removesuffix("'s") in names else word for word in words]


def _given_pieces(text: str, rules: TermRules) -> list[str]:
    if not rules.separator:
        return term_form(text, rules.language).split()
    # Parted once more, so that a full-width ； does as ; does.
    usual = normalized(rules.separator, rules.language)
    parts = term_form(text, rules.language).split(usual if usual.strip() else "\n")
    return [part.strip() for part in parts if part.strip()]


def sifted(units: Strings, rules: TermRules) -> tuple[Strings, Mask]:
    """What each unit counts as, and whether it counts."""
    if rules.unit == "characters":
        return units, matching(units, "" if rules.numbers else r"\PN")
    is_kept = np.ones(len(units), dtype=bool)
    if rules.unit == "words" and not rules.numbers:
        is_kept = matching(units, r"\pL|^\PN+$|^@|\x{20e3}" if rules.keep else r"\pL")
    if rules.unit == "words":
        is_kept = np.where(among(units, [END]), rules.ends_runs, is_kept)
    if rules.spellings:
        variants, names = (
            pa.array(side, units.type) for side in zip(*rules.spellings, strict=True)
        )
        listed = names.take(pc.index_in(units, variants))
        units, is_kept = pc.coalesce(listed, units), is_kept | np.asarray(listed.is_valid())
    if not rules.by_language:
        is_kept = is_kept & ~among(units, rules.stop_words)
    if rules.lemmas and rules.stop_words:  # lists seldom have every form of a function word
        lemmas = pa.array(keys_of(pc.ascii_lower(units).to_pylist(), rules), units.type)
        is_changed = np.asarray(pc.not_equal(lemmas, pc.ascii_lower(units)))
        is_kept = is_kept & ~(is_changed & among(lemmas, rules.stop_words))
    return units, is_kept & ~are_among(pc.ascii_lower(units), rules.ignored, rules)


def are_among(terms: Strings, listed: Sequence[str], rules: TermRules) -> Mask:
    """Where word forms merge, to list one is to list them all."""
    if not (rules.merges_forms and listed):
        return among(terms, listed)
    keys = pa.array(keys_of(terms.to_pylist(), rules), pa.large_string())
    return among(terms, listed) | among(keys, keys_of(listed, rules))


def are_wanted(terms: Strings, rules: TermRules) -> Mask:
    is_listed = are_among(terms, rules.only, rules) | (not rules.only)
    return is_listed & ~are_among(terms, rules.ignored, rules)


def stopped_by_language(units: Batch, rules: TermRules) -> Mask:
    """Each text loses the stop words of its own language, so that English keeps war and die."""
    lists: Any = np.column_stack([among(units.strings, words) for words in rules.by_language])
    at = np.flatnonzero(lists.any(axis=1)[units.which])
    rows, words = units.rows[at], units.which[at]
    holds = sparse.csr_array((at >= 0, (rows, words)), (len(units.starts) - 1, len(lists)))
    is_sign = ~lists.all(axis=1) & ~among(units.strings, ALSO_ENGLISH)
    signs = holds @ (lists & is_sign[:, None]).astype(np.int32)
    best = signs.max(axis=1, keepdims=True)
    applies = _AS_GOOD * signs > best
    applies[best[:, 0] == 0, 0] = True  # with no sign of any, a text is in the main language
    is_stopped = np.zeros(len(units.which), dtype=bool)
    is_stopped[at] = (applies[rows] & lists[words]).any(axis=1)
    return is_stopped


def marked(texts: Sequence[str], rules: TermRules) -> list[str]:
    """Widen names, join inclusive endings, and mark the ends of sentences."""
    texts = list(texts)
    if rules.unit != "words":
        return texts
    stopped = set(rules.stop_words).difference(rules.ignored, dict(rules.spellings))
    joined = JoinedTexts(texts)
    for name in (name for name in _NAMES if name.lower() in stopped):
        whole = re.compile(rf"{name}(?<!\w{name})(?!\w|['’][A-Z])")
        for row in joined.texts_with([name.encode()]).tolist():
            texts[row] = whole.sub(partial(_widened, stopped), texts[row])
    for row in joined.texts_with([b"nnen", b"NNEN"]).tolist():
        texts[row] = _PLURAL.sub(_joined, texts[row])
    if endings := _ENDINGS.get(rules.language):
        texts = [endings.sub(_joined, text) for text in texts]
    return [_ENDS.sub(END, text) for text in texts] if rules.ends_runs else texts


def _joined(mark: re.Match[str]) -> str:
    follows_word = mark.string[mark.start() - 1 : mark.start()].isalpha()
    return _JOINED * len(mark[0]) if follows_word else mark[0]


def _widened(stopped: set[str], name: re.Match[str]) -> str:
    """Widen a name with no shouted word beside it. Other capitals may be acronyms: US FDA."""
    text, (start, stop) = name.string, name.span()
    before, after = text[max(start - _AROUND, 0) : start], text[stop : stop + _AROUND]
    line = before.rpartition("\n")[2] + " " + after.partition("\n")[0]
    beside = [one[1] for one in (_LAST_WORD.search(before), _FIRST_WORD.match(after)) if one]
    words = re.findall(r"\w+", line) if line.isupper() else beside
    loud = [word for word in words if word[1:] and word.isupper() and word not in WIDE]
    # A longer word is more likely shouted in a line of capitals, or in LOVE IT.
    is_doubtful = line.isupper() or name[0] == "IT"
    is_shouted = any(word.lower() in stopped or (is_doubtful and word[3:]) for word in loud)
    return name[0] if is_shouted else WIDE[name[0]]
