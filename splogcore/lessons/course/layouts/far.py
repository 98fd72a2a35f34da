"""Who keeps the distances?"""

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Axis, Dots, Plot
from splogcore.lessons.course import common
from splogcore.lessons.course.common import figure
from splogcore.lessons.course.layouts.shared import (
    CONTROL,
    MAPS,
    WHICH,
    kept_by,
    layout_plot,
    settings_of,
)
from splogcore.lessons.lesson import Figure, Finding, Step, band
from splogcore.values.wording import percent


def _distances(bench: Bench, kind: str) -> Figure:
    kept = kept_by(bench, kind)
    x = Axis("True distance, in all dimensions")
    pairs = Plot(
        "Pairs of documents",
        [Dots(kept.pairs, ink="pink")],
        x,
        Axis("Distance on the map", (0, 0)),
    )
    charts = [layout_plot(bench, kind, common.documents(bench, kept.xy, False, kept.rows)), pairs]
    caption = f"The two distances have a rank correlation of {figure(kept.distance_order)}."
    return Figure(charts, caption, settings_of(bench, kind))


def _farther(bench: Bench) -> Finding:
    svd, umap = (kept_by(bench, kind) for kind in MAPS)
    true_gap, gap = umap.gaps
    torn = (
        f"But its distances jump: {percent(gap)} of their range is one empty stretch, against "
        f"{percent(true_gap)} for the true ones. The sea between its islands is drawn, and not "
        "found."
        if gap > true_gap + 0.05
        else "But it is told only who is near whom, and promises nothing about the rest."
    )
    return Finding(
        band(umap.distance_order - svd.distance_order, [-0.05, 0.05], list(WHICH)),
        [
            "UMAP's distances follow the true order with a correlation of "
            f"{figure(umap.distance_order)}. {torn}",
            f"The SVD's correlation is {figure(svd.distance_order)}, and it comes with a promise: "
            f"a shadow can only shorten. Here {percent(svd.stretched)} of its pairs are drawn too "
            "far apart. What looks near may not be, but what looks far is far.",
        ],
    )


STEP = Step(
    name="far",
    title="Who keeps the distances?",
    opening="We read more than neighbours from a map. We say that this group is far from "
    "that one, and farther still from a third. Each pink dot is a pair of documents. On "
    "a perfect map they would form one rising line.",
    question="Which map puts the pairs more nearly in their true order, from near to far?",
    guesses=WHICH,
    control=CONTROL,
    figure=_distances,
    finding=_farther,
)
