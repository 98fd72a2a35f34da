"""The path through a column's periods. It follows scripts/marks.js and labels.js."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from matplotlib.patches import Polygon, Rectangle

from splogcore.figures.paths import Station
from splogcore.figures.printed.canvas import OVERLAY, Box
from splogcore.figures.printed.fonts import Style
from splogcore.figures.printed.occupancy import PlotArea, beside
from splogcore.values.wording import shortened

_STYLE = Style(6.5, weight="bold")
_ARROW = np.array([[3, 0], [-2.4, 2.4], [-2.4, -2.4]])
_LEAST_WITH_ARROW = 14


def draw_path(plot: PlotArea, stations: Sequence[Station], period: str, outline: Rectangle) -> None:
    canvas, ink = plot.canvas, _STYLE.colour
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
        size_of_text = canvas.fonts.width(text, _STYLE) + 2, _STYLE.line
        boxes = list(beside(spots[n, 0], spots[n, 1], 5, *size_of_text))
        if box := plot.room.first_free(boxes) or plot.room.first_free(boxes, over_points=True):
            plot.room.take(box)
            canvas.plate(box)
            canvas.write([text], box.middle[0], box.top, _STYLE, "center")
