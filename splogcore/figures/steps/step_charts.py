"""The histogram of a matrix, the distortion's curve, and the error of a reconstruction."""

from typing import Any

import numpy as np

from splogcore.analysis.steps.arithmetic import Curve
from splogcore.analysis.steps.expressions import number_text
from splogcore.analysis.steps.profile import Profile
from splogcore.figures.charts import BLUE, GREEN, GREY, ORANGE, PINK, chart, dots, line
from splogcore.values.arrays import Floats

_MEANS = {
    "harmonic": (PINK, "dot"),
    "geometric": (GREEN, "solid"),
    "arithmetic": (ORANGE, "dash"),
}


def histogram_figure(profile: Profile) -> Any:
    series = ("Term absent", profile.absent, GREY), ("Term occurs", profile.occurring, BLUE)
    traces = [_bars(profile.edges, cells, colour, name) for name, cells, colour in series]
    tallest = max(profile.occurring.max(), profile.absent.max())
    y: dict[str, Any] = {"title": "Cells"} | ({"dtick": 1} if tallest < 6 else {})
    if tallest > 200:
        y = {"title": "Cells, on a log scale", "type": "log", "nticks": 6}
        y["range"] = [-0.3, np.log10(tallest) + 0.3]
        y["dtick"] = 1 if tallest < 1e6 else 2
    x: dict[str, Any] = {"title": "Value", "range": [profile.edges[0], profile.edges[-1]]}
    if len(profile.edges) < 12:  # a few whole numbers, each with its own bar
        x["dtick"] = 1
    return chart(traces, x, y, 230, barmode="overlay")


def _bars(edges: Floats, heights: Floats, colour: str, name: str) -> dict[str, Any]:
    used = heights > 0
    return {
        "type": "bar",
        "x": ((edges[:-1] + edges[1:]) / 2)[used],
        "y": heights[used],
        "width": (edges[1] - edges[0]) * (0.7 if colour == BLUE else 0.92),  # so neither hides
        "name": name,
        "marker": {"color": colour},
        "hovertemplate": "%{y:,.0f} near %{x:.3~g}<extra></extra>",
    }


def curve_figure(curve: Curve) -> Any:
    heights = np.append(curve.line[:, 1], [0, curve.picked[1]])
    reach = [heights.min(), heights.max()]
    hover = {"hovertemplate": "%{x:.4~g} becomes %{y:.4~g}<extra></extra>"}
    traces = [
        line(
            [curve.means[name]] * 2,
            reach,
            colour,
            f"{name} mean {number_text(curve.means[name], 3)}",
        )
        | {"line": {"color": colour, "dash": dash, "width": 1.5}, "hoverinfo": "skip"}
        for name, (colour, dash) in _MEANS.items()
    ]
    ring = {"color": BLUE, "size": 15, "symbol": "circle-open", "line": {"width": 2}}
    traces += [
        line(curve.line[:, 0], curve.line[:, 1], GREY, hoverinfo="skip"),
        dots(curve.dots[:, 0], curve.dots[:, 1], BLUE, 6, **hover),
        dots(curve.picked[:1], curve.picked[1:], BLUE, 15, marker=ring, **hover),
    ]
    figure = chart(traces, {"title": "f", "rangemode": "tozero"}, {"title": "x"}, 300)
    return figure.update_layout(legend_orientation="v")


def error_figure(errors: Floats, rank: int) -> Any:
    hover = {"hovertemplate": "K = %{x}: %{y:.1%}<extra></extra>"}
    traces = [
        line(np.arange(len(errors) + 1), np.append(1, errors), GREY, **hover),
        dots([rank], [errors[rank - 1]], BLUE, 11, **hover),
    ]
    x = {"title": "K"} | ({"dtick": 1} if len(errors) < 12 else {})
    return chart(traces, x, {"title": "Error", "tickformat": ".0%", "range": [-0.04, 1.04]}, 150)
