"""Precision against recall, and against the number of dimensions kept."""

from typing import Any

from splogcore.analysis.retrieval import RECALLS, Evaluation
from splogcore.figures.charts import BLUE, ORANGE, chart, line

_HEIGHT = 300
_WORDS = {"line": {"color": ORANGE, "dash": "dash"}}
_PRECISION = {"hoverformat": ".3f", "rangemode": "tozero"}


def precision_recall_figure(result: Evaluation) -> Any:
    traces = [
        line(RECALLS, result.lsa.curve, BLUE, "LSA", mode="lines+markers"),
        line(RECALLS, result.words.curve, ORANGE, "Word matching", mode="lines+markers", **_WORDS),
    ]
    x = {"title": "Recall: the share of relevant documents found", "dtick": 0.1}
    y = _PRECISION | {"title": "Interpolated precision", "range": [0, 1.03]}
    return chart(traces, x, y, _HEIGHT, hovermode="x unified")


def precision_by_dimensions_figure(result: Evaluation) -> Any:
    sizes = list(result.by_dimensions)
    latent = [scores.precision_9pt for scores in result.by_dimensions.values()]
    level = [result.words.precision_9pt] * len(sizes)
    traces = [
        line(sizes, latent, BLUE, "LSA", mode="lines+markers"),
        line(sizes, level, ORANGE, "Word matching", **_WORDS),
    ]
    x = {"title": "K: the dimensions kept"} | ({"dtick": 1} if sizes[-1] < 12 else {})
    y = _PRECISION | {"title": "Nine-point precision"}
    return chart(traces, x, y, _HEIGHT, hovermode="x unified")
