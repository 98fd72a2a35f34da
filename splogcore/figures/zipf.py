"""Count against rank, on logarithmic axes."""

from typing import Any

import numpy as np
import pandas as pd

from splogcore.figures.charts import BLUE, GREY, ORANGE, chart, dots, line

_MOST_POINTS = 400
_DASHED = {"dash": "dash", "color": GREY, "width": 1}


def literal(text: str) -> str:
    """Plotly renders tags and links in text, and Streamlit rewrites colours such as #000001."""
    return "".join(f"&#{ord(c)};" if c in "&<>%#" else c for c in text)


def zipf_figure(vocabulary: pd.DataFrame, found: pd.DataFrame) -> Any:
    used = vocabulary[vocabulary["count"] > 0]
    spread = np.unique(np.geomspace(1, len(used), _MOST_POINTS).round().astype(int)) - 1
    # Through the curve's middle, since stop words are missing from its top.
    level = float(np.median((used["rank"] * used["count"]).iloc[spread]))
    ends = np.array([1, len(used)])
    traces = [
        line(ends, level / ends, GREY, hoverinfo="skip", line=_DASHED),
        _points(used.iloc[spread], BLUE, 4),
        _points(found[:_MOST_POINTS], ORANGE, 9),
    ]
    x, y = ({"type": "log", "dtick": 1, "title": title} for title in ("Rank", "Count"))
    return chart(traces, x, y, 400, margin={"l": 0, "r": 0, "t": 10, "b": 0})


def _points(terms: pd.DataFrame, colour: str, size: int) -> dict[str, Any]:
    texts = [f"{literal(row.term)}: {row.count:,.10g}" for row in terms.itertuples()]
    return dots(terms["rank"], terms["count"], colour, size, hoverinfo="text", hovertext=texts)
