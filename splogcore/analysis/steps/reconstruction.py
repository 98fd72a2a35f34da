"""U, Σ and V for a part of the matrix, and what the first K of each rebuild."""

from typing import NamedTuple

import numpy as np

from splogcore.analysis.steps.stages import Part
from splogcore.latent.space import Space
from splogcore.transform.matrix import without_dust
from splogcore.values.arrays import Floats


class Factors(NamedTuple):
    u: Floats  # (rows, K)
    sigma: Floats  # (K,)
    v: Floats  # (columns, K)

    def rebuilt(self, rank: int) -> Floats:
        scores = self.u[:, :rank] * self.sigma[:rank]
        sizes = np.linalg.norm(self.u * self.sigma, axis=1, keepdims=True)
        return without_dust(scores @ self.v[:, :rank].T, sizes)


def factors_of(space: Space, part: Part) -> Factors:
    u = space.documents.rows[part.rows] / space.singular_values
    v = space.loadings[part.columns]
    return Factors(without_dust(u, 1.0), space.singular_values, without_dust(v, 1.0))


def relative_errors(space: Space) -> Floats:
    """‖A − A_K‖ / ‖A‖ over the fitted rows, for K from 1 up. By Pythagoras, A is not needed."""
    return np.sqrt(np.maximum(without_dust(1 - np.cumsum(space.shares), 1e-2), 0))
