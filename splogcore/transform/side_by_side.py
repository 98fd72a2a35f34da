"""Join the words' matrix and the documents' vectors into the one matrix that is fitted."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from splogcore.transform.matrix import Matrix, inverse, without_dust
from splogcore.transform.recipe import Recipe
from splogcore.values.arrays import Floats
from splogcore.values.vectors import VectorRows

FOR_WORDS_ONLY = ("distortion", "weight")  # the steps that need counts


@dataclass(frozen=True, eq=False)
class SideBySide:
    """A = [W, E]/√2, with every row of both at length 1. Without words, A = [0, E].

    E is held as the low-rank part of a `Matrix`, so the words' part stays sparse.
    """

    mean: Floats  # taken from each vector; zeros if the recipe leaves the average document in
    is_scaled: bool  # whether a vector is set to length 1, before that and after it
    is_rescaled: bool
    with_words: bool

    @classmethod
    def learned(cls, vectors: VectorRows, recipe: Recipe, with_words: bool) -> Self:
        is_scaled = with_words or recipe.size == "l1" or recipe.length == "l2"
        mean = np.zeros(vectors.shape[1])
        if recipe.demean in ("terms", "both"):
            rows = cls(mean, is_scaled, False, with_words).of_vectors(vectors)
            mean = rows.sum(axis=0) / max(np.count_nonzero(rows.any(axis=1)), 1)
        return cls(mean, is_scaled, is_scaled or recipe.postnormalize == "l2", with_words)

    def of_vectors(self, vectors: VectorRows) -> Floats:
        """Give the rows of E. A document with no vector keeps its zeros."""
        rows = vectors.astype(np.float64)
        lengths = _lengths(rows)
        if self.is_scaled:
            rows *= inverse(lengths)[:, None]
        np.subtract(rows, self.mean, out=rows, where=lengths[:, None] > 0)
        left = without_dust(_lengths(rows), 1.0 if self.is_scaled else lengths)
        rows *= (inverse(left) if self.is_rescaled else left > 0)[:, None]
        return rows

    def of_words(self, words: Matrix) -> Matrix:
        """Give the words' part of A; or if they are not fitted, what that would be."""
        return words.scale_rows(inverse(words.row_lengths()) * self.weight)

    def apply(self, words: Matrix, vectors: VectorRows) -> Matrix:
        (rows, terms), width = words.shape, vectors.shape[1]
        words = (
            self.of_words(words) if self.with_words else Matrix.of(sparse.csr_array(words.shape))
        )
        rank, cells = words.left.shape[1], words.cells
        layout = cells.data, cells.indices, cells.indptr
        right = np.zeros((terms + width, rank + width))
        right[:terms, :rank], right[terms:, rank:] = words.right, self.weight * np.eye(width)
        left = np.hstack([words.left, self.of_vectors(vectors)])
        return Matrix(sparse.csr_array(layout, shape=(rows, terms + width)), left, right)

    @property
    def weight(self) -> float:
        return 0.5**0.5 if self.with_words else 1.0


def _lengths(rows: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", rows, rows)))
