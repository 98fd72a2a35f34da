"""Text -> words, with one spelling for each."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

import numpy as np

from splogcore.reading.passages import segments

END = "\x01"  # stands for the end of a sentence, and is a word of its own

# Soft hyphens, joiners, direction marks, variation selectors, and Arabic and Hebrew vowel
# marks and stretching: a word is the same word with or without them.
_OPTIONAL = re.compile(
    "[\u00ad\u200d-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe00-\ufe0f\ufeff"
    "\u0640\u064b-\u0652\u0670\u0591-\u05bd\u05c1\u05c2]"
)
_RESPELLINGS = (
    ("’", "'"),
    ("ʼ", "'"),
    ("i\u0307", "i"),  # what İ lowers to
    ("\u0e4d\u0e32", "\u0e33"),  # NFKC splits this Thai vowel, and the dictionary needs it whole
    ("\u0ecd\u0eb2", "\u0eb3"),  # the same in Lao
)
# NFKC would turn these into letters, or a space, stuck to the word before.
_MARKS = re.compile("[™℠¹²³⁰⁴-⁹]")
_ELIDED = "(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|quoiqu|un|all|dall|dell|nell|sull|quest|quell)'"
_ELISION = re.compile(f"{_ELIDED}(?=[aeiouhyàâäèéêëìîïòôöùûœæ])")
# The breaker leaves `end.Next` whole. A dot stays only in 3.14 and in U.S.
_GLUE = re.compile(r"\.(?!(?<=\d\.)\d|(?<=\b[^\W\d]\.)[^\W\d]\b)")
_ALPHANUMERIC = re.compile(r"[^\W_]")

# A piece of presplit text is a finished word unless it matches this.
UNFINISHED = f"[^a-z0-9'.,]|^{_ELIDED}|^['.,]|['.,]$|^$"


def _presplit_table(capitals_kept: bytes) -> bytes:
    def translated(code: bytes) -> bytes:
        if code >= b"\x80" or code in b"',." + END.encode() + capitals_kept:
            return code
        return code.lower() if code.isalnum() else b" "

    return b"".join(translated(bytes([code])) for code in range(256))


# In Turkish, I does not lower to i.
_PRESPLIT = {False: _presplit_table(b""), True: _presplit_table(b"I")}
_OTHER, _LETTER, _DIGIT, _FOREIGN = range(4)
_KINDS = np.array(
    [_LETTER * chr(code).isalpha() + _DIGIT * chr(code).isdigit() for code in range(128)]
    + [_FOREIGN] * 128,
    np.uint8,
)


def normalized(text: str, language: str = "en") -> str:
    if language == "tr":
        text = unicodedata.normalize("NFC", text).replace("I", "ı")
    if text.isascii():
        return text.lower()
    text = _OPTIONAL.sub("", _MARKS.sub(" ", text.replace("´", "'")))
    text = unicodedata.normalize("NFKC", text).lower()
    for spelling, usual in _RESPELLINGS:
        text = text.replace(spelling, usual)
    return text


def presplit(text: bytes, language: str = "en") -> bytes:
    """Lower ASCII in UTF-8, and put a space for each ASCII mark that cannot be inside a word.

    Most pieces between the spaces are then finished words, which spares the breaker most work.
    """
    padded = bytearray(b"  ").join([b"", text, b""]).translate(_PRESPLIT[language == "tr"])
    codes = np.frombuffer(padded, np.uint8)
    marks = np.flatnonzero((codes - ord("'")) <= ord(".") - ord("'"))  # only ' , and . are left
    mark = codes[marks]
    far_left, left, right, far_right = (_KINDS[codes[marks + step]] for step in (-2, -1, 1, 2))
    is_initial = (far_left != _LETTER) & (far_left != _DIGIT) & (far_right != _LETTER)
    is_initial &= far_right != _DIGIT
    in_word = (left == _LETTER) & (right == _LETTER)
    in_word &= (mark == ord("'")) | ((mark == ord(".")) & is_initial)
    is_undecided = (left == _FOREIGN) | (right == _FOREIGN)
    stays = in_word | ((left == _DIGIT) & (right == _DIGIT)) | is_undecided
    codes[marks[~stays]] = ord(" ")
    return codes[2:-2].tobytes()


def words_of_pieces(pieces: Sequence[str], language: str = "en") -> list[list[str]]:
    """The words and numbers in each piece of text. A piece holds no line end."""
    result: list[list[str]] = [[]]
    # One breaker for all of them: making one costs more than running it.
    text = normalized("".join(piece + "\n" for piece in pieces), language)
    for segment in segments(text.replace("_", " ").replace(":", " ")):
        if segment == "\n":
            result.append([])
        elif segment.isalpha() or segment == END:
            result[-1].append(segment)
        elif _ALPHANUMERIC.search(segment):
            result[-1].extend(_unglued(segment))
    return result[:-1]


def words_of(text: str, language: str = "en") -> list[str]:
    return words_of_pieces([" ".join(text.split())], language)[0]


def _unglued(segment: str) -> Iterator[str]:
    for part in _GLUE.split(segment):
        elided = _ELISION.match(part)
        word = part[elided.end() :] if elided else part
        if _ALPHANUMERIC.search(word):
            yield word.strip("'\u200c")
