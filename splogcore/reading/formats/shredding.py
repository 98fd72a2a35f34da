"""Notice text that came out of a PDF in pieces, backwards or as the font's own codes."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache

_SAMPLED_WORDS = 20_000
_FEWEST_WORDS = 5
_SHARE_OF_THE_TEXT = 0.2  # a script with less may be only the symbols of formulas
_MOST_MALFORMED, _MOST_LONE = 0.03, 0.6
_ENDS_ONLY = "ךםןףץةى"
_UNKNOWN = "unknown"
# Their letters are drawn fused or reordered, and can come back doubled, which no rule shows.
_FRAGILE = re.compile(
    "Devanagari|Bengali|Gurmukhi|Gujarati|Oriya|Tamil|Telugu|Kannada|Malayalam|Sinhala|Tibetan"
    "|Thai|Lao|Khmer|Myanmar"
)


def warnings_about(text: str) -> Iterator[str]:
    words = text.split()
    total, malformed, lone = Counter[str](), Counter[str](), Counter[str]()
    for word in words[:: 1 + len(words) // _SAMPLED_WORDS]:
        scripts = list(map(_script, word))
        known = next((one for one in scripts if one and one != _UNKNOWN), "")
        # An unknown sign that stands alone is most often a bullet.
        if script := known or _UNKNOWN * (scripts.count(_UNKNOWN) > 1):
            total[script] += 1
            lone[script] += len(word) == 1
            malformed[script] += _UNKNOWN in scripts[1:] or _cannot_begin(word[0])
    enough = max(_FEWEST_WORDS, _SHARE_OF_THE_TEXT * total.total())
    for script in (script for script, count in total.items() if count >= enough):
        is_malformed = malformed[script] > max(1, _MOST_MALFORMED * total[script])
        if is_malformed or lone[script] > _MOST_LONE * total[script]:
            yield (
                f"Its text in {script} script looks shredded: letters are missing, apart or out "
                "of order, so the words will be wrong. Use the original document, or run OCR."
            )
        elif _FRAGILE.fullmatch(script):
            yield f"{script} script often comes out of a PDF garbled. Look the words over."


def _cannot_begin(character: str) -> bool:
    """A vowel sign without its consonant, or a letter in the form that ends a word."""
    return unicodedata.category(character)[0] == "M" or character in _ENDS_ONLY


@cache
def _script(character: str) -> str:
    category = unicodedata.category(character)
    if category in ("Co", "Cc", "Cn") or character == "\ufffd":
        return _UNKNOWN
    name = unicodedata.name(character, "").partition(" ")[0].title()
    if name in ("Cjk", "Hiragana", "Katakana"):
        return "Chinese or Japanese"
    return name if category[0] in "LM" and name not in ("Combining", "Mathematical") else ""
