"""The app's own wheel: of the corpus, at several counts of themes, and of its words dealt anew."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from splogcore.analysis.chance import Chance, chance_in, dealt
from splogcore.analysis.scores import KEPT_NEIGHBOURS, kept_among, nearest_others
from splogcore.latent.fitting import default_recipe
from splogcore.latent.view import View
from splogcore.lessons.common import some_rows
from splogcore.lessons.lesson import LessonCorpus, UnsuitedError, require
from splogcore.settings.declared import Settings, Stage
from splogcore.study.sources import of_corpus
from splogcore.study.study import Study
from splogcore.values.arrays import Indices
from splogcore.values.corpus import Corpus, CountTable, Receipt

_LEAST_DOCUMENTS, _MOST_ASKED = 20, 600
_COUNTS, _LEAST_PER_THEME = (2, 4, 8, 16, 32), 4
# None of the chance ring's own, or the ring would be tried on the very deal that drew it.
_DEAL_SEED = 1_000


class Nearness(NamedTuple):
    example: int  # a document of which the wheel shows a middling share
    its_neighbours: Indices
    kept_on_plane: float
    kept_on_wheel: float
    in_own_wedge: float  # the share of true neighbours that have the document's theme
    by_chance: float  # the same, for any two documents


class Trial(NamedTuple):
    view: View
    chance: Chance


def wheel_for(data: LessonCorpus) -> Study:
    """Make the wheel that the map opens on, with the map's own recipe and dimensions."""
    recipe = default_recipe(data.corpus)
    placed = np.count_nonzero(data.space(recipe, None).documents.has_direction)
    require(placed >= _LEAST_DOCUMENTS, "Finding themes needs twenty or more documents.")
    wheel = data.study.changed(**vars(recipe), dimensions=None, layout="wheel")
    require(
        len(wheel.found_themes().members) > 1, "Its documents are too alike to part into themes."
    )
    return wheel


def plane_of(wheel: Study) -> View:
    return wheel.changed(layout="plane").view()


def median_shown(view: View, rows: Indices | slice = slice(None)) -> float:
    return float(np.median(view.shown[rows]))


def nearness(wheel: Study) -> Nearness:
    space, view, theme_of = wheel.space(), wheel.view(), np.asarray(wheel.view().wedge_of)
    rows = some_rows(space, _MOST_ASKED)
    true = nearest_others(space.documents.scores, KEPT_NEIGHBOURS, "cosine", rows)
    middling = np.argsort(view.shown[rows], kind="stable")[len(rows) // 2]
    sizes = np.array(
        [len(theme.rows) + len(theme.strays) for theme in wheel.found_themes().members]
    )
    return Nearness(
        example=int(rows[middling]),
        its_neighbours=true[middling],
        kept_on_plane=float(kept_among(true, plane_of(wheel).xy, rows).mean()),
        kept_on_wheel=float(kept_among(true, view.xy, rows).mean()),
        in_own_wedge=float(np.mean(theme_of[true] == theme_of[rows, None])),
        by_chance=float(sizes @ (sizes - 1) / (sizes.sum() * (sizes.sum() - 1))),
    )


def with_count(wheel: Study, count: int) -> Study:
    """The automatic count stays unset, so that its themes are not found twice."""
    return wheel if count == len(wheel.found_themes().members) else wheel.changed(themes=count)


def counts_to_try(wheel: Study) -> list[int]:
    themes = wheel.found_themes().members
    most = sum(theme.size for theme in themes) // _LEAST_PER_THEME
    return sorted({len(themes), *(count for count in _COUNTS if count <= most)})


def trial(wheel: Study) -> Trial:
    return _trial(wheel, wheel.ring())


def _trial(wheel: Study, chance: Chance | None) -> Trial:
    if chance is None:
        raise UnsuitedError("Dealing words needs whole counts, and under a billion in all.")
    return Trial(wheel.view(), chance)


def dealt_trial(wheel: Study) -> Trial:
    """The same words at random in documents of the same lengths, as a corpus of their own.

    A ring depends on only those words and lengths, so the written corpus's serves for both.
    """
    written, counts = trial(wheel), wheel.counts()
    table = CountTable(dealt(counts.features.fitted_matrix, _DEAL_SEED), counts.terms)
    ids = tuple(f"Hand {n + 1}" for n in range(table.matrix.shape[0]))
    no_columns = pd.DataFrame(index=range(len(ids)))
    corpus = Corpus(ids, ("",) * len(ids), no_columns, Receipt(len(ids)), table)
    settings = Settings(
        **wheel.settings.of(Stage.RECIPE), layout="wheel", themes=len(written.view.wedges)
    )
    noise = Study.of(of_corpus("dealt", corpus), settings)
    return _trial(noise, chance_in(noise.view(), written.chance.ring))
