"""Turn one map onto another, so that only real differences remain."""

from typing import NamedTuple

import numpy as np

from splogcore.analysis.words import counts_of, words_in
from splogcore.latent.planes import Basis
from splogcore.latent.space import Space
from splogcore.latent.view import View, plane_view
from splogcore.values.arrays import Floats

Side = tuple[Space, View]
_STILL = 1e-6  # of the way to the rim: the solver's own error
_WORDS = 5


class Mover(NamedTuple):
    row: int
    distance: float
    words: list[str]


def procrustes(moving: Floats, fixed: Floats) -> Floats:
    """The rotation or reflection R for which `moving @ R` is nearest `fixed`. It keeps radii."""
    left, _, right = np.linalg.svd(moving.T @ fixed)
    return np.asarray(left @ right)


def aligned(space: Space, view: View, fixed: View) -> View:
    """Turn `view` of `space` within its own plane, to lie as near to `fixed` as it can."""
    if view.wedges or fixed.wedges:  # a wheel's angles cannot be turned
        return view
    basis = Basis(view.plane @ procrustes(view.xy, fixed.xy), "Aligned")
    return plane_view(space, points=view.points, scale=view.scale, basis=basis)


def movers(before: Side, after: Side, most: int) -> list[Mover]:
    """The documents that move farthest between two aligned maps of the same counts."""
    distances = np.linalg.norm(after[1].xy - before[1].xy, axis=1)
    rows = np.argsort(-distances, kind="stable")[:most].tolist()
    return [mover(before, after, row) for row in rows if distances[row] > _STILL]


def mover(before: Side, after: Side, row: int) -> Mover:
    """Measure a document's move, and find its words that pushed it most in that direction."""
    move = after[1].xy[row] - before[1].xy[row]
    pushes = (pulls(*after, row) - pulls(*before, row)) @ move
    own = np.flatnonzero((counts_of(after[0], "documents", row) > 0) & (pushes > _STILL**2))
    strongest = own[np.argsort(-pushes[own], kind="stable")[:_WORDS]].tolist()
    return Mover(row, float(np.linalg.norm(move)), [after[0].terms.ids[i] for i in strongest])


def pulls(space: Space, view: View, row: int) -> Floats:
    """Each term's part in a document's place, (V, 2). They add up to it."""
    loadings = space.terms.mixed(view.plane_of(row))
    return words_in(space, "documents", row)[:, None] * loadings
