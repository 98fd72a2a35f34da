"""Lesson 10: the SVD against UMAP."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from splogcore.analysis.scores import KEPT_NEIGHBOURS, correlation, kept_among, nearest_others
from splogcore.figures.charts import Axis, Dots, Layer, Line, Plot
from splogcore.figures.colours import by_column
from splogcore.latent.space import Space
from splogcore.latent.view import plane_view
from splogcore.lessons.common import (
    balanced,
    cosines,
    distances,
    document_dots,
    quoted,
    rounded,
    segments,
    share_map,
    some_rows,
)
from splogcore.lessons.lesson import (
    DIMENSIONS,
    Conclusion,
    Control,
    Illustration,
    LessonCorpus,
    LessonStep,
    MapSettings,
    band,
    require,
)
from splogcore.values.arrays import Floats, Indices, evenly
from splogcore.values.messages import percent

_MOST_POINTS, _LEAST_POINTS, _PAIRS_DRAWN = 600, 20, 1_200
_MAPS = {"svd": "SVD", "umap": "UMAP"}
_CONTROL = Control("Map", _MAPS, "umap")
_WHICH = {"svd": "The SVD's", "same": "About the same", "umap": "UMAP's"}


class Fidelity(NamedTuple):
    rows: Indices  # the documents that were laid out
    xy: Floats
    neighbours: Floats  # for each, the share of its true neighbours that are so on the map
    true_neighbours: Indices  # (rows, 10), as places in `rows`
    pairs: Floats  # (some, 2): true distance in all dimensions, and distance on the map
    distance_order: float  # Spearman's correlation of the two, over all pairs
    gaps: tuple[float, float]  # in the true distances, and in the map's
    stretched: float  # the share of pairs drawn farther apart than they are
    shown: Floats  # by the SVD's map
    radius_order: float  # Spearman's correlation of that with the distance from the map's centre


def fidelity(space: Space, layout: Callable[[Floats], Floats] | None) -> Fidelity:
    """What a map keeps of the documents' directions. With no `layout`, the map is the SVD's."""
    rows = some_rows(space, _MOST_POINTS)
    require(len(rows) >= _LEAST_POINTS, "Comparing neighbours needs twenty or more documents.")
    scores, view = space.documents.scores[rows], plane_view(space)
    xy = layout(scores) if layout else view.xy[rows]
    whole = np.sqrt(2 - 2 * cosines(space.matrix, rows))
    upper = np.triu_indices(len(rows), 1)
    true, drawn = whole[upper], distances(xy)[upper]

    nearest = nearest_others(scores, KEPT_NEIGHBOURS, "cosine")
    return Fidelity(
        rows=rows,
        xy=xy,
        neighbours=kept_among(nearest, xy),
        true_neighbours=nearest,
        pairs=np.column_stack([true, drawn])[evenly(len(true), _PAIRS_DRAWN)],
        distance_order=_spearman(true, drawn),
        gaps=(_widest_gap(true), _widest_gap(drawn)),
        stretched=float(np.mean(drawn > true + 1e-6)),
        shown=view.shown[rows],
        radius_order=_spearman(view.shown[rows], np.sum(xy**2, axis=1)),
    )


def _widest_gap(lengths: Floats) -> float:
    """The widest empty stretch among the middle 80% of them, as a share of their range."""
    middle = np.sort(lengths)[len(lengths) // 10 : -len(lengths) // 10]
    return float(np.diff(middle).max() / (np.ptp(middle) or 1))


def _spearman(first: Floats, second: Floats) -> float:
    return correlation(*(pd.Series(v).round(12).rank().to_numpy() for v in (first, second)))


def _fidelity(data: LessonCorpus, kind: str) -> Fidelity:
    space, layout = balanced(data), data.layout if kind == "umap" else None
    return data.run(fidelity, space, layout, is_slow=kind == "umap")


def _settings_of(data: LessonCorpus, kind: str) -> MapSettings:
    return MapSettings(balanced(data).recipe, dimensions=DIMENSIONS, with_umap=kind == "umap")


def _layout_plot(data: LessonCorpus, kind: str, *layers: Layer) -> Plot:
    drawn, total = len(_fidelity(data, kind).rows), len(data.counts().ids)
    title = f"{_MAPS[kind]} map" + (
        f" of {drawn:,} of the {total:,} documents" if drawn < total else ""
    )
    if kind == "svd":
        return share_map(title, *layers)
    return Plot(title, layers, Axis("The axes have no meaning", ticks=[]), Axis(ticks=[]), "equal")


def _draw_near(data: LessonCorpus, kind: str) -> Illustration:
    kept, shadow = _fidelity(data, kind), _fidelity(data, "svd")
    one = int(shadow.neighbours.argmin())
    name, near = data.counts().ids[kept.rows[one]], kept.xy[kept.true_neighbours[one]]
    plot = _layout_plot(
        data,
        kind,
        document_dots(data, kept.xy, kept.rows),
        Line(segments(kept.xy[one], near), "thin", ink="text"),
        Dots(near, look="hollow", ink="text", name="its true neighbours"),
        Dots(kept.xy[[one]], [name], 1, look="marked", ink="orange", name="the SVD's worst case"),
    )
    caption = (
        f"This map keeps {percent(kept.neighbours[one])} of the true neighbours of {quoted(name)}, "
        f"and {percent(kept.neighbours.mean())} on average."
    )
    return Illustration([plot], caption, _settings_of(data, kind))


def _conclude_near(data: LessonCorpus) -> Conclusion:
    svd, umap = (float(_fidelity(data, kind).neighbours.mean()) for kind in _MAPS)
    answer = band(umap - svd, [-0.03, 0.03], list(_WHICH))
    moral = (
        "That is the job UMAP was made for. A shadow can drop two distant documents on one spot; "
        "UMAP is free to move them apart."
        if answer == "umap"
        else "UMAP usually wins this. It has little to add when the corpus is small, or lies "
        "close to a plane."
    )
    return Conclusion(
        answer,
        [
            f"Of each document's ten nearest in {balanced(data).dimensions} dimensions, the "
            f"SVD's map keeps {percent(svd)} among its ten nearest, and UMAP's {percent(umap)}.",
            moral,
        ],
    )


NEAR_STEP = LessonStep(
    name="near",
    title="Who keeps the neighbours?",
    opening="UMAP makes a map in quite another way. It lists each document's true neighbours, "
    "the nearest in many dimensions, then pushes points around the page until they sit "
    "together. It casts no shadow. The first run can take a minute.",
    question="Which map keeps more of each document's true neighbours beside it?",
    guesses=_WHICH,
    control=_CONTROL,
    illustration=_draw_near,
    conclusion=_conclude_near,
)


def _draw_far(data: LessonCorpus, kind: str) -> Illustration:
    kept = _fidelity(data, kind)
    x = Axis("True distance, in all dimensions")
    pairs = Plot(
        "Pairs of documents",
        [Dots(kept.pairs, ink="pink")],
        x,
        Axis("Distance on the map", (0, 0)),
    )
    charts = [_layout_plot(data, kind, document_dots(data, kept.xy, kept.rows)), pairs]
    caption = f"The two orders have a correlation of {rounded(kept.distance_order)}; 1 is perfect."
    return Illustration(charts, caption, _settings_of(data, kind))


def _conclude_far(data: LessonCorpus) -> Conclusion:
    svd, umap = (_fidelity(data, kind) for kind in _MAPS)
    true_gap, gap = umap.gaps
    torn = (
        f"But its distances jump: {percent(gap)} of their range is one empty stretch, against "
        f"{percent(true_gap)} for the true ones. The sea between its islands is drawn, and not "
        "found."
        if gap > true_gap + 0.05
        else "But it is told only who is near whom, and promises nothing about the rest."
    )
    return Conclusion(
        band(umap.distance_order - svd.distance_order, [-0.05, 0.05], list(_WHICH)),
        [
            "UMAP's distances follow the true order with a correlation of "
            f"{rounded(umap.distance_order)}. {torn} Started differently, it could put its groups "
            "elsewhere, and score differently.",
            f"The SVD's correlation is {rounded(svd.distance_order)}, and it comes with a promise: "
            f"a shadow can only shorten. Here {percent(svd.stretched)} of its pairs are drawn too "
            "far apart. What looks near may not be, but what looks far is far.",
        ],
    )


FAR_STEP = LessonStep(
    name="far",
    title="Who keeps the distances?",
    opening="We read more than neighbours from a map. We say that this group is far from "
    "that one, and farther still from a third. Each pink dot is a pair of documents. On "
    "a perfect map they would form one rising line.",
    question="Which map puts the pairs more nearly in their true order, from near to far?",
    guesses=_WHICH,
    control=_CONTROL,
    illustration=_draw_far,
    conclusion=_conclude_far,
)


def _draw_radius(data: LessonCorpus, kind: str) -> Illustration:
    kept = _fidelity(data, kind)
    shown = pd.Series((100 * kept.shown).round(1), name="Shown by the SVD's plane, %")
    dots = replace(document_dots(data, kept.xy, kept.rows), colour_by=by_column(shown))
    caption = (
        "Put the documents in order by that share, and by distance from the centre. The two "
        f"orders have a correlation of {rounded(kept.radius_order)}."
    )
    return Illustration([_layout_plot(data, kind, dots)], caption, _settings_of(data, kind))


def _conclude_radius(data: LessonCorpus) -> Conclusion:
    svd, umap = (_fidelity(data, kind) for kind in _MAPS)
    return Conclusion(
        "yes" if umap.radius_order > 0.9 else "no",
        [
            f"On the SVD's map the correlation is {rounded(svd.radius_order)}: it was built so. On "
            f"UMAP's it is {rounded(umap.radius_order)}, but nothing in the method aims for that. "
            "UMAP has no origin: slide or spin the picture, and it is just as good a layout.",
            "So use both. Ask UMAP who is near whom. Ask the SVD what the main differences are, "
            "which words make them, and how much you are not seeing.",
        ],
    )


RADIUS_STEP = LessonStep(
    name="radius",
    title="Who admits what is lost?",
    opening="On the SVD's map, a point near the centre is a warning that most of the "
    "document lies elsewhere. Here each document is coloured by the share of it that "
    "the plane shows.",
    question="Can you read that share from a point's distance from the centre of UMAP's map?",
    guesses={"yes": "Yes, in the same way", "no": "Not reliably"},
    control=_CONTROL,
    illustration=_draw_radius,
    conclusion=_conclude_radius,
)
