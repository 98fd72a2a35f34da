"""Neighbours kept, as the pages ask for it: the true neighbours are found once for a fit."""

from splogcore.analysis.scores import KEPT_NEIGHBOURS, kept_among, nearest_others
from splogcore.latent.space import Space
from splogcore.ui import work
from splogcore.ui.session.state import Session
from splogcore.values.arrays import Floats, Indices, fingerprint_of

_MANY_POINTS = 10_000


def true_neighbours(source: str, space: Space, points: str) -> Indices:
    cloud = space.cloud(points)
    return work.in_turn(
        (source, space.fingerprint, "neighbours", points),
        lambda: nearest_others(cloud.scores, KEPT_NEIGHBOURS, "cosine"),
        large=len(cloud.ids) > _MANY_POINTS,
    )


def kept(session: Session, space: Space, points: str, xy: Floats) -> Floats:
    with work.showing_progress():
        true = true_neighbours(session.key, space, points)
        key = space.fingerprint, "kept", points, fingerprint_of(xy)
        return work.cached(session, key, lambda: kept_among(true, xy))
