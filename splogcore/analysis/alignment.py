"""Turn one map onto another, so that only real differences remain."""

from typing import NamedTuple

import numpy as np

from splogcore.analysis.words import words_in_documents
from splogcore.latent.planes import Basis
from splogcore.latent.space import Space
from splogcore.latent.view import View, plane_view
from splogcore.values.arrays import Floats, highest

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
    rows = [row for row in highest(distances, most).tolist() if distances[row] > _STILL]
    return moves_of(before, after, rows) if rows else []


def moves_of(before: Side, after: Side, rows: list[int]) -> list[Mover]:
    """Measure these documents' moves, and find their words that pushed each most that way."""
    space, found = after[0], []
    moves = after[1].xy[rows] - before[1].xy[rows]
    pushes = pulls(*after, rows, moves) - pulls(*before, rows, moves)
    pushes *= space.counts.matrix[rows].toarray() > 0
    for row, move, push in zip(rows, moves, pushes, strict=True):
        words = [space.terms.ids[i] for i in highest(push, _WORDS) if push[i] > _STILL**2]
        found.append(Mover(row, float(np.linalg.norm(move)), words))
    return found


def pulls(space: Space, view: View, rows: list[int], directions: Floats) -> Floats:
    """Give each term's part in how far each document lies along its direction, as (rows, V)."""
    return words_in_documents(space, rows) * (directions @ space.terms.mixed(view.plane).T)
