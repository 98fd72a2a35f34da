"""Who admits what is lost?"""

from dataclasses import replace

import pandas as pd

from splogcore.lessons.bench import Bench
from splogcore.lessons.course import common
from splogcore.lessons.course.common import figure
from splogcore.lessons.course.layouts.shared import (
    CONTROL,
    MAPS,
    kept_by,
    layout_plot,
    settings_of,
)
from splogcore.lessons.lesson import Figure, Finding, Step


def _radius(bench: Bench, kind: str) -> Figure:
    kept = kept_by(bench, kind)
    shown = pd.Series((100 * kept.shown).round(1), name="Shown by the SVD's plane, %")
    dots = replace(common.documents(bench, kept.xy, False, kept.rows), colour_by=shown)
    caption = (
        f"Distance from the centre has a rank correlation of {figure(kept.radius_order)} with "
        "that share."
    )
    return Figure([layout_plot(bench, kind, dots)], caption, settings_of(bench, kind))


def _no_warning(bench: Bench) -> Finding:
    svd, umap = (kept_by(bench, kind) for kind in MAPS)
    return Finding(
        "yes" if umap.radius_order > 0.9 else "no",
        [
            f"On the SVD's map the correlation is {figure(svd.radius_order)}, by construction. On "
            f"UMAP's it is {figure(umap.radius_order)}, but nothing in the method aims for that. "
            "UMAP has no origin: slide or spin the picture, and it is just as good a layout.",
            "So use both. Ask UMAP who is near whom. Ask the SVD what the main differences are, "
            "which words make them, and how much you are not seeing.",
        ],
    )


STEP = Step(
    name="radius",
    title="Who admits what is lost?",
    opening="On the SVD's map, a point near the centre is a warning that most of the "
    "document lies elsewhere. Here each document is coloured by the share of it that "
    "the plane shows.",
    question="Can you read that share from a point's distance from the centre of UMAP's map?",
    guesses={"yes": "Yes, in the same way", "no": "Not reliably"},
    control=CONTROL,
    figure=_radius,
    finding=_no_warning,
)
