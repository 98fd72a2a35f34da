"""The answers to questions as figures, each with its verdict and its method."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import BinaryIO

import numpy as np

from splogcore.analysis.attribution import Attribution
from splogcore.analysis.questions.contrasts import Contrast
from splogcore.analysis.questions.trends import Trend
from splogcore.figures import answer_charts as charts
from splogcore.figures.charts import BLUE, GREY, ORANGE
from splogcore.figures.printed.canvas import GROUND, OVERLAY, POINTS, WIDTH, Box, Canvas
from splogcore.figures.printed.fonts import Style, printable
from splogcore.figures.printed.margins import EDGE, NOTE, TITLE, WORD, draw_note
from splogcore.figures.printed.page import print_canvas
from splogcore.values.wording import counted, shortened

Answer = Contrast | Trend | Attribution
_HEADING, _SMALL = Style(10, weight="bold"), Style(6.5)
_ROW, _GAP, _GUIDE = 11.5, 14, "#dddddd"


def print_answer(
    answer: Answer, title: str, sides: Sequence[str], kind: str, stream: BinaryIO
) -> list[str]:
    """`sides` names those of a contrast."""
    draw: Callable[[Canvas, float], float]
    names: Iterable[str]
    if isinstance(answer, Contrast):
        bars, longest = charts.bars_of(answer)
        names = [*sides, *(bar.term for some in bars for bar in some)]
        draw = lambda canvas, top: _contrast(canvas, top, answer, sides, bars, longest)  # noqa: E731
    elif isinstance(answer, Trend):
        names, draw = answer.series, lambda canvas, top: _trend(canvas, top, answer)
    else:
        names, draw = (
            set(answer.tried["label"]),
            lambda canvas, top: _confusion(canvas, top, answer),
        )
    heads = (printable(title), _HEADING), (printable(answer.verdict), WORD)
    notes = [printable(note) for note in (answer.method, *answer.notices)]

    def whole(canvas: Canvas) -> list[str]:
        top: float = EDGE
        for text, style in heads:
            canvas.write(
                lines := canvas.fonts.wrapped(text, style, WIDTH - 2 * EDGE), EDGE, top, style
            )
            top += len(lines) * style.line + 3
        top = draw(canvas, top + 6) + 8
        for note in notes:
            top = draw_note(canvas, note, top)
        canvas.cut_at(top + EDGE)
        return []

    return print_canvas([title, answer.verdict, *notes, *names, "–…"], whole, kind, stream)


def _fitted(canvas: Canvas, text: str, style: Style, width: float) -> list[str]:
    text = shortened(printable(text), 120)
    while len(text) > 2 and canvas.fonts.width(text, style) > width:
        text = shortened(text, len(text) - 1)
    return [text]


def _contrast(
    canvas: Canvas,
    top: float,
    found: Contrast,
    names: Sequence[str],
    sides: list[list[charts.Bar]],
    longest: float,
) -> float:
    half = (WIDTH - 2 * EDGE - _GAP) / 2
    bottom = top + (2 + max(map(len, sides))) * _ROW
    for side, (bars, colour) in enumerate(zip(sides, charts.SIDE_COLOURS, strict=True)):
        left = EDGE + side * (half + _GAP)
        start, per_z = left + 68, (half - 160) / longest
        size = f" ({counted(found.sizes[side], 'document')})"
        canvas.write([_fitted(canvas, names[side], TITLE, half - 85)[0] + size], left, top, TITLE)
        figures = {left + half - 44: ["rate, here : there"], left + half: ["documents"]}
        for n, bar in enumerate(bars, 2):
            canvas.write(
                _fitted(canvas, bar.term, WORD, 64), start - 3, top + n * _ROW, WORD, "right"
            )
            box = Box(start, top + n * _ROW + 1, bar.z * per_z, _ROW - 3.5)
            canvas.rectangle(box, facecolor=colour if bar.is_real else "#c4c8ce", linewidth=0)
        for (x, column), field in zip(figures.items(), ("rates", "documents"), strict=True):
            for n, text in enumerate([*column, *(getattr(bar, field) for bar in bars)], 1):
                canvas.write([text], x, top + n * _ROW + 1, NOTE if n == 1 else _SMALL, "right")
        x = start + found.bar * per_z
        canvas.axes.plot([x, x], [top + 2 * _ROW, bottom], "k--", linewidth=0.6, zorder=OVERLAY)
        canvas.write([f"chance: z = {found.bar:.1f}"], x, bottom + 1, NOTE, "center")
    return bottom + _ROW


def _trend(canvas: Canvas, top: float, trend: Trend) -> float:
    panels = charts.panels_of(trend)
    across = 1 if len(panels) == 1 else 3
    width, height = (WIDTH - 2 * EDGE) / across, 190 if across == 1 else 62
    canvas.write([charts.measure_of(trend)], EDGE, top, NOTE)
    top, step = top + _ROW, height + 2 * _GAP
    for n, panel in enumerate(panels):
        down, along = divmod(n, across)
        box = Box(EDGE + along * width + 24, top + down * step + _GAP, width - 32, height)
        _panel(canvas, box, trend, panel)
    top += math.ceil(len(panels) / across) * step
    sizes, box = trend.periods.sizes, Box(EDGE + 24, top + _ROW, WIDTH - 2 * EDGE - 32, 20)
    canvas.write([f"Documents in each period, up to {sizes.max():,}"], box.left, top, NOTE)
    each = box.width / len(sizes)
    lefts, heights = (
        box.left + (np.arange(len(sizes)) + 0.5) * each,
        sizes / sizes.max() * box.height,
    )
    canvas.axes.bar(lefts, -heights, 0.8 * each, box.bottom, color="#c4c8ce", linewidth=0)
    if across == 1:
        return box.bottom
    for n, text in charts.period_ticks(trend, 12).items():
        canvas.write([text], lefts[n], box.bottom + 2, NOTE, "center")
    return box.bottom + _ROW


def _panel(canvas: Canvas, box: Box, trend: Trend, panel: charts.Panel) -> None:
    count = len(trend.periods.names)
    xs, left = box.left + (np.arange(count) + 0.5) * box.width / count, box.left
    for value, text in panel.ticks.items():
        y = box.bottom - value / panel.top * box.height
        canvas.line([box.left, box.right], [y, y], _GUIDE, 0.4)
        canvas.write([text], box.left - 3, y - 4, NOTE, "right")
    for n, text in charts.period_ticks(trend, int(box.width / 36)).items():
        canvas.write([text], xs[n], box.bottom + 3, NOTE, "center")
    for line in panel.lines:
        colour, room = charts.colour_of(trend, line), box.width / len(panel.lines) - 16
        name = _fitted(canvas, line.name, TITLE, room)
        canvas.mark(np.array([[left + 2, box.top - 7.5]]), "circle", 5, colour)
        canvas.write(name, left + 7, box.top - 12, TITLE)
        left += canvas.fonts.width(name[0], TITLE) + 16
        value, low, high = box.bottom - np.minimum(line.values / panel.top, 1) * box.height
        for run in line.runs(1):
            ends = xs[run] if len(run) > 1 else xs[run] + np.array([-2, 2])
            canvas.axes.fill_between(
                ends, low[run], high[run], color=colour, alpha=0.18, linewidth=0, zorder=GROUND
            )
        canvas.axes.plot(xs, value, ".-", color=colour, linewidth=1, markersize=3.5, zorder=POINTS)


def _confusion(canvas: Canvas, top: float, found: Attribution) -> float:
    names, cells, shares = charts.largest_groups(confusion := found.confusion)
    labels = [_fitted(canvas, name, WORD, 105) for name in names]
    margin = max(canvas.fonts.width(label[0], WORD) for label in labels) + 6
    size = min((WIDTH - 2 * EDGE - 1.6 * margin) / len(names), 40)
    some = f" The {len(names)} largest groups are shown." * (len(names) < len(confusion))
    canvas.write([f"A row for each group, and a column for where it went.{some}"], EDGE, top, NOTE)
    left, top, tall = EDGE + margin, top + _ROW + 0.75 * margin, min(size, 22)
    for n, label in enumerate(labels):
        canvas.write(label, left - 4, top + (n + 0.5) * tall - 5, WORD, "right")
        canvas.write(label, left + (n + 0.5) * size - 5, top - 8, WORD, turn=math.pi / 4)
    for (row, column), count in np.ndenumerate(cells):
        box = Box(left + column * size, top + row * tall, size - 1, tall - 1)
        colour = GREY if not count else BLUE if row == column else ORANGE
        canvas.rectangle(box, facecolor=colour, alpha=0.08 + 0.6 * shares[row, column], linewidth=0)
        if count:
            canvas.write([f"{count:,}"], box.middle[0], box.middle[1] - 4, _SMALL, "center")
    return top + len(names) * tall
