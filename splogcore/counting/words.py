"""Text -> words, with one spelling for each."""

import re
import string
import unicodedata
from collections.abc import Iterator, Sequence

from splogcore.reading.segments import segments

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
_ELISION = re.compile(
    r"(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|quoiqu|un|all|dall|dell|nell|sull|quest|quell)'"
    r"(?=[aeiouhyàâäèéêëìîïòôöùûœæ])"
)
# The breaker leaves `end.Next` and `foo_bar` whole.
_GLUE = re.compile(r"[_:]+|(?<!\d)\.|\.(?!\d)")
_INITIALS = re.compile(r"[^\W\d_](?:\.[^\W\d_])+")
_ALPHANUMERIC = re.compile(r"[^\W_]")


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


def is_number(word: str) -> bool:
    return not word.isalpha() and not any(character.isalpha() for character in word)


def words_of_pieces(pieces: Sequence[str], language: str = "en") -> list[Sequence[str]]:
    """The words and numbers in each piece of text. A piece holds no white space."""
    result: list[Sequence[str]] = []
    awkward: list[int] = []
    for piece in pieces:
        bare = piece.strip(string.punctuation)
        if bare.isascii() and bare.isalpha() and language != "tr":
            result.append((bare.lower(),))
        else:
            awkward.append(len(result))
            result.append(())
    # One breaker for all of them: making one costs more than running it.
    joined = normalized("".join(pieces[index] + "\n" for index in awkward), language)
    waiting = iter(awkward)
    words: list[str] = []
    for segment in segments(joined):
        if segment == "\n":
            result[next(waiting)], words = words, []
        elif segment.isalpha():
            words.append(segment)
        elif _ALPHANUMERIC.search(segment):
            words.extend(_unglued(segment))
    return result


def words_of(text: str, language: str = "en") -> list[str]:
    return [word for words in words_of_pieces(text.split(), language) for word in words]


def _unglued(segment: str) -> Iterator[str]:
    for part in [segment] if _INITIALS.fullmatch(segment) else _GLUE.split(segment):
        elided = _ELISION.match(part)
        word = part[elided.end() :] if elided else part
        if _ALPHANUMERIC.search(word):
            yield word.strip("'\u200c")
