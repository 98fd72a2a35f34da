"""A page to draw on, and its fonts. x runs to the right and y downwards."""

import math
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.textpath import text_to_path

from splogcore.values.arrays import Floats
from splogcore.values.messages import shortened

# The first three have the same widths, so an SVG looks the same wherever one of them is found.
SANS_SERIF = ["Arial", "Helvetica", "Liberation Sans", "DejaVu Sans"]
_LINE_HEIGHT = 1.2
_LONGEST_WORD = 2_000  # characters measured at once
WIDTH = 180 / 25.4 * 72  # two columns of a journal
# Matplotlib's marker for each shape, and the size that gives it the weight of a circle.
_MARKERS = {
    "circle": ("o", 1.0),
    "square": ("s", 0.9),
    "diamond": ("D", 0.85),
    "triangle-up": ("^", 1.15),
    "triangle-down": ("v", 1.15),
    "star": ("*", 1.5),
    "pentagon": ("p", 1.15),
    "cross": ("x", 1.0),
    "plus": ("+", 1.0),
}
GROUND, GUIDES, BLANKS, POINTS, OVERLAY, PLATES, WORDS = range(7)  # from the back to the front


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
    """Put text on one line, without the control characters that XML forbids."""
    kept = (" " if unicodedata.category(c) == "Cc" or c in "\ufffe\uffff" else c for c in text)
    return " ".join("".join(kept).split())


def _installed() -> list[str]:
    """List fonts, plain faces first, less Last Resort, which has a box for every character."""
    names = {font.name for font in font_manager.fontManager.ttflist}
    usable = (name for name in names if not name.startswith(("Last Resort", "cm", "STIX", ".")))
    return sorted(usable, key=lambda name: ("Sans" not in name, "Mono" in name, name))


@cache
def _characters_of(path: str) -> frozenset[str]:
    try:
        return frozenset(map(chr, font_manager.get_font(path).get_charmap()))
    except (OSError, RuntimeError):  # removed since Matplotlib listed it, or unreadable
        return frozenset()


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def middle(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom


class Canvas:
    def __init__(self, fonts: Fonts) -> None:
        self.fonts = fonts
        self.figure = Figure()  # not pyplot's, whose figures are global
        self.axes = self.figure.add_axes((0, 0, 1, 1))
        self.axes.set_axis_off()
        self._written: list[str] = []

    def write(
        self,
        lines: Sequence[str],
        x: float,
        top: float,
        style: Style,
        align: str = "left",
        turn: float = 0,
        role: str = "",
    ) -> None:
        """Write lines, turned anticlockwise by `turn` radians. `role` starts their ids in SVG."""
        self._written.append(" ".join(lines))
        for number, line in enumerate(lines):
            down = number * style.line + 0.93 * style.size
            self.axes.text(
                x + down * math.sin(turn),
                top + down * math.cos(turn),
                line,
                rotation=math.degrees(turn),
                rotation_mode="anchor",
                fontproperties=self.fonts.properties(style),
                color=style.colour,
                horizontalalignment=align,
                parse_math=False,  # or a pair of $ would start a formula
                zorder=WORDS,
                gid=f"{role}-{len(self._written)}-{number}" if role else None,
            )

    def noted(self, text: str, most: int) -> str:
        """Make a text fit to print, for Matplotlib's own axes to write."""
        self._written.append(text := shortened(printable(text), most))
        return text

    def unshown(self) -> list[str]:
        """The texts so far that hold a character for which there is no font."""
        return [text for text in self._written if not self.fonts.missing.isdisjoint(text)]

    def mark(
        self, xy: Floats, shape: str, size: float, colour: str, hollow: bool = False, **more: Any
    ) -> None:
        marker, weight = _MARKERS[shape]
        is_outline = hollow or shape in ("cross", "plus")
        self.axes.plot(
            *xy.T,
            marker,
            markersize=size * weight,
            markerfacecolor="none" if is_outline else colour,
            markeredgecolor=colour,
            markeredgewidth=0.9 if is_outline else 0,
            zorder=more.pop("zorder", POINTS),
            **more,
        )

    def line(self, xs: Sequence[float], ys: Sequence[float], colour: str, width: float) -> None:
        self.axes.plot(xs, ys, color=colour, linewidth=width, zorder=GUIDES)

    def rectangle(self, box: Box, **look: Any) -> Rectangle:
        shape = Rectangle((box.left, box.top), box.width, box.height, **look)
        self.axes.add_patch(shape)
        return shape

    def plate(self, box: Box) -> None:
        """A pale ground for words that lie over points. An outline would turn them into shapes."""
        self.rectangle(box, facecolor="white", alpha=0.8, linewidth=0, zorder=PLATES)

    def cut_at(self, height: float) -> None:
        self.figure.set_size_inches(WIDTH / 72, height / 72)
        self.axes.set(xlim=(0, WIDTH), ylim=(height, 0))
