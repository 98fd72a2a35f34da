"""Count against rank, on logarithmic axes."""

from typing import Any

import numpy as np
import pandas as pd

from splogcore.figures.charts import BLUE, GREY, ORANGE

_MOST_POINTS = 400


def literal(text: str) -> str:
    """Plotly renders tags and links in text, and Streamlit rewrites colours such as #000001."""
    return "".join(f"&#{ord(c)};" if c in "&<>%#" else c for c in text)


def zipf_figure(vocabulary: pd.DataFrame, found: pd.DataFrame) -> Any:
    from plotly import graph_objects as go

    used = vocabulary[vocabulary["count"] > 0]
    spread = np.unique(np.geomspace(1, len(used), _MOST_POINTS).round().astype(int)) - 1
    # Through the curve's middle, since stop words are missing from its top.
    level = float(np.median((used["rank"] * used["count"]).iloc[spread]))
    ends = np.array([1, len(used)])
    law = {"x": ends, "y": level / ends, "mode": "lines", "hoverinfo": "skip"}
    traces = [
        go.Scatter(**law, line={"dash": "dash", "color": GREY, "width": 1}),
        go.Scatter(**_points(used.iloc[spread]), marker={"color": BLUE, "size": 4}),
        go.Scatter(**_points(found[:_MOST_POINTS]), marker={"color": ORANGE, "size": 9}),
    ]
    axis = {"type": "log", "dtick": 1, "fixedrange": True}
    layout = {
        "xaxis": axis | {"title": "Rank"},
        "yaxis": axis | {"title": "Count"},
        "showlegend": False,
        "height": 400,
        "margin": {"l": 0, "r": 0, "t": 10, "b": 0},
    }
    return go.Figure(traces, layout)


def _points(terms: pd.DataFrame) -> dict[str, Any]:
    return {
        "x": terms["rank"],
        "y": terms["count"],
        "mode": "markers",
        "hoverinfo": "text",
        "hovertext": [f"{literal(row.term)}: {row.count:,.10g}" for row in terms.itertuples()],
    }
