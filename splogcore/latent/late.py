"""The axes past the second, finished only when something reads them.

With few documents, the loadings are the largest part of a fit, in time and in memory. An axis's
sign follows from its loadings, so the scores wait for them too. A plain map needs neither.
"""

from dataclasses import dataclass
from functools import cached_property

from splogcore.latent.svd import axis_signs
from splogcore.transform.matrix import Matrix
from splogcore.transform.transformed import FittedRecipe
from splogcore.values.arrays import Floats, freeze
from splogcore.values.features import Features


@dataclass(frozen=True, eq=False)
class LateLoadings:
    known: Floats  # (terms, 2)
    mix: Floats  # (fitted documents, K): but for signs, the loadings are Aᵀ times this
    fitted: FittedRecipe
    features: Features

    @cached_property
    def with_signs(self) -> tuple[Floats, Floats]:
        matrix = self.fitted.apply(self.features.matrix[self.features.fitted_rows])
        tall = Matrix(self.features.transposed(matrix.values), matrix.right, matrix.left)
        loadings = tall @ self.mix
        loadings[:, :2] = self.known
        loadings *= (signs := axis_signs(loadings))
        freeze(loadings)
        return loadings, signs

    @property
    def whole(self) -> Floats:
        return self.with_signs[0]

    @property
    def nbytes(self) -> int:
        """Once it is whole."""
        return self.mix.nbytes + self.mix[:1].nbytes * len(self.known)


@dataclass(frozen=True, eq=False)
class LateScores:
    known: Floats  # (documents, K), but for the signs of the axes past the second
    loadings: LateLoadings

    @cached_property
    def whole(self) -> Floats:
        freeze(scores := self.known * self.loadings.with_signs[1])
        return scores


Late = LateLoadings | LateScores
