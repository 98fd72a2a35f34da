"""Tell a footnote's mark from a raised ending, as in 1st or Mme."""

import re
from typing import Any

from splogcore.reading.formats.trees import Around, readable_text

RAISED = "\ufdd0"  # stands on both sides of a superscript
_SUPERSCRIPT = re.compile(f"{RAISED}([^{RAISED}]*){RAISED}")
_ROMAN = re.compile("[ivx]+")
_ABBREVIATED = re.compile(r"(?:\d|\b[IVX]+|\b[A-Z]|\b[ny])\Z")


def text_of(root: Any, around: Around, text_only_in: str = "") -> str:
    """`readable_text`, for an `around` that may give RAISED."""
    return lowered(readable_text(root, around, text_only_in))


def lowered(text: str) -> str:
    return _SUPERSCRIPT.sub(_on_the_line, text.replace(RAISED * 2, "")).replace(RAISED, "")


def _on_the_line(match: re.Match[str]) -> str:
    raised, start, end = match[1], match.start(), match.end()
    before, after = match.string[max(0, start - 8) : start], match.string[end : end + 1]
    is_lettering = len(raised) == 1 or _ROMAN.fullmatch(raised)  # notes run a, b, c or i, ii, iii
    is_ending = raised.rstrip(". ").isalpha() and raised.islower()
    if is_ending and (not is_lettering or _ABBREVIATED.search(before)):
        return raised
    is_followed = after.isalnum() or (raised.endswith(" ") and after.strip())
    return " " * bool(before[-1:].strip()) + raised.strip(" ") + " " * bool(is_followed)
