"""Keep track of what is drawn where, so that words cover neither points nor each other."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from splogcore.figures.printed.canvas import Box, Canvas
from splogcore.values.arrays import Floats, Indices

_CELL = 0.5
_DIRECTIONS = 16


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
    """Places for a label that touch a point: right, left, above, below, then the corners."""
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
    """Places at a distance from a point, each with the spot on its edge that faces the point."""
    for turn in np.linspace(0, 2 * np.pi, _DIRECTIONS, endpoint=False):
        way = np.array([np.cos(turn), np.sin(turn)])
        spot = (x, y) + reach * way
        across, down = way / np.abs(way).max()
        left, top = spot[0] + (across - 1) * width / 2, spot[1] + (down - 1) * height / 2
        yield Box(left, top, width, height), spot
