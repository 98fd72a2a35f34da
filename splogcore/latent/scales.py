"""The five ways to turn a point's scores into x and y."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from splogcore.latent.space import Points
from splogcore.transform.matrix import inverse
from splogcore.values.arrays import Floats

# A projection this short, relative to the whole point, has only the solver's error for a direction.
_NEGLIGIBLE = 1e-6


class Projection(NamedTuple):
    points: Points
    singular_values: Floats  # (K,)
    plane: Floats  # (K, 2)
    xy: Floats  # (n, 2): UΣ or VΣ in that plane

    def over(self, lengths: Floats) -> Floats:
        return self.xy * inverse(lengths * (lengths > _NEGLIGIBLE * self.points.lengths))[:, None]


class Scale(NamedTuple):
    """`reading` finishes the sentence "Each point is a document: ..."."""

    reading: str
    place: Callable[[Projection], Floats]


SCALES = {
    "share": Scale(
        "the farther from the centre, the more of it this map shows",
        lambda p: p.over(p.points.lengths),
    ),
    "retained": Scale(
        "its distance from the centre ignores what the discarded dimensions hold",
        lambda p: p.over(p.points.retained_lengths),
    ),
    "principal": Scale(
        "its distance from the centre (UΣ) mixes its size with how much is shown",
        lambda p: p.xy,
    ),
    "orthonormal": Scale(
        "both axes are stretched to the same spread (U), so distance does not say what is lost",
        lambda p: p.points.along(p.plane / p.singular_values[:, None]),
    ),
    "renormalized": Scale(
        "all are pushed to the same distance, which hides how much of each is lost",
        lambda p: p.over(np.linalg.norm(p.xy, axis=1)),
    ),
}
