"""The charts of the Corpus, Steps and Search pages."""

import numpy as np
import pandas as pd

from splogcore.analysis.retrieval import METHODS, RECALLS, Evaluation
from splogcore.analysis.steps.arithmetic import Curve
from splogcore.analysis.steps.expressions import number_text
from splogcore.analysis.steps.profile import Profile
from splogcore.figures.charts import Axis, Bars, Dots, Ink, Line, Plot, paired
from splogcore.values.arrays import Floats

_MOST_TERMS, _TALLEST_LINEAR, _FEW_WHOLES = 400, 200, 12
_MEANS: dict[str, Ink] = {"harmonic": "pink", "geometric": "green", "arithmetic": "orange"}
_METHOD_INKS: tuple[Ink, ...] = "orange", "blue", "green", "pink"  # in the order of METHODS


def zipf_plot(vocabulary: pd.DataFrame, found: pd.DataFrame) -> Plot:
    """Count against rank, on logarithmic axes, with the terms that were `found` marked."""

    def named(terms: pd.DataFrame) -> tuple[Floats, list[str]]:
        texts = [f"{row.term}: {row.count:,.10g}" for row in terms.itertuples()]
        return paired(terms["rank"], terms["count"]), texts

    used = vocabulary[vocabulary["count"] > 0]
    spread = np.unique(np.geomspace(1, len(used), _MOST_TERMS).round().astype(int)) - 1
    # Through the curve's middle, since stop words are missing from its top.
    level = float(np.median((used["rank"] * used["count"]).iloc[spread]))
    ends = np.array([1, len(used)])
    layers = [
        Line(paired(ends, level / ends), "dashed", ink="grey"),
        Dots(*named(used.iloc[spread])),
        Dots(*named(found[:_MOST_TERMS]), look="marked", ink="orange"),
    ]
    return Plot("", layers, Axis("Rank", log=True), Axis("Count", log=True))


def histogram_plot(profile: Profile) -> Plot:
    """The values of a matrix, with the cells of absent terms behind the others."""
    edges = profile.edges

    def bars(heights: Floats, width: float, ink: Ink, name: str) -> Bars:
        middles, used = (edges[:-1] + edges[1:]) / 2, heights > 0
        return Bars(middles[used], heights[used], width * (edges[1] - edges[0]), ink=ink, name=name)

    layers = [
        bars(profile.absent, 0.92, "grey", "Term absent"),
        bars(profile.occurring, 0.7, "blue", "Term occurs"),
    ]
    y = Axis("Cells")
    if max(profile.occurring.max(), profile.absent.max()) > _TALLEST_LINEAR:
        y = Axis("Cells, on a log scale", (0.5, 1), log=True)
    return Plot("", layers, Axis("Value", (edges[0], edges[-1])), y)


def curve_plot(curve: Curve) -> Plot:
    """A distortion's curve, with three means of its input and a ring round the picked cell."""
    heights = np.append(curve.line[:, 1], [0, curve.picked[1]])
    means = [
        Line(
            paired([curve.means[kind]] * 2, [heights.min(), heights.max()]),
            "dashed",
            ink=ink,
            name=f"{kind} mean {number_text(curve.means[kind], 3)}",
        )
        for kind, ink in _MEANS.items()
    ]
    picked = Dots(np.array([curve.picked]), look="hollow")
    layers = [*means, Line(curve.line, ink="grey"), Dots(curve.dots), picked]
    return Plot("", layers, Axis("f", (0, 0)), Axis("x"))


def error_plot(errors: Floats, rank: int) -> Plot:
    layers = [
        Line(paired(np.arange(len(errors) + 1), np.append(1, errors)), ink="grey"),
        Dots(paired([rank], [errors[rank - 1]]), look="marked"),
    ]
    return Plot("", layers, _dimensions("K", len(errors)), Axis("Error", (0, 1), is_share=True))


def recall_plot(result: Evaluation) -> Plot:
    curves = {name: paired(RECALLS, scores.curve) for name, scores in result.by_method.items()}
    x = Axis("Recall: the share of relevant documents found")
    return _by_method(curves, x, Axis("Interpolated precision", (0, 1)))


def dimensions_plot(result: Evaluation) -> Plot:
    sizes = list(result.by_dimensions)
    curves = {
        "words": paired(sizes, [result.words.precision_9pt] * len(sizes)),
        "lsa": paired(sizes, [scores.precision_9pt for scores in result.by_dimensions.values()]),
    }
    x = _dimensions("K: the dimensions kept", sizes[-1])
    return _by_method(curves, x, Axis("Nine-point precision", (0, 0)))


def _by_method(curves: dict[str, Floats], x: Axis, y: Axis) -> Plot:
    lines = [
        Line(xy, "dashed" if name == "words" else "solid", ink=ink, name=METHODS[name])
        for (name, xy), ink in zip(curves.items(), _METHOD_INKS, strict=False)
    ]
    return Plot("", [*lines, Dots(curves["lsa"])], x, y)


def _dimensions(title: str, most: int) -> Axis:
    return Axis(title, ticks=[(n, str(n)) for n in range(most + 1)] if most < _FEW_WHOLES else None)
