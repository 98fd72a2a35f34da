"""A plot for Plotly, which draws it where exact values are read by hovering."""

from typing import Any

import numpy as np

from splogcore.figures.charts import INKS, Axis, Bars, Dots, Layer, Line, Plot

CONFIG = {"displayModeBar": False, "showSendToCloud": False}
_SIZES = {"dot": 6, "marked": 10, "hollow": 15}


def plotly_figure(plot: Plot, height: int) -> dict[str, Any]:
    """Translate a plot of lines, dots and bars."""
    layout = {
        "xaxis": _axis(plot.x),
        "yaxis": _axis(plot.y),
        "height": height,
        "barmode": "overlay",
        "margin": {"l": 0, "r": 8, "t": 10, "b": 0},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
    }
    return {"data": [_trace(layer) for layer in plot.layers], "layout": layout}


def _axis(axis: Axis) -> dict[str, Any]:
    look: dict[str, Any] = {"fixedrange": True, "title": axis.title, "hoverformat": ",.4~g"}
    if axis.log:
        look |= {"type": "log", "dtick": 1}
    if axis.span:
        look["autorangeoptions"] = {"include": np.array(axis.span).tolist()}
    if axis.is_share:
        look |= {"tickformat": ".0%", "hoverformat": ".1%"}
    if axis.ticks:
        look["tickvals"], look["ticktext"] = zip(*axis.ticks, strict=True)
    return look


def _trace(layer: Layer) -> dict[str, Any]:
    colour = INKS[layer.ink]
    trace: dict[str, Any] = {"name": layer.name, "showlegend": bool(layer.name)}
    if isinstance(layer, Bars):
        bars = {"type": "bar", "x": layer.at, "y": layer.lengths, "width": layer.width}
        return trace | bars | {"marker": {"color": colour}, "hoverinfo": "x+y"}
    assert isinstance(layer, Line | Dots)
    trace |= {"type": "scatter", "x": layer.xy[:, 0], "y": layer.xy[:, 1], "hoverinfo": "x+y"}
    if isinstance(layer, Line):
        dash = "dash" if layer.look == "dashed" else "solid"
        return trace | {"mode": "lines", "line": {"color": colour, "dash": dash}}
    symbol = "circle-open" if layer.look == "hollow" else "circle"
    trace |= {
        "mode": "markers",
        "marker": {"color": colour, "size": _SIZES[layer.look], "symbol": symbol},
    }
    if layer.names:
        trace |= {"hoverinfo": "text", "hovertext": list(map(_literal, layer.names))}
    return trace


def _literal(text: str) -> str:
    """Plotly renders tags and links in text, and Streamlit rewrites colours such as #000001."""
    return "".join(f"&#{ord(c)};" if c in "&<>%#" else c for c in text)
