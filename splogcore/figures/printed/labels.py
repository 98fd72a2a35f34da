"""Name the points. A label is written whole, clear of every point and word, or not at all."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from splogcore.figures.colours import tinted
from splogcore.figures.places import Place
from splogcore.figures.printed.canvas import BLANKS, Box, Canvas, Style, printable
from splogcore.values.arrays import Floats, Indices

_CELL = 0.5
_DIRECTIONS = 16
_STYLE, TERM = Style(6.5), Style(6.5, "#b02458", slant="italic")
_PLUS = 3.5
_WIDEST, _MOST_LINES, _LONGEST = 120, 4, 200
_MOST_TRIED = 1_500
_SHIFTS = (0, -0.3, 0.3, -0.6, 0.6)  # of a theme's name, up or down by its own height
_REACHES = (9, 14, 21, 30)  # of a line from a point to a label that has no room beside it


class Occupancy:
    def __init__(self, frame: Box, xy: Floats, radius: float) -> None:
        from scipy.ndimage import maximum_filter

        self._frame, self._radius = frame, radius
        shape = int(frame.height / _CELL) + 2, int(frame.width / _CELL) + 2
        centres = np.zeros(shape, bool)
        centres[self._cells(xy)] = True
        self._points = maximum_filter(centres, 2 * math.ceil(radius / _CELL) + 1)
        self._words = np.zeros(shape, bool)

    def is_free(self, box: Box, over_points: bool = False) -> bool:
        frame = self._frame
        before = box.left - frame.left, box.top - frame.top
        if min(*before, frame.right - box.right, frame.bottom - box.bottom) < 1:
            return False
        span = self._span(box)
        return not (self._words[span].any() or (not over_points and self._points[span].any()))

    def first_free(self, boxes: Iterable[Box], over_points: bool = False) -> Box | None:
        return next((box for box in boxes if self.is_free(box, over_points)), None)

    def keep_within(self, centre: tuple[float, float], radius: float) -> None:
        rows, columns = np.indices(self._words.shape, sparse=True)
        row, column = self._cells(np.array(centre))
        self._words |= np.hypot(rows - row, columns - column) * _CELL > radius

    def mark_circle(self, centre: tuple[float, float], radius: float) -> None:
        """Keep labels off a ring, as they are kept off points."""
        rows, columns = np.indices(self._points.shape, sparse=True)
        row, column = self._cells(np.array(centre))
        self._points |= np.abs(np.hypot(rows - row, columns - column) - radius / _CELL) < 1

    def take(self, box: Box) -> None:
        self._words[self._span(box)] = True

    def take_path(self, start: Floats, end: Floats) -> bool:
        """Claim the way for a line from a point to its label, unless something is in it."""
        steps = np.linspace(start, end, 2 + int(math.dist(start, end) / _CELL * 2))
        beyond = steps[np.abs(steps - start).max(axis=1) > self._radius + 2 * _CELL]
        if self._words[self._cells(steps)].any() or self._points[self._cells(beyond)].any():
            return False
        self._words[self._cells(beyond)] = True
        return True

    def _cells(self, xy: Floats) -> tuple[Indices, Indices]:
        columns, rows = ((xy - (self._frame.left, self._frame.top)) / _CELL).astype(int).T
        return rows, columns

    def _span(self, box: Box) -> tuple[slice, slice]:
        left, top = box.left - self._frame.left, box.top - self._frame.top
        return (
            slice(max(int(top / _CELL), 0), int((top + box.height) / _CELL) + 1),
            slice(max(int(left / _CELL), 0), int((left + box.width) / _CELL) + 1),
        )


class PlotArea(NamedTuple):
    """The framed part of a sheet, where the points are."""

    canvas: Canvas
    room: Occupancy
    frame: Box
    centre: tuple[float, float]
    scale: float  # the length of a unit


def beside(x: float, y: float, gap: float, width: float, height: float) -> Iterator[Box]:
    """Yield places for a label that touch a point: right, left, above, below, then the corners."""
    before, middle, after = x - gap - width, x - width / 2, x + gap
    above, level, below = y - gap - height, y - height / 2, y + gap
    higher, lower = y - height, y
    for left, top in (
        *((after, level), (before, level), (middle, above), (middle, below)),
        *((after, higher), (before, higher), (after, lower), (before, lower)),
    ):
        yield Box(left, top, width, height)


def around(
    x: float, y: float, reach: float, width: float, height: float
) -> Iterator[tuple[Box, Floats]]:
    """Yield places at a distance from a point, each with the spot on its edge that faces it."""
    for turn in np.linspace(0, 2 * np.pi, _DIRECTIONS, endpoint=False):
        way = np.array([np.cos(turn), np.sin(turn)])
        spot = (x, y) + reach * way
        across, down = way / np.abs(way).max()
        left, top = spot[0] + (across - 1) * width / 2, spot[1] + (down - 1) * height / 2
        yield Box(left, top, width, height), spot


def draw_labels(
    plot: PlotArea, xy: Floats, names: Sequence[str], order: Sequence[int], gap: float, most: int
) -> list[int]:
    """Label as many of the rows in `order` as there is room for, up to `most`, and return them."""
    written, crowded = [], []
    hopeful = (row for row in order if len(order) <= most or _has_air(plot, xy[row], gap))
    for row in islice(hopeful, _MOST_TRIED):
        if not 0 < len(names[row]) <= _LONGEST:
            continue
        lines = plot.canvas.fonts.wrapped(names[row], _STYLE, _WIDEST)
        if len(lines) > _MOST_LINES:
            continue
        places = beside(xy[row, 0], xy[row, 1], gap, *_size(plot, lines))
        if box := _unmistakable(filter(plot.room.is_free, places), xy, row):
            _write(plot, lines, box, xy[row, 0])
            written.append(row)
            if len(written) == most:
                break
        else:
            crowded.append((row, lines))
    if len(order) <= most:
        written += [row for row, lines in crowded if _lead_out(plot, xy[row], gap, lines)]
    return written


def draw_terms(plot: PlotArea, xy: Floats, terms: Sequence[str]) -> None:
    """Write terms, each with a small mark. One with no room for both is left out."""
    for (x, y), term in zip(xy, terms, strict=True):
        mark = Box(x - _PLUS / 2, y - _PLUS / 2, _PLUS, _PLUS)
        places = beside(x, y, _PLUS - 0.5, plot.canvas.fonts.width(term, TERM) + 1, TERM.line)
        if plot.room.is_free(mark) and (box := plot.room.first_free(places)):
            plot.room.take(mark)
            plot.canvas.mark(np.array([[x, y]]), "plus", _PLUS, TERM.colour)
            _write(plot, [term], box, x, TERM)


def draw_places(plot: PlotArea, places: Sequence[Place], is_tinted: bool) -> None:
    """Write themes' names over their points, as near to their places as those before allow."""
    canvas, frame = plot.canvas, plot.frame
    for place in places:
        first, _, others = printable(f"{place['number']} {place['name']}").partition(", ")
        is_own = is_tinted or not place["number"]  # a set has no number
        bold = Style(7.5, tinted(place["colour"], -0.5) if is_own else _STYLE.colour, "bold")
        width = max(canvas.fonts.width(first, bold), canvas.fonts.width(others, _STYLE)) + 3
        height = bold.line + _STYLE.line * bool(others)
        x, y = plot.centre + np.multiply(place["at"], (plot.scale, -plot.scale))
        left = max(frame.left + 2, min(x - width / 2, frame.right - width - 2))
        boxes = (Box(left, y + (by - 0.5) * height, width, height) for by in _SHIFTS)
        if box := plot.room.first_free(boxes, over_points=True):
            plot.room.take(box)
            canvas.plate(box)
            canvas.write([first], box.middle[0], box.top, bold, "center")
            canvas.write(
                [others] if others else [], box.middle[0], box.top + bold.line, _STYLE, "center"
            )


def _has_air(plot: PlotArea, point: Floats, gap: float) -> bool:
    """Whether a point has room beside it. This rules out most before their labels are measured."""
    return plot.room.first_free(beside(point[0], point[1], gap, 4, _STYLE.line)) is not None


def _unmistakable(boxes: Iterable[Box], xy: Floats, row: int) -> Box | None:
    """The first box that is clearly nearer to its own point than to any other."""
    for box in boxes:
        outside = np.maximum(np.abs(xy - box.middle) - (box.width / 2, box.height / 2), 0)
        distances = np.hypot(*outside.T)
        if np.count_nonzero(distances < distances[row] + 1.5) == 1:
            return box
    return None


def _size(plot: PlotArea, lines: list[str]) -> tuple[float, float]:
    width, height = plot.canvas.fonts.size(lines, _STYLE)
    return width + 1, height


def _lead_out(plot: PlotArea, point: Floats, gap: float, lines: list[str]) -> bool:
    for reach in _REACHES:
        for box, spot in around(point[0], point[1], reach, *_size(plot, lines)):
            if plot.room.is_free(box) and plot.room.take_path(point, spot):
                start = point + (spot - point) * gap / 2 / math.dist(point, spot)
                plot.canvas.line([start[0], spot[0]], [start[1], spot[1]], "#666666", 0.35)
                _write(plot, lines, box, point[0])
                return True
    return False


def _write(
    plot: PlotArea, lines: list[str], box: Box, point_x: float, style: Style = _STYLE
) -> None:
    # A little more to each side, so that two labels in a row do not read as one.
    plot.room.take(Box(box.left - 1, box.top, box.width + 2, box.height))
    plot.canvas.rectangle(box, facecolor="white", linewidth=0, zorder=BLANKS)
    x, align = box.middle[0], "center"
    if box.left >= point_x:
        x, align = box.left + 0.5, "left"
    elif box.right <= point_x:
        x, align = box.right - 0.5, "right"
    plot.canvas.write(lines, x, box.top, style, align, role="term" if style == TERM else "label")
