"""The wheel's wedges, band and names. They follow scripts/wheel.js and wheel_names.js."""

import math
from dataclasses import dataclass
from itertools import combinations
from textwrap import wrap

import numpy as np
from matplotlib.patches import Polygon, Rectangle, Wedge

from splogcore.figures.colours import tinted
from splogcore.figures.printed.canvas import GROUND, GUIDES, Canvas, Style, printable
from splogcore.figures.printed.labels import PlotArea
from splogcore.figures.wheel_scene import Segment
from splogcore.values.arrays import Floats
from splogcore.values.messages import shortened

EDGE_RADIUS = 170  # where the scale ends
PIN, BAND, _BAND_WIDTH, _GAP = 1.025, 1.05, 11, 4
_INNER = EDGE_RADIUS * BAND
_CLEAR = _INNER + _BAND_WIDTH + _GAP
_WORD, _SIZE = Style(7.5), Style(7.5, "#666666")
_WRAP, _MOST_LINES = 12, 4  # characters, and lines of a name
_WIDEST, _NUDGE, _MOST_ASTRAY = 58, 0.004, 0.1


@dataclass
class Name:
    wedge: Segment
    lines: list[tuple[str, Style]]
    size: Floats  # (2,)
    angle: float
    is_spoke: bool  # it runs outwards, instead of lying level

    @property
    def middle(self) -> Floats:
        """Its middle, with y downwards: as near to the centre as it can be and clear the band."""
        way = np.array([math.cos(self.angle), -math.sin(self.angle)])
        far = _CLEAR + self.size[0] / 2
        for _ in range(0 if self.is_spoke else 4):
            far += _CLEAR - np.hypot(*np.maximum(np.abs(far * way) - self.size / 2, 0))
        return np.asarray(far * way)

    def meets(self, other: "Name") -> bool:
        room = (self.size + other.size) / 2
        if self.is_spoke:
            return bool(math.acos(math.cos(self.angle - other.angle)) * _CLEAR < room[1])
        return bool((np.abs(self.middle - other.middle) < np.add(room, (5, 3))).all())


def pinned(xy: Floats, edge: float) -> tuple[Floats, int]:
    """Move whatever lies beyond `edge` to just outside it, and count those points."""
    radii = np.hypot(*xy.T)
    is_beyond = radii > edge * (1 + 1e-6)
    factors = np.where(is_beyond, edge * PIN / np.maximum(radii, edge), 1)
    return xy * factors[:, None], int(is_beyond.sum())


def names_round(canvas: Canvas, wedges: list[Segment]) -> list[Name]:
    """Place the wedges' names: level if all fit, else as spokes, less the narrower in a clash."""
    names = _spread([_name(canvas, wedge, is_spoke=False) for wedge in wedges])
    are_home = all(
        n.wedge.start - _MOST_ASTRAY < n.angle < n.wedge.end + _MOST_ASTRAY for n in names
    )
    if are_home and not any(one.meets(other) for one, other in combinations(names, 2)):
        return names
    names = _spread([_name(canvas, wedge, is_spoke=True) for wedge in wedges])
    kept: list[Name] = []
    for name in sorted(names, key=lambda name: name.wedge.start - name.wedge.end):
        if not any(map(name.meets, kept)):
            kept.append(name)
    return kept


def half_height(names: list[Name]) -> float:
    """Measure half the height of the wheel with these names round it."""
    reaches = (abs(n.middle[1]) + (max(n.size) if n.is_spoke else n.size[1]) / 2 for n in names)
    return float(max([_CLEAR, *reaches]))


def _name(canvas: Canvas, wedge: Segment, is_spoke: bool) -> Name:
    fitting = int((wedge.end - wedge.start) * _CLEAR / _WORD.line) if is_spoke else 99
    first = Style(_WORD.size, tinted(wedge.colour, -0.35), "bold")
    lines = []
    parts = [line for part in wedge.words for line in wrap(part, _WRAP, break_long_words=False)]
    for number, word in enumerate(map(printable, parts[: min(max(fitting - 1, 1), _MOST_LINES)])):
        style = _WORD if number else first
        while canvas.fonts.width(word, style) > _WIDEST:
            word = shortened(word, len(word) - 1)
        lines.append((word, style))
    if fitting > len(lines):
        lines.append((wedge.size, _SIZE))
    width = max((canvas.fonts.width(*line) for line in lines), default=0)
    size = np.array([width, len(lines) * _WORD.line])
    return Name(wedge, lines, size, (wedge.start + wedge.end) / 2, is_spoke)


def _spread(names: list[Name]) -> list[Name]:
    for _ in range(100 if len(names) > 1 else 0):
        pairs = zip(names, [*names[1:], names[0]], strict=True)
        if not (crowded := [(one, other) for one, other in pairs if one.meets(other)]):
            break
        for one, other in crowded:
            one.angle += _NUDGE
            other.angle -= _NUDGE
    return names


def draw_wedges(
    plot: PlotArea, wedges: list[Segment], edge: float, has_pins: bool, outline: Rectangle
) -> None:
    canvas, (x, y), inner = plot.canvas, plot.centre, edge * plot.scale * BAND
    for wedge in wedges:
        # The page's y runs downwards, so its angles run the other way.
        arc, colour = (-math.degrees(wedge.end), -math.degrees(wedge.start)), wedge.colour
        ground = Wedge((x, y), inner / BAND if has_pins else inner, *arc, fc=tinted(colour, 0.94))
        band = Wedge((x, y), inner + _BAND_WIDTH, *arc, width=_BAND_WIDTH, fc=colour, ec="white")
        end = x + inner * math.cos(wedge.end), y - inner * math.sin(wedge.end)
        boundary = Polygon([(x, y), end], closed=False, fill=False, ec="#d8d8d8")
        for shape, layer, width in (
            (ground, GROUND, 0),
            (band, GUIDES, 1),
            (boundary, GUIDES, 0.4),
        ):
            canvas.axes.add_patch(shape).set(zorder=layer, linewidth=width, clip_path=outline)
        middle, far = (wedge.start + wedge.end) / 2, inner + _BAND_WIDTH / 2
        across, down = x + far * math.cos(middle), y - far * math.sin(middle)
        is_wide = (wedge.end - wedge.start) * inner > 4 * len(wedge.mark) + 1
        if is_wide and plot.frame.holds(across, down):
            style = Style(6.5, wedge.ink, "bold")
            canvas.write([wedge.mark], across, down - 0.58 * style.size, style, "center")


def draw_names_round(plot: PlotArea, names: list[Name]) -> None:
    canvas = plot.canvas
    for name in names:
        cos = math.cos(name.angle)
        side = int(np.sign(cos)) if name.is_spoke or abs(cos) > 0.45 else 0
        turn = name.angle - math.pi * (cos < 0) if name.is_spoke else 0
        along, down = np.array(
            [[math.cos(turn), -math.sin(turn)], [math.sin(turn), math.cos(turn)]]
        )
        corner = plot.centre + name.middle - (side * along * name.size[0] + down * name.size[1]) / 2
        for number, (line, style) in enumerate(name.lines):
            left, top = corner + down * number * style.line
            canvas.write([line], left, top, style, ("right", "center", "left")[side + 1], turn)
