"""What stands around the plot: the words at the ends of the axes, and the legend."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from splogcore.figures.map_scene import End
from splogcore.figures.printed.canvas import WIDTH, Box, Canvas, Style

EDGE = 4  # of the page
TITLE, WORD, NOTE = Style(8, weight="bold"), Style(8), Style(6.5, "#555555")
HEADING = Style(10.5, weight="bold")
_WIDEST_SIDE, _GAP, _MARK = 84, 5, 5
_RAMP = 130


class Entry(NamedTuple):
    label: str
    colour: str
    shape: str
    hollow: bool = False


class Legend(NamedTuple):
    title: str
    ends: tuple[str, str] | None  # the labels of a ramp, if there is one
    shades: list[str]
    entries: list[Entry]
    keys: list[str]  # to what is neither a colour nor a mark


class Side:
    """The column of words to the left or the right of the plot."""

    def __init__(self, canvas: Canvas, end: End) -> None:
        texts = [(title, TITLE) for title in end.titles] + [(word, WORD) for word in end.words]
        self._canvas = canvas
        self._parts = [(canvas.fonts.wrapped(*text, _WIDEST_SIDE), text[1]) for text in texts]
        self.width = max(canvas.fonts.size(*part)[0] for part in self._parts) + _GAP
        self.height = sum(len(lines) * style.line + 1 for lines, style in self._parts)

    def draw(self, frame: Box, on_left: bool) -> None:
        x, align = (frame.left - _GAP, "right") if on_left else (frame.right + _GAP, "left")
        top = frame.middle[1] - self.height / 2
        for lines, style in self._parts:
            self._canvas.write(lines, x, top, style, align)
            top += len(lines) * style.line + 1


def draw_end(canvas: Canvas, end: End, span: Box, top: float) -> float:
    """A row of words above or below the plot. This and the next two return where they stop."""
    texts = [(" ".join(end.titles), TITLE)] + [(word, WORD) for word in end.words]
    parts = [(canvas.fonts.wrapped(text, style, span.width), style) for text, style in texts]
    boxes = _flowed([canvas.fonts.size(*part) for part in parts], span, top, 9)
    for (lines, style), box in zip(parts, boxes, strict=True):
        canvas.write(lines, box.left, box.top, style)
    return max(box.bottom for box in boxes)


def draw_note(canvas: Canvas, text: str, top: float, style: Style = NOTE) -> float:
    lines = canvas.fonts.wrapped(text, style, WIDTH - 2 * EDGE)
    canvas.write(lines, WIDTH / 2, top, style, "center")
    return top + len(lines) * style.line + 3 * bool(lines)


def draw_legend(canvas: Canvas, legend: Legend, top: float) -> float:
    title, ends, shades, entries, keys = legend
    span = Box(EDGE, top, WIDTH - 2 * EDGE, 0)
    heading = canvas.fonts.wrapped(title, TITLE, span.width)
    labels = [canvas.fonts.wrapped(entry.label, WORD, span.width - 2 * _MARK) for entry in entries]
    sizes = [canvas.fonts.size(heading, TITLE)] if heading else []
    if ends:
        low, high = (canvas.fonts.width(end, WORD) + _GAP for end in ends)
        sizes.append((low + _RAMP + high, WORD.line))
    sizes += [(w + 2 * _MARK, h) for w, h in (canvas.fonts.size(label, WORD) for label in labels)]
    boxes = _flowed(sizes, span, top, 11)
    places = iter(boxes)
    if heading:
        box = next(places)
        canvas.write(heading, box.left, box.top, TITLE)
    if ends:
        box = next(places)
        canvas.write([ends[0]], box.left, box.top, WORD)
        canvas.write([ends[1]], box.right, box.top, WORD, "right")
        # Rectangles, since a colour bar would be a bitmap. Each lies under the next: no seams.
        for number, shade in enumerate(shades):
            done = _RAMP * number / len(shades)
            strip = Box(box.left + low + done, box.top + 2, _RAMP - done, WORD.line - 4)
            canvas.rectangle(strip, facecolor=shade, linewidth=0)
    for entry, label, box in zip(entries, labels, places, strict=True):
        spot = np.array([[box.left + _MARK / 2 + 1, box.top + WORD.line / 2]])
        canvas.mark(spot, entry.shape, _MARK, entry.colour, entry.hollow)
        canvas.write(label, box.left + 2 * _MARK, box.top, WORD, role="entry")
    bottom = max((box.bottom + 3 for box in boxes), default=top)
    return draw_note(canvas, "  ·  ".join(keys), bottom)


def _flowed(sizes: Sequence[tuple[float, float]], span: Box, top: float, gap: float) -> list[Box]:
    """Set things of these sizes in centred rows, like words in a paragraph."""
    rows: list[list[tuple[float, float]]] = []
    for size in sizes:
        if not rows or sum(width + gap for width, _ in rows[-1]) + size[0] > span.width:
            rows.append([])
        rows[-1].append(size)
    boxes = []
    for row in rows:
        left = span.middle[0] - (sum(width + gap for width, _ in row) - gap) / 2
        for width, height in row:
            boxes.append(Box(left, top, width, height))
            left += width + gap
        top += max(height for _, height in row) + 1.5
    return boxes
