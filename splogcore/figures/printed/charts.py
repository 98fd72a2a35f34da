"""Small charts on the printed page."""

import math
from typing import Any, BinaryIO

import matplotlib
import numpy as np
from matplotlib.colors import to_rgba_array
from matplotlib.ticker import PercentFormatter

from splogcore.figures import charts
from splogcore.figures.charts import INKS, ChartPage, Layer, Plot, ShadedTable
from splogcore.figures.printed.canvas import Canvas, printable
from splogcore.figures.printed.margins import EDGE, HEADING, WORD, draw_note
from splogcore.figures.printed.page import print_canvas

_ACROSS, _TALL, _SHORT, _ROW = 3, 230, 95, 13  # plots; then points
_LONGEST_NAME, _LONGEST_TITLE = 24, 44
_STYLE: Any = {
    "font.size": 7.5,
    "axes.titlesize": 8,
    "axes.titleweight": "bold",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "text.parse_math": False,  # or a pair of $ would start a formula
    "axes.formatter.use_mathtext": False,
}


def print_charts(page: ChartPage, kind: str, stream: BinaryIO) -> list[str]:
    """Write them as "svg", "pdf" or "png". Returns notices about what could not be shown."""
    words = [page.heading, page.verdict, *page.notes, *map(_words_of, page.charts), "–…−"]

    def draw(canvas: Canvas) -> list[str]:
        matplotlib.rcParams.update(_STYLE | {"font.family": list(canvas.fonts.families)})
        top = draw_note(canvas, printable(page.heading), EDGE, HEADING)
        top = draw_note(canvas, printable(page.verdict), top, WORD)
        narrow = [chart for chart in page.charts if chart.width == 1]
        across = min(len(narrow), _ACROSS)
        heights = [_height(narrow[0], across)] * math.ceil(len(narrow) / across)
        heights += [_SHORT / 2] * (len(page.charts) - len(narrow))
        bottom = foot = top + sum(heights) + 6
        for note in page.notes:
            bottom = draw_note(canvas, printable(note), bottom)
        canvas.cut_at(bottom := bottom + EDGE)
        canvas.axes.set_in_layout(False)
        canvas.figure.set_layout_engine(
            "constrained", rect=(0, 1 - foot / bottom, 1, (foot - top) / bottom)
        )
        grid = canvas.figure.add_gridspec(len(heights), across, height_ratios=heights)
        for n, chart in enumerate(page.charts):
            axes = canvas.figure.add_subplot(grid[n] if chart.width == 1 else grid[-1, :])
            axes.set_title(canvas.noted(chart.title, _LONGEST_TITLE * _ACROSS // across))
            if isinstance(chart, Plot):
                _draw_plot(canvas, axes, chart)
            else:
                _draw_table(canvas, axes, chart)
        return []

    return print_canvas(words, draw, kind, stream)


def _words_of(chart: Plot | ShadedTable) -> str:
    if isinstance(chart, ShadedTable):
        return " ".join([chart.title, *chart.rows, *chart.columns])
    ticks = [text for axis in (chart.x, chart.y) for _, text in axis.ticks or ()]
    return " ".join([chart.title, *ticks, *(layer.name for layer in chart.layers)])


def _height(chart: Plot | ShadedTable, across: int) -> float:
    if isinstance(chart, ShadedTable):
        return 100 + _ROW * 1.5 * len(chart.rows)
    return _SHORT if across == _ACROSS else max(_TALL, _ROW * len(chart.y.ticks or ()))


def _draw_plot(canvas: Canvas, axes: Any, plot: Plot) -> None:
    for layer in plot.layers:
        _draw_layer(axes, layer, canvas.noted(layer.name, _LONGEST_TITLE))
    for letter, axis, drawn in (("x", plot.x, axes.xaxis), ("y", plot.y, axes.yaxis)):
        drawn.set_label_text(axis.title)
        if axis.log:
            axes.set(**{f"{letter}scale": "log"})
            drawn.set_major_formatter("{x:,.10g}")
            drawn.set_minor_formatter("")
        if axis.span:
            axes.update_datalim(np.column_stack([axis.span] * 2), letter == "x", letter == "y")
        if axis.is_share:
            drawn.set_major_formatter(PercentFormatter(1))
        if axis.ticks is not None:
            names = [canvas.noted(text, _LONGEST_NAME) for _, text in axis.ticks]
            drawn.set_ticks([at for at, _ in axis.ticks], names)
    axes.autoscale_view()
    if named := [mark for mark in axes.get_children() if mark.get_gid() == "named"]:
        axes.legend(named, [mark.get_label() for mark in named], frameon=False)


def _draw_layer(axes: Any, layer: Layer, name: str) -> None:
    look: dict[str, Any] = {"color": INKS[layer.ink], "label": name, "gid": name and "named"}
    match layer:
        case charts.Line():
            width = 1 if layer.look == "thin" else 1.5
            axes.plot(*layer.xy.T, "--" if layer.look == "dashed" else "-", linewidth=width, **look)
        case charts.Dots():
            fill = "none" if layer.look == "hollow" else "full"
            size = 2.5 if layer.look == "dot" else 8
            axes.plot(*layer.xy.T, "o", markersize=size, fillstyle=fill, **look)
        case charts.Band():
            axes.fill(*layer.xy.T, alpha=0.18, linewidth=2, **look)
        case charts.Rule():
            (axes.axvline if layer.axis == "x" else axes.axhline)(
                layer.at, linestyle="--", linewidth=0.6, **look
            )
        case charts.Bars() if len(layer.at):
            draw = axes.barh if layer.across else axes.bar
            bars = draw(layer.at, layer.lengths, layer.width, color=look["color"])
            bars[0].set(label=name, gid=look["gid"])
            if layer.texts:
                axes.bar_label(bars, layer.texts, padding=3, fontsize=6)


def _draw_table(canvas: Canvas, axes: Any, table: ShadedTable) -> None:
    shades = table.values / np.abs(table.values).max() if table.shades is None else table.shades
    inks = np.where(shades > 0, INKS["blue"], np.where(shades < 0, INKS["orange"], INKS["grey"]))
    colours = to_rgba_array(inks.ravel().tolist(), 0.08 + 0.6 * np.abs(shades).ravel())
    axes.pcolormesh(colours.reshape(*shades.shape, 4), edgecolors="white")
    for (row, column), value in np.ndenumerate(table.values):
        if value:
            text = f"{value:,.{table.digits or 0}f}"
            axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", fontsize=6.5)
    rows, columns = (
        [canvas.noted(n, _LONGEST_NAME) for n in one] for one in (table.rows, table.columns)
    )
    axes.set_yticks(np.arange(len(rows)) + 0.5, rows)
    axes.set_xticks(np.arange(len(columns)) + 0.5, columns, rotation=45, ha="right")
    axes.set(frame_on=False, ylim=(len(rows), 0))
