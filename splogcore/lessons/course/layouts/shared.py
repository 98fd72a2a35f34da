"""What several steps of this lesson use."""

from splogcore.lessons.bench import DIMENSIONS, Bench
from splogcore.lessons.charts import Axis, Layer, Plot
from splogcore.lessons.course import common
from splogcore.lessons.course.common import balanced
from splogcore.lessons.experiments.layouts import Keeping, keeping
from splogcore.lessons.lesson import Control, MapSettings

MAPS = {"svd": "SVD", "umap": "UMAP"}
CONTROL = Control("Map", MAPS, "umap")
WHICH = {"svd": "The SVD's", "same": "About the same", "umap": "UMAP's"}


def kept_by(bench: Bench, kind: str) -> Keeping:
    space, layout = balanced(bench), bench.layout if kind == "umap" else None
    return bench.once(("layout", kind), lambda: keeping(space, layout), slow=kind == "umap")


def settings_of(bench: Bench, kind: str) -> MapSettings:
    return MapSettings(balanced(bench).recipe, dimensions=DIMENSIONS, with_umap=kind == "umap")


def layout_plot(bench: Bench, kind: str, *layers: Layer) -> Plot:
    drawn, total = len(kept_by(bench, kind).rows), len(bench.counts().ids)
    title = f"{MAPS[kind]} map" + f" of {drawn:,} of the {total:,} documents" * (drawn < total)
    if kind == "svd":
        return common.share_map(title, *layers)
    return Plot(title, layers, Axis("The axes have no meaning", ticks=[]), Axis(ticks=[]), "equal")
