"""What the small Plotly charts have in common."""

from collections.abc import Sequence
from typing import Any

# Mid-tones, which read on both themes.
BLUE, ORANGE, GREEN, PINK, GREY = "#2f86c6", "#d98f00", "#009972", "#c76aa8", "#9097a1"
CONFIG = {"displayModeBar": False, "showSendToCloud": False}


def chart(
    traces: Sequence[dict[str, Any]], x: dict[str, Any], y: dict[str, Any], height: int, **more: Any
) -> Any:
    from plotly import graph_objects as go

    layout = {
        "xaxis": {"fixedrange": True} | x,
        "yaxis": {"fixedrange": True} | y,
        "height": height,
        "margin": {"l": 0, "r": 8, "t": 10, "b": 0},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
    }
    return go.Figure(list(traces), layout | more)


def line(x: Any, y: Any, colour: str, name: str = "", **more: Any) -> dict[str, Any]:
    trace = {"type": "scatter", "x": x, "y": y, "mode": "lines", "line": {"color": colour}}
    return trace | {"name": name, "showlegend": bool(name)} | more


def dots(x: Any, y: Any, colour: str, size: int, name: str = "", **more: Any) -> dict[str, Any]:
    return line(x, y, colour, name, mode="markers", marker={"color": colour, "size": size}) | more
