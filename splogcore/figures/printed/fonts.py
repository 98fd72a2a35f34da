"""Find fonts for whatever scripts a figure holds, and measure text in them."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple

from matplotlib import font_manager
from matplotlib.textpath import text_to_path

# The first three have the same widths, so an SVG looks the same wherever one of them is found.
SANS_SERIF = ["Arial", "Helvetica", "Liberation Sans", "DejaVu Sans"]
_LINE_HEIGHT = 1.2
_LONGEST_WORD = 2_000  # characters measured at once


class Style(NamedTuple):
    size: float
    colour: str = "#1a1a1a"
    weight: str = "normal"
    slant: Literal["normal", "italic"] = "normal"

    @property
    def line(self) -> float:
        return _LINE_HEIGHT * self.size


@dataclass(frozen=True)
class Fonts:
    families: tuple[str, ...]
    missing: frozenset[str]  # characters that no installed font has
    all_truetype: bool

    @classmethod
    def covering(cls, texts: Iterable[str]) -> "Fonts":
        wanted = {c for c in set().union(*texts) if unicodedata.category(c)[0] not in "CZ"}
        families, all_truetype = [], True
        for family in ["sans-serif", "DejaVu Sans", *_installed()]:
            path = font_manager.findfont(font_manager.FontProperties(family=[family]))
            if found := wanted & _characters_of(path):
                families.append(family)
                all_truetype &= str(path).lower().endswith(".ttf")
                wanted -= found
            if not wanted:
                break
        return cls(tuple(dict.fromkeys(["sans-serif", *families])), frozenset(wanted), all_truetype)

    def properties(self, style: Style) -> Any:
        return font_manager.FontProperties(
            family=list(self.families), style=style.slant, weight=style.weight, size=style.size
        )

    def width(self, text: str, style: Style) -> float:
        size = text_to_path.get_text_width_height_descent(text, self.properties(style), False)
        return float(size[0])

    def size(self, lines: Sequence[str], style: Style) -> tuple[float, float]:
        widths = (self.width(line, style) for line in lines)
        return max(widths, default=0), max(len(lines), 1) * style.line

    def wrapped(self, text: str, style: Style, width: float) -> list[str]:
        """All of `text` in lines no wider than `width`, broken between words where it can be."""
        lines: list[str] = []
        while text:
            end = min(len(text), _LONGEST_WORD)
            while end > 1 and (taken := self.width(text[:end], style)) > width:
                end = max(1, min(end - 1, int(end * width / taken) + 1))
            if end < len(text) and (space := text.rfind(" ", 0, end + 1)) > 0:
                end = space
            while end < len(text) and unicodedata.category(text[end]).startswith("M"):
                end += 1  # an accent or a vowel sign stays with its letter
            lines.append(text[:end])
            text = text[end:].lstrip()
        return lines


def printable(text: str) -> str:
    """On one line, and without the control characters that XML forbids."""
    kept = (" " if unicodedata.category(c) == "Cc" or c in "\ufffe\uffff" else c for c in text)
    return " ".join("".join(kept).split())


def _installed() -> list[str]:
    """Plain faces first. Last Resort has a box for every character, and so proves nothing."""
    names = {font.name for font in font_manager.fontManager.ttflist}
    usable = (name for name in names if not name.startswith(("Last Resort", "cm", "STIX", ".")))
    return sorted(usable, key=lambda name: ("Sans" not in name, "Mono" in name, name))


@cache
def _characters_of(path: str) -> frozenset[str]:
    try:
        return frozenset(map(chr, font_manager.get_font(path).get_charmap()))
    except (OSError, RuntimeError):  # removed since Matplotlib listed it, or unreadable
        return frozenset()
