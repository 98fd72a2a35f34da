"""Charts on the screen: as data for scripts/chart.js, or for Plotly."""

import json
from collections.abc import Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any

import numpy as np

from splogcore.figures.charts import (
    INKS,
    Axis,
    Bars,
    Chart,
    Dots,
    Layer,
    Line,
    Plot,
    Sphere,
    of_rows,
)
from splogcore.figures.colours import HUES, Colouring
from splogcore.values.arrays import evenly

_MOST_DOTS, _MOST_ON_SPHERE = 1_200, 300
_HUE_OF = {"blue": 0, "orange": 1, "green": 2, "pink": 3, "text": 4}
CONFIG = {"displayModeBar": False, "showSendToCloud": False}
_SIZES = {"dot": 6, "marked": 10, "hollow": 15}


def chart_scene(charts: Sequence[Chart], spoilers: bool = True) -> str:
    """Pack charts as JSON, which the cache can weigh and Streamlit can send without walking it."""
    inks = {
        theme: {ink: hues[at] for ink, at in _HUE_OF.items()} | {"grey": INKS["grey"]}
        for theme, hues in HUES.items()
    }
    scene = {"charts": _plain([*map(_thinned, charts)], spoilers), "inks": inks}
    return json.dumps(scene, separators=(",", ":"), allow_nan=False)


def _thinned(chart: Chart) -> Chart:
    """Draw only some of a large corpus's points, and say so in the title."""
    if isinstance(chart, Sphere) and len(chart.xyz) > _MOST_ON_SPHERE:
        rows = evenly(len(chart.xyz), _MOST_ON_SPHERE)
        title = f"{chart.title} ({len(rows):,} of {len(chart.xyz):,} drawn)"
        colour_by = of_rows(chart.colour_by, rows)
        return replace(chart, title=title, xyz=chart.xyz[rows], colour_by=colour_by)
    if not isinstance(chart, Plot):
        return chart
    layers, title = list(chart.layers), chart.title
    for at, dots in enumerate(layers):
        if isinstance(dots, Dots) and len(dots.xy) > _MOST_DOTS:
            rows = evenly(len(dots.xy), _MOST_DOTS)
            title = f"{chart.title} ({len(rows):,} of {len(dots.xy):,} drawn)"
            names = [dots.names[row] for row in rows] if dots.names else ()
            colour_by = of_rows(dots.colour_by, rows)
            layers[at] = replace(dots, xy=dots.xy[rows], names=names, colour_by=colour_by)
    return replace(chart, title=title, layers=layers)


def _plain(value: Any, spoilers: bool) -> Any:
    if isinstance(value, Colouring):
        swatches = [swatch._asdict() for swatch in value.swatches]
        drawn = {name: getattr(value, name) for name in ("title", "groups", "ends", "is_by_theme")}
        return _plain(drawn, spoilers) | {"swatches": swatches}
    if is_dataclass(value):
        parts = {field.name: getattr(value, field.name) for field in fields(value)}
        return {"kind": type(value).__name__.lower(), **_plain(parts, spoilers)}
    if isinstance(value, dict):
        return {name: _plain(part, spoilers) for name, part in value.items()}
    if isinstance(value, np.ndarray) and value.dtype.kind == "f":
        # Six digits of the largest are more than a screen has, and a third of the bytes.
        digits = 6 - int(np.log10(np.abs(value).max(initial=0) or 1))
        return value.round(digits).tolist()
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, list | tuple):
        if value and all(isinstance(part, str) for part in value):
            return list(value)
        kept = (v for v in value if spoilers or not (isinstance(v, Layer) and v.spoiler))
        return [_plain(part, spoilers) for part in kept]
    return value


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
        look |= {"type": "log", "dtick": 1, "tickformat": ","}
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
    """Escape text. Plotly renders tags, and Streamlit rewrites colours such as #000001."""
    return "".join(f"&#{ord(c)};" if c in "&<>%#" else c for c in text)
