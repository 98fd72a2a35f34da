"""Lay a map out on the page, and write it as SVG, PDF or PNG."""

import logging
import math
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import chain, product
from typing import Any, BinaryIO

import matplotlib.style
import numpy as np
from matplotlib.patches import Polygon, Rectangle
from matplotlib.ticker import MaxNLocator

from splogcore.figures.map_scene import MOST_IN_SVG, chance_label
from splogcore.figures.printed import margins
from splogcore.figures.printed.canvas import (
    GROUND,
    GUIDES,
    OVERLAY,
    SANS_SERIF,
    WIDTH,
    Box,
    Canvas,
    Fonts,
)
from splogcore.figures.printed.content import Content
from splogcore.figures.printed.guides import draw_chance, draw_path, draw_rings, draw_wheel_rings
from splogcore.figures.printed.labels import (
    Occupancy,
    PlotArea,
    draw_labels,
    draw_places,
    draw_terms,
)
from splogcore.figures.printed.margins import EDGE, HEADING, NOTE, Side
from splogcore.figures.printed.wheel import (
    EDGE_RADIUS,
    draw_names_round,
    draw_wedges,
    half_height,
    names_round,
)
from splogcore.figures.wheel_scene import Wheel
from splogcore.values.arrays import Floats
from splogcore.values.messages import counted, listed

_PADDING = 24  # between the points and the frame
_MANY_FAINT = 1_000
_FLATTEST, _TALLEST = 0.55, 1.0  # the frame's height over its width
_DOTS_PER_INCH, _LIGHT_DOTS_PER_INCH = 600, 220
_ALL_NAMED = 30
_CONTOUR_INKS = ("#ffffffb0", 1.3), ("#1a1a1ac0", 0.45)  # a halo, then the line
_BOXES = "A box stands for a character that no installed font has."
_SETTINGS = {
    "font.sans-serif": SANS_SERIF,
    "svg.fonttype": "none",  # text stays text
    "svg.hashsalt": "splog",  # the same map gives the same file
    "text.hinting": "no_hinting",  # so that text is as wide as it was measured
}
_UNDATED: dict[str, Any] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
_FONTS_LOG = logging.getLogger("matplotlib.font_manager")
# Matplotlib's settings belong to the whole process, and the server has a thread a visitor.
_drawing = threading.Lock()


def print_map(content: Content, kind: str, stream: BinaryIO, is_light: bool = False) -> list[str]:
    """Print the map as "svg", "pdf" or "png". Returns notices about what could not be shown.

    A light figure has its words as text, but many points as one bitmap.
    """

    def draw(canvas: Canvas) -> list[str]:
        labelled = len(_draw(canvas, content, kind == "svg"))
        if is_light and len(content.xy) + len(content.faint) > MOST_IN_SVG:
            for points in canvas.axes.lines:
                points.set_rasterized(bool(points.get_gid()))
        if labelled == len(content.to_label):
            return []
        everyone = counted(len(content.xy), content.noun)
        return [f"Labels are shown for {labelled:,} of the {everyone}, as room allows."]

    return print_canvas(
        content.texts(), draw, kind, stream, _LIGHT_DOTS_PER_INCH if is_light else _DOTS_PER_INCH
    )


def with_only_shown_names(content: Content) -> Content:
    """Drop the names that have no room, so that a pin holds no more than it shows."""
    with _own_style():
        rows = set(_draw(Canvas(Fonts.covering(content.texts())), content, is_svg=True))
    names = [name if row in rows else "" for row, name in enumerate(content.names)]
    return replace(content, names=names, to_label=[row for row in content.to_label if row in rows])


@contextmanager
def _own_style() -> Iterator[None]:
    own_style = matplotlib.style.context(["default", _SETTINGS])
    with _drawing, own_style, warnings.catch_warnings(), ExitStack() as afterwards:
        # A notice puts Matplotlib's complaints about fonts better.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        afterwards.callback(_FONTS_LOG.setLevel, _FONTS_LOG.level)
        _FONTS_LOG.setLevel(logging.ERROR)
        yield


def print_canvas(
    texts: Iterable[str],
    draw: Callable[[Canvas], list[str]],
    kind: str,
    stream: BinaryIO,
    dots: int = _DOTS_PER_INCH,
) -> list[str]:
    """Print what `draw` draws, in fonts that cover `texts`. Returns its notices and the fonts'."""
    with _own_style():
        canvas = Canvas(Fonts.covering(texts))
        notices = draw(canvas)
        # Journals ask for TrueType, but Matplotlib can embed only a .ttf font that way.
        matplotlib.rcParams["pdf.fonttype"] = 42 if canvas.fonts.all_truetype else 3
        canvas.figure.savefig(stream, format=kind, dpi=dots, metadata=_UNDATED[kind])
    if lacking := canvas.unshown():
        fate = "need one wherever the SVG is opened" if kind == "svg" else "show as boxes"
        notices.append(
            f"No installed font has all the characters of {listed(lacking, quoted=True)}, so they "
            f"{fate}. Install a font for that script, such as Noto Sans, or save the map as HTML."
        )
    return notices


def _draw(canvas: Canvas, content: Content, is_svg: bool) -> list[int]:
    """Draw the whole page, and return the rows that got a label."""
    top = margins.draw_note(canvas, content.title, EDGE, HEADING)
    if content.wheel:
        plot = _draw_wheel(canvas, content, content.wheel, top)
    else:
        plot = (_draw_plane if content.ends else _draw_layout)(canvas, content, top)
    labelled, bottom = _draw_names(plot, content), plot.frame.bottom
    if content.ends:
        span = Box(EDGE, 0, 2 * (plot.frame.middle[0] - EDGE), 0)
        bottom = margins.draw_end(canvas, content.ends["bottom"], span, bottom + 4)
    bottom = margins.draw_legend(canvas, content.legend, bottom + 7)
    # On the page too, since a download has nowhere else to say it.
    if canvas.unshown() and not is_svg:
        bottom = margins.draw_note(canvas, _BOXES, bottom)
    canvas.cut_at(bottom + EDGE)
    return labelled


def _draw_plane(canvas: Canvas, content: Content, top: float) -> PlotArea:
    left, right = Side(canvas, content.ends["left"]), Side(canvas, content.ends["right"])
    span = Box(EDGE + left.width, 0, WIDTH - 2 * EDGE - left.width - right.width, 0)
    span = span._replace(top=margins.draw_end(canvas, content.ends["top"], span, top) + 3)
    frame, (x, y), scale = _framing(content, span, max(left.height, right.height))
    if frame.holds(frame.left, y):
        canvas.line([frame.left, frame.right], [y, y], "#e0e0e0", 0.5)
    if frame.holds(x, frame.top):
        canvas.line([x, x], [frame.top, frame.bottom], "#e0e0e0", 0.5)
    plot, outline = _draw_points(canvas, content, frame, (x, y), scale)
    if frame.holds(x, y):
        across, down = [x - 3.5, x + 3.5, math.nan, x, x], [y, y, math.nan, y - 3.5, y + 3.5]
        canvas.line(across, down, "#555", 0.8)
        plot.room.take(Box(x - 3.5, y - 3.5, 7, 7))
    if content.has_rings:
        draw_rings(plot, outline, content.chance.ring if content.chance else 0)
    else:
        _draw_ticks(plot)
    left.draw(frame, on_left=True)
    right.draw(frame, on_left=False)
    return plot


def _draw_layout(canvas: Canvas, content: Content, top: float) -> PlotArea:
    return _draw_points(canvas, content, *_framing(content, Box(EDGE, top, WIDTH - 2 * EDGE, 0)))[0]


def _draw_wheel(canvas: Canvas, content: Content, wheel: Wheel, top: float) -> PlotArea:
    if content.zoom:
        framing = _framing(content, Box(EDGE, top, WIDTH - 2 * EDGE, 0))
        plot, outline = _draw_points(canvas, content, *framing)
    else:
        names = names_round(canvas, wheel.wedges)
        frame = Box(0, top, WIDTH, 2 * half_height(names))
        plot, outline = _draw_points(
            canvas, content, frame, frame.middle, EDGE_RADIUS / content.edge
        )
        outline.set_visible(False)
        plot.room.keep_within(plot.centre, EDGE_RADIUS + 6)
        draw_names_round(plot, names)
    draw_wedges(plot, wheel.wedges, content.edge, content.has_pins, outline)
    draw_wheel_rings(plot, content.edge, content.chance.ring if content.chance else 0, outline)
    return plot


def _framing(
    content: Content, span: Box, least_height: float = 0
) -> tuple[Box, tuple[float, float], float]:
    """The frame, where the centre falls, and the points to a unit: the same on both axes."""
    if not (zoom := content.zoom):
        return _framed(content.framed, span, least_height)
    scale = span.width / max(zoom.size[0], zoom.size[1] / _TALLEST)
    width, height = (size * scale for size in zoom.size)
    frame = Box(span.middle[0] - width / 2, span.top, width, height)
    return frame, (frame.left - zoom.left * scale, frame.top + zoom.high * scale), scale


def _framed(xy: Floats, span: Box, least_height: float) -> tuple[Box, tuple[float, float], float]:
    # Always with the centre in view: a radius cannot be read without it.
    low, high = xy.min(axis=0, initial=0), xy.max(axis=0, initial=0)
    if not xy.any():
        low, high = -np.ones(2), np.ones(2)
    room = np.array([span.width, span.width * _TALLEST]) - 2 * _PADDING
    scale = 1 / float(np.max((high - low) / room))
    height = max((high - low)[1] * scale + 2 * _PADDING, span.width * _FLATTEST, least_height)
    frame = span._replace(height=height)
    x, y = (low + high) / 2 * scale
    return frame, (frame.middle[0] - x, frame.middle[1] + y), scale


def _draw_points(
    canvas: Canvas, content: Content, frame: Box, centre: tuple[float, float], scale: float
) -> tuple[PlotArea, Rectangle]:
    """Draw the points and what lies over them. The rectangle returned is the frame's outline."""
    outline = canvas.rectangle(frame, fill=False, color="#888888", linewidth=0.5, zorder=GUIDES)
    xy, size = centre + content.xy * (scale, -scale), _point_size(content)
    if len(content.faint):
        faint = centre + content.faint * (scale, -scale)
        width = min(size, 1.4 if len(content.faint) > _MANY_FAINT else 3)
        canvas.mark(faint, "circle", width, "#d3d6db", zorder=GROUND, gid="faint")
    for n, (mark, members) in enumerate(content.layers):
        opacity = 0.7 if len(xy) > MOST_IN_SVG else 0.92
        width = max(size, 4) if mark.shape == "cross" else size
        canvas.mark(
            xy[members],
            mark.shape,
            width,
            mark.colour,
            mark.hollow,
            alpha=opacity,
            gid=f"points-{n}",
        )
    for line, (ink, width) in product(chain.from_iterable(content.contours), _CONTOUR_INKS):
        contour = Polygon(centre + line * (scale, -scale), fill=False, ec=ink, lw=width)
        canvas.axes.add_patch(contour).set(zorder=OVERLAY, clip_path=outline)
    plot = PlotArea(canvas, Occupancy(frame, xy, 0.6 * size), frame, centre, scale)
    if content.stations:
        draw_path(plot, content.stations, content.period, outline)
    draw_places(plot, content.places, is_tinted=content.is_by_theme)
    if content.chance:
        draw_chance(plot, content.chance.ring, chance_label(content.chance), outline)
    return plot, outline


def _point_size(content: Content) -> float:
    return float(np.clip(8.6 - 1.75 * math.log10(max(len(content.xy), 1)), 1.2, 5.5))


def _draw_names(plot: PlotArea, content: Content) -> list[int]:
    xy, terms = (
        plot.centre + at * (plot.scale, -plot.scale) for at in (content.xy, content.terms_xy)
    )
    if content.chance and len(xy) > _ALL_NAMED:  # among few, a name across it is better than none
        plot.room.mark_circle(plot.centre, math.sqrt(content.chance.ring) * plot.scale)
    draw_terms(plot, terms, content.terms)
    gap = 0.6 * _point_size(content) + 1.6
    return draw_labels(plot, xy, content.names, content.to_label, gap, content.most_labels)


def _draw_ticks(plot: PlotArea) -> None:
    """Draw ticks inside the frame, since the axes' words stand outside it."""
    canvas, room, frame, (x, y), scale = plot
    ticks, reach = MaxNLocator(10, steps=[1, 2, 5, 10]), max(frame.width, frame.height) / scale
    step = float(np.diff(ticks.tick_values(0, reach))[0])
    middles = np.round(np.subtract(frame.middle, (x, y)) / (scale * step)) * (1, -1)
    for value in step * np.unique(middles[:, None] + np.arange(-10, 11)) + 0.0:
        text = f"{value:g}".replace("-", "−")
        width, across, down = canvas.fonts.width(text, NOTE), x + value * scale, y - value * scale
        below = Box(across - width / 2, frame.bottom - 3 - NOTE.line, width, NOTE.line)
        aside = Box(frame.left + 4, down - NOTE.line / 2, width, NOTE.line)
        for box, xs, ys in (
            (below, [across] * 2, [frame.bottom, frame.bottom - 2.5]),
            (aside, [frame.left, frame.left + 2.5], [down] * 2),
        ):
            if room.is_free(box):
                room.take(box)
                canvas.line(xs, ys, "#888888", 0.5)
                canvas.write([text], box.left, box.top, NOTE)
