"""A page to draw on, with x to the right and y downwards. Its height is settled last."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from splogcore.figures.printed.fonts import Fonts, Style, printable
from splogcore.values.arrays import Floats
from splogcore.values.wording import shortened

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
        """`turn` is in radians, anticlockwise about (x, top). The `role` starts its ids in SVG."""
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
