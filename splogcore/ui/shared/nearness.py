"""Neighbours kept, as the pages ask for it: the true neighbours are found once for a fit."""

from splogcore.analysis.scores import KEPT_NEIGHBOURS, kept_among, nearest_others
from splogcore.latent.space import Space
from splogcore.study.study import Study
from splogcore.ui import work
from splogcore.values.arrays import Floats, Indices

_MANY_POINTS = 10_000


def true_neighbours(study: Study, space: Space, points: str) -> Indices:
    is_large = len(space.cloud(points).ids) > _MANY_POINTS
    return study.run(_nearest, space.unlabelled, points, is_large=is_large)


def kept(study: Study, space: Space, points: str, xy: Floats) -> Floats:
    with work.showing_progress():
        return study.run(kept_among, true_neighbours(study, space, points), xy)


def _nearest(space: Space, points: str) -> Indices:
    return nearest_others(space.cloud(points).scores, KEPT_NEIGHBOURS, "cosine")
