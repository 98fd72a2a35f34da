"""A Plotly chart of lines, dots and bars, drawn again as SVG. Plotly would need a browser."""

import io
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from splogcore.figures.printed.fonts import SANS_SERIF

_INCHES = 6.5, 3.6
_DASHES = {"dash": "--", "dot": ":"}


def chart_svg(chart: Any) -> bytes:
    with mpl.rc_context({"svg.fonttype": "none", "font.sans-serif": SANS_SERIF}):
        figure = Figure(_INCHES, layout="constrained")
        axes = figure.subplots()
        for trace in chart.data:
            _draw(axes, trace)
        for letter, axis in (("x", chart.layout.xaxis), ("y", chart.layout.yaxis)):
            is_log = axis.type == "log"
            settings = {"label": axis.title.text, "scale": "log" if is_log else "linear"}
            if axis.range:
                settings["lim"] = np.power(10.0, axis.range) if is_log else axis.range
            axes.set(**{letter + name: value for name, value in settings.items()})
            if (axis.tickformat or "").endswith("%"):
                getattr(axes, f"{letter}axis").set_major_formatter(PercentFormatter(1))
        axes.spines[["top", "right"]].set_visible(False)
        if any(trace.name for trace in chart.data):
            axes.legend(frameon=False)
        figure.savefig(stream := io.BytesIO(), format="svg", metadata={"Date": None})
    return stream.getvalue()


def _draw(axes: Any, trace: Any) -> None:
    if trace.type == "bar":
        axes.bar(trace.x, trace.y, trace.width, color=trace.marker.color, label=trace.name)
        return
    axes.plot(
        trace.x,
        trace.y,
        color=trace.marker.color or trace.line.color,
        linestyle=_DASHES.get(trace.line.dash, "-") if "lines" in trace.mode else "",
        marker="o" * ("markers" in trace.mode),
        markersize=0.75 * (trace.marker.size or 6),
        fillstyle="none" if trace.marker.symbol == "circle-open" else "full",
        label=trace.name,
    )
