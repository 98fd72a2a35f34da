"""The rings and the path on a printed map. They follow scripts/rings.js and marks.js."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from matplotlib.patches import Circle, Polygon, Rectangle

from splogcore.figures.paths import Station
from splogcore.figures.printed.canvas import BLANKS, GUIDES, OVERLAY, Box, Style
from splogcore.figures.printed.labels import PlotArea, beside
from splogcore.values.messages import shortened

_STYLE = Style(6.5, "#555555", slant="italic")
_CHANCE = Style(6.5, weight="bold")
_LEAST_GAP, _MOST_RINGS, _MOST_STEPS = 40, 4, 300
_STATION_STYLE = Style(6.5, weight="bold")
_ARROW = np.array([[3, 0], [-2.4, 2.4], [-2.4, -2.4]])
_LEAST_WITH_ARROW = 14


class Ring(NamedTuple):
    share: float
    decimals: int  # of its percentage

    @property
    def sides(self) -> list[str]:
        shown = round(100 * self.share, self.decimals)
        return [f"{shown:.{self.decimals}f}% shown,", f"{100 - shown:.{self.decimals}f}% lost"]


def draw_rings(plot: PlotArea, outline: Rectangle, chance: float) -> None:
    (x, y), scale = plot.centre, plot.scale
    for ring in reversed(_in_frame(plot)):
        radius, is_rim = math.sqrt(ring.share) * scale, ring.share == 1
        # A ring with no room for its label would be a scale with no numbers.
        is_clear = is_rim or _is_clear(plot, radius, chance)
        if (is_clear and _label(plot, ring, radius)) or is_rim:
            colour, width = ("#555555", 0.9) if is_rim else ("#bdbdbd", 0.5)
            circle = Circle((x, y), radius, fill=False, color=colour, lw=width, zorder=GUIDES)
            plot.canvas.axes.add_patch(circle).set_clip_path(outline)
    width = plot.canvas.fonts.width("all lost", _STYLE) + 2
    if box := plot.room.first_free(list(beside(x, y, 5, width, _STYLE.line))[4:]):
        _write(plot, ["all lost"], box)


def draw_wheel_rings(plot: PlotArea, edge: float, chance: float, outline: Rectangle) -> None:
    """Draw a wheel's rings. It has no open ground, so their labels are short, and in a row."""
    for ring in reversed(_in_frame(plot, edge)):
        radius = math.sqrt(ring.share) * plot.scale
        is_clear = _is_clear(plot, radius, chance)
        if is_clear and _label_over_points(plot, ring.sides[0].rstrip(","), radius, _STYLE):
            circle = Circle(plot.centre, radius, fill=False, color="#bdbdbd", lw=0.5, zorder=GUIDES)
            plot.canvas.axes.add_patch(circle).set_clip_path(outline)


def draw_chance(plot: PlotArea, share: float, label: str, outline: Rectangle) -> None:
    radius = math.sqrt(share) * plot.scale
    for colour, width, dashes in (("#ffffffb0", 2, "-"), ("#1a1a1a", 0.8, (0, (4, 3)))):
        circle = Circle(plot.centre, radius, fill=False, color=colour, lw=width, ls=dashes)
        plot.canvas.axes.add_patch(circle).set(zorder=OVERLAY, clip_path=outline)
    _label_over_points(plot, label, radius + _CHANCE.line / 2 + 1.5, _CHANCE)


def _is_clear(plot: PlotArea, radius: float, chance: float) -> bool:
    """A ring that all but touches the chance ring would be taken for it."""
    return not chance or abs(radius - math.sqrt(chance) * plot.scale) > _LEAST_GAP / 4


def _label_over_points(plot: PlotArea, text: str, radius: float, style: Style) -> bool:
    boxes = _along(plot, radius, plot.canvas.fonts.width(text, style) + 3, style.line)
    if box := plot.room.first_free(boxes, over_points=True):
        plot.room.take(box)
        plot.canvas.plate(box)
        plot.canvas.write([text], box.middle[0], box.top, style, "center")
    return box is not None


def _in_frame(plot: PlotArea, most: float = math.inf) -> list[Ring]:
    (x, y), frame = plot.centre, plot.frame
    sides = np.array([[x - frame.left, frame.right - x], [y - frame.top, frame.bottom - y]])
    nearest = np.minimum(sides.min(axis=1), 0) / plot.scale
    farthest = sides.max(axis=1) / plot.scale
    edge, corner = min(max(farthest), most), min(math.hypot(*farthest), most)
    return _chosen(edge, corner, plot.scale, near) if (near := math.hypot(*nearest)) < 1 else []


def _chosen(edge: float, corner: float, scale: float, near: float = 0) -> list[Ring]:
    # A ring that only clips a corner is hard to follow.
    span = min((corner + max(edge, near)) / 2, 1) - near
    gaps = max(2, min(_MOST_RINGS + 1, int(span * scale / _LEAST_GAP)))
    bands = ([near + (n + by) * span / gaps for by in (-0.3, 0.3)] for n in range(1, gaps))
    rings = [ring for low, high in bands if (ring := _roundest_between(low, high))]
    return rings + ([Ring(1, 0)] if corner >= 1 else [])


def _roundest_between(inner: float, outer: float) -> Ring | None:
    middle = ((inner + outer) / 2) ** 2
    for decimals in range(-1, 7):
        for multiple in (5, 2.5, 1) if decimals < 0 else (5, 1):
            step = multiple / 10 ** (decimals + 2)
            share = round(middle / step) * step
            if inner**2 <= share <= outer**2 and 0 < share < 1 - 1e-9:
                return Ring(share, max(decimals, 0))
    return None


def _label(plot: PlotArea, ring: Ring, radius: float) -> bool:
    for lines in ([" ".join(ring.sides)], ring.sides):
        width, height = plot.canvas.fonts.size(lines, _STYLE)
        if box := plot.room.first_free(_along(plot, radius, width + 3, height)):
            _write(plot, lines, box)
            return True
    return False


def _along(plot: PlotArea, radius: float, width: float, height: float) -> Iterator[Box]:
    """Yield places along a ring, starting where level text follows the curve best."""
    across, down = np.subtract(plot.frame.middle, plot.centre)
    starts = (0, np.pi) if plot.frame.holds(*plot.centre) else (math.atan2(across, -down),)
    step = min(0.06, 6 / radius)
    for turn in np.arange(0, min(np.pi / 2, _MOST_STEPS * step), step):
        for angle in (start + way * turn for start in starts for way in (1, -1)):
            x, y = np.add(plot.centre, (radius * math.sin(angle), -radius * math.cos(angle)))
            yield Box(x - width / 2, y - height / 2, width, height)


def _write(plot: PlotArea, lines: list[str], box: Box) -> None:
    plot.room.take(box)
    plot.canvas.rectangle(box, facecolor="white", linewidth=0, zorder=BLANKS)
    plot.canvas.write(lines, box.middle[0], box.top, _STYLE, "center")


def draw_path(plot: PlotArea, stations: Sequence[Station], period: str, outline: Rectangle) -> None:
    canvas, ink = plot.canvas, _STATION_STYLE.colour
    spots = plot.centre + np.array([one.at for one in stations]) * (plot.scale, -plot.scale)
    over = {"zorder": OVERLAY, "clip_path": outline}
    for colour, width in (("#ffffffb0", 2.6), (ink, 1)):
        canvas.axes.add_patch(Polygon(spots, closed=False, fill=False, ec=colour, lw=width)).set(
            **over
        )
    for start, end in pairwise(spots):
        if (length := np.hypot(*(end - start))) >= _LEAST_WITH_ARROW:
            x, y = (end - start) / length
            arrow = Polygon((start + end) / 2 + _ARROW @ [[x, y], [-y, x]], fc=ink, lw=0)
            canvas.axes.add_patch(arrow).set(**over)
    # The present one first, then the two ends, which say which way the path runs.
    order = sorted(
        range(len(spots)), key=lambda n: (stations[n].label != period, 0 < n < len(spots) - 1)
    )
    seen = [n for n in order if plot.frame.holds(*spots[n])]
    for n in seen:
        size = 8 if stations[n].label == period else 4
        for colour, hollow in (("white", False), (ink, True)):
            canvas.mark(spots[[n]], "circle", size, colour, hollow, **over)
        plot.room.take(Box(spots[n, 0] - 2, spots[n, 1] - 2, 4, 4))
    for n in seen:
        text = shortened(stations[n].label)
        size_of_text = canvas.fonts.width(text, _STATION_STYLE) + 2, _STATION_STYLE.line
        boxes = list(beside(spots[n, 0], spots[n, 1], 5, *size_of_text))
        if box := plot.room.first_free(boxes) or plot.room.first_free(boxes, over_points=True):
            plot.room.take(box)
            canvas.plate(box)
            canvas.write([text], box.middle[0], box.top, _STATION_STYLE, "center")
