"""Who keeps the neighbours?"""

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Dots, Line
from splogcore.lessons.course import common
from splogcore.lessons.course.common import balanced, quoted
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


def _neighbours(bench: Bench, kind: str) -> Figure:
    kept, shadow = kept_by(bench, kind), kept_by(bench, "svd")
    one = int(shadow.neighbours.argmin())
    name, near = bench.counts().ids[kept.rows[one]], kept.xy[kept.true_neighbours[one]]
    plot = layout_plot(
        bench,
        kind,
        common.documents(bench, kept.xy, False, kept.rows),
        Line(common.segments(kept.xy[one], near), "thin", ink="text"),
        Dots(near, look="hollow", ink="text", name="its true neighbours"),
        Dots(kept.xy[[one]], [name], 1, look="marked", ink="orange", name="the SVD's worst case"),
    )
    caption = (
        f"This map keeps {percent(kept.neighbours[one])} of the true neighbours of {quoted(name)}, "
        f"and {percent(kept.neighbours.mean())} on average."
    )
    return Figure([plot], caption, settings_of(bench, kind))


def _nearer(bench: Bench) -> Finding:
    svd, umap = (float(kept_by(bench, kind).neighbours.mean()) for kind in MAPS)
    answer = band(umap - svd, [-0.03, 0.03], list(WHICH))
    moral = (
        "That is the job UMAP was made for. A shadow can drop two distant documents on one spot; "
        "UMAP is free to move them apart."
        if answer == "umap"
        else "UMAP usually wins this. It has little to add when the corpus is small, or lies "
        "close to a plane."
    )
    return Finding(
        answer,
        [
            f"Of each document's ten nearest in {balanced(bench).dimensions} dimensions, the "
            f"SVD's map keeps {percent(svd)} among its ten nearest, and UMAP's {percent(umap)}.",
            moral,
        ],
    )


STEP = Step(
    name="near",
    title="Who keeps the neighbours?",
    opening="UMAP makes a map in quite another way. It lists each document's true neighbours, "
    "the nearest in many dimensions, then pushes points around the page until they sit "
    "together. It casts no shadow. The first run can take a minute.",
    question="Which map keeps more of each document's true neighbours beside it?",
    guesses=WHICH,
    control=CONTROL,
    figure=_neighbours,
    finding=_nearer,
)
