"""What several steps of this lesson use."""

from collections.abc import Sequence

import numpy as np

from splogcore.latent.space import Space
from splogcore.latent.view import project
from splogcore.lessons.bench import Bench, require
from splogcore.lessons.charts import Axis, Dots, Ink, Line, Plot, named_ticks
from splogcore.lessons.course import common
from splogcore.lessons.course.common import paired, picked, quoted
from splogcore.lessons.experiments import vowels
from splogcore.lessons.experiments.vowels import SPACE, kind_of
from splogcore.lessons.lesson import (
    Control,
    Figure,
    MapSettings,
)
from splogcore.transform.recipe import Recipe
from splogcore.values.arrays import Indices
from splogcore.values.counts import Counts
from splogcore.values.wording import counted, listed

LETTERS = {"rows": "letters"}
INKS: dict[str, Ink] = {"vowel": "orange", "consonant": "blue", "y": "pink", SPACE: "green"}
_DISTORTIONS = ("none", "rank", "log", "reciprocal", "interval")
_TREE_DIMENSIONS = 5
HOW_CLEAN = {
    "clean": "Yes, all at one end",
    "nearly": "Nearly: a few consonants intrude",
    "mixed": "No, they are mixed in",
}


def letter_counts(bench: Bench) -> Counts:
    require(not bench.corpus.table, "It is a table of counts, and letters need running text.")
    counts = bench.counts(**LETTERS)
    vowels.vowels_of(counts)
    return counts


def recipe_of(distortion: str) -> Recipe:
    return Recipe(size="l1", distortion=distortion, demean="both")


def _space(bench: Bench, distortion: str) -> Space:
    letter_counts(bench)
    return bench.space(recipe_of(distortion), _TREE_DIMENSIONS, **LETTERS)


def end_of(bench: Bench, distortion: str, axis: int = 1) -> vowels.VowelEnd:
    return bench.run(vowels.vowel_end, _space(bench, distortion), axis)


def by_kind(letters: Sequence[str]) -> list[tuple[str, Indices]]:
    kinds = np.array([kind_of(letter) for letter in letters])
    return [(kind, np.flatnonzero(kinds == kind)) for kind in INKS if kind in kinds]


def _dendrogram(space: Space) -> Plot:
    from scipy.cluster.hierarchy import dendrogram

    drawn = dendrogram(vowels.tree(space), no_plot=True)
    letters = picked(space.counts.ids, drawn["leaves"])
    # SciPy puts the leaves at 5, 15, 25, ...
    forks = np.stack([drawn["dcoord"], -(np.array(drawn["icoord"]) - 5) / 10], axis=2)
    leaves = [Dots(paired(0.0 * at, -1.0 * at), ink=INKS[kind]) for kind, at in by_kind(letters)]
    x = Axis(f"In {space.dimensions} dimensions", ticks=[])
    return Plot(
        "The tree",
        [Line(forks, "thin", ink="text"), *leaves],
        x,
        named_ticks(letters, downward=True),
        width=0.55,
    )


def letter_map(bench: Bench, distortion: str) -> Figure:
    space, end = _space(bench, distortion), end_of(bench, distortion)
    view = project(space, flip="x" if end.sign < 0 else "none")
    dots = [
        Dots(view.xy[at], picked(view.ids, at), len(at), ink=INKS[kind], name=kind)
        for kind, at in by_kind(view.ids)
    ]
    charts = [common.share_map("The letters", *dots), _dendrogram(space)]
    caption = f"Axis 1, from the right: {' '.join(end.order[:14])} …"
    return Figure(
        charts,
        caption,
        MapSettings(space.recipe, flip=view.flip, dimensions=_TREE_DIMENSIONS, counting=LETTERS),
    )


def axis_in_words(end: vowels.VowelEnd) -> str:
    if end.intruders:
        return (
            "To reach the last vowel along axis 1 you pass "
            f"{counted(len(end.intruders), 'consonant')}: {listed(end.intruders, 6)}."
        )
    return (
        f"Axis 1 begins {' '.join(end.run)}, with no consonant among them. Next comes "
        f"{quoted(end.next_in_line)}."
    )


def branch_in_words(end: vowels.VowelEnd) -> str:
    others = [letter for letter in end.branch if kind_of(letter) != "vowel"]
    with_them = f"also holds {listed(others, 6, quoted=True)}" if others else "holds nothing else"
    return f"In the tree, the smallest branch with all the vowels {with_them}."


def distortion_control(start: str, telling: str) -> Control:
    return Control("Distortion", {name: name for name in _DISTORTIONS}, telling, start=start)
