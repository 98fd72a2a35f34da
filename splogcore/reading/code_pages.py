"""Which older encoding turns these bytes into well-formed words?

On short text charset-normalizer takes French for Czech and German for Chinese. So each
candidate must first spell words in an alphabet that it serves; the library breaks the ties.
"""

import itertools
import re
from collections.abc import Callable, Sequence

Speller = Callable[[str], bool]

_FOREIGN_WORD = re.compile(r"[A-Za-z]*(?:[^\x00-\x7f][A-Za-z]*)+")
_FOREIGN_BYTES = re.compile(rb"(?<![^ \t\r\n])[^ \t\r\n\x80-\xff]*+[\x80-\xff][^ \t\r\n]*")
_PUNCTUATION = re.compile(
    "[‘’“”„–—…•«»€£°§©®™·×\xa0、。，！？：；（）「」『』《》・\u3000،؛؟]|^[¿¡]"
)
_SAMPLED_WORDS, _SAMPLED_BYTES = 2_000, 30_000
_NEAR_TIE = 0.05


def _is_cased_as_a_word(word: str) -> bool:
    return word[1:] == word[1:].lower() or word == word.upper()


def _latin(accents: str, longest_run: int = 4) -> Speller:
    shape = re.compile(f"(?!.*[^a-z]{{{longest_run + 1}}})[a-z{accents}]+", re.IGNORECASE)
    return lambda word: bool(shape.fullmatch(word)) and _is_cased_as_a_word(word)


def _script(letters: str) -> Speller:
    shape = re.compile(f"[{letters}]+", re.IGNORECASE)
    return lambda word: bool(shape.fullmatch(word)) and _is_cased_as_a_word(word)


def _everyday(encoding: str, *ranges: tuple[int, int]) -> Speller:
    """East Asian standards put their common characters together, by first byte."""

    def spells(word: str) -> bool:
        codes = [letter.encode(encoding, "replace")[0] for letter in word if not letter.isascii()]
        common = sum(any(low <= code <= high for low, high in ranges) for code in codes)
        return common >= 0.85 * len(codes)

    return spells


_WESTERN = (
    _latin("àáâãäåæçèéêëìíîïñòóôõöøùúûüœßºª", longest_run=3),
    _latin("áéíóúýþæöð", longest_run=3),
)
_CYRILLIC = (_script("а-яёєіїґўђјљњћџ"),)
# In order of preference where nothing else decides.
_SPELLERS: dict[str, Sequence[Speller]] = {
    "cp1252": _WESTERN,
    "cp1251": _CYRILLIC,
    "cp932": (_everyday("cp932", (0x81, 0x83), (0x88, 0x97)),),
    "cp949": (_everyday("euc_kr", (0xB0, 0xC8)),),
    "gb18030": (_everyday("gb2312", (0xB0, 0xD7)),),
    "big5": (_everyday("big5", (0xA4, 0xC6)),),
    "euc_jp": (_everyday("euc_jp", (0xA4, 0xA5), (0xB0, 0xCF)),),
    "cp1250": tuple(map(_latin, ("áčďéěíňóřšťúůýžľĺŕôä", "ąćęłńóśźż", "čćđšž", "ăâîşţ"))),
    "cp1254": (_latin("çğıöşüâîû"),),
    "cp1253": (_script("ά-ώΐ"),),
    "cp1255": (_script("א-ת"),),
    "cp1256": (_script("\u0621-\u0652پچژکگ"),),
    "cp874": (_script("\u0e01-\u0e4e"),),
    "koi8_r": _CYRILLIC,
    "mac_roman": _WESTERN,
}
_NAMES_ONLY = {"cp850": _WESTERN, "cp866": _CYRILLIC}  # what Windows writes in a zip

CODE_PAGES = tuple(_SPELLERS)


def likeliest_code_page(data: bytes, also: Sequence[str] = ()) -> str:
    # Only the words that are not ASCII tell anything, however far into the file they start.
    found = itertools.islice(_FOREIGN_BYTES.finditer(data), _SAMPLED_WORDS)
    sample = b" ".join(match[0] for match in found)[:_SAMPLED_BYTES]
    spellers = {"cp1252": _WESTERN} | {name: _NAMES_ONLY[name] for name in also} | _SPELLERS
    scores = {
        name: _spelled_share(sample.decode(name, "replace"), alphabets)
        for name, alphabets in spellers.items()
    }
    best = max(scores.values())
    tied = [name for name, score in scores.items() if score >= best - _NEAR_TIE]
    if tied[0] == "cp1252" or len(tied) == 1:
        return tied[0]
    from charset_normalizer import from_bytes

    def coherence(name: str) -> float:
        match = from_bytes(sample, cp_isolation=[name], threshold=1.0).best()
        return match.coherence if match else 0.0

    return max(tied, key=coherence)


def _spelled_share(text: str, spellers: Sequence[Speller]) -> float:
    """The share of the non-ASCII characters that are punctuation or in well-formed words."""

    def foreign(piece: str) -> int:
        return len(piece) - len(piece.encode("ascii", "ignore"))

    words = [
        word
        for run in _FOREIGN_WORD.findall(text)
        for word in _PUNCTUATION.split(run)
        if not word.isascii()
    ]
    misspelled = min(sum(foreign(w) for w in words if not spells(w)) for spells in spellers)
    return 1 - misspelled / max(1, foreign(text))
