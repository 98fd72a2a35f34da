"""Fit a space to the documents' vectors, alone or beside their words."""

import numpy as np
import pandas as pd

from splogcore.latent.shards import slabs
from splogcore.latent.space import Points, Space
from splogcore.latent.svd import axis_signs, truncated_svd
from splogcore.transform.matrix import Matrix, inverse
from splogcore.transform.recipe import Recipe
from splogcore.transform.side_by_side import SideBySide
from splogcore.transform.transformed import FittedRecipe, transform
from splogcore.values.arrays import Floats, Mask
from splogcore.values.counts import Counts
from splogcore.values.messages import SplogError, StepError

_CELLS_AT_ONCE = 4_000_000


def fit_vectors(counts: Counts, recipe: Recipe, dimensions: int, is_rough: bool) -> Space:
    """Fit A = [W, E]. Every document is then placed by one product, as a new one would be."""
    assert counts.vectors
    features, rows = counts.features, counts.features.fitted_rows
    fitted, is_erased = _words_side(counts, recipe, counts.vectors.with_words)
    sides = SideBySide.learned(features.vectors[rows], recipe, counts.vectors.with_words)
    words = fitted.apply(features.matrix[rows])
    matrix = sides.apply(words, features.vectors[rows])
    words, terms = sides.of_words(words), len(counts.terms)
    dense = matrix.left[:, -len(sides.mean) :]
    word_lengths = words.T.row_lengths()
    vector_lengths = np.sqrt(np.einsum("ij,ij->j", dense, dense)) * matrix.right[-1, -1]
    lengths = np.append(word_lengths * sides.with_words, vector_lengths)
    if not (norm := float(np.linalg.norm(lengths))):
        raise SplogError(
            f"Nothing is left to map: the vectors of {counts.vectors.name} are all alike."
        )
    values, loadings, scores, mix = truncated_svd(matrix, dimensions, norm, is_rough=is_rough)
    if mix is not None:
        loadings = matrix.T @ mix
        loadings *= axis_signs(loadings)
        scores = matrix @ loadings
    # Words that were not fitted are placed by their counts and the documents' scores.
    of_terms = loadings[:terms] if sides.with_words else words.T @ (scores * inverse(values**2))
    mean_length = float(np.linalg.norm(matrix.T.row_means()))
    del matrix, dense, scores
    names = *counts.terms, *(f"vector {n}" for n in range(1, len(sides.mean) + 1))
    return Space(
        singular_values=values,
        shares=np.minimum(values**2 / norm**2, 1),
        roster=counts.roster,
        features=features,
        counts=counts,
        notices=(),
        fitted=fitted,
        documents=_placed(counts, fitted, sides, loadings),
        columns=_columns(names, loadings, values, lengths, lengths == 0),
        terms=_columns(
            counts.terms, of_terms, values, word_lengths, is_erased | (word_lengths == 0)
        ),
        mean_length=mean_length,
        erasures=(),
        sides=sides,
    )


def _words_side(counts: Counts, recipe: Recipe, is_fitted: bool) -> tuple[FittedRecipe, Mask]:
    """Learn the recipe from the documents that have terms, and find the terms that it erases."""
    rows = counts.features.fitted_rows
    rows = rows[np.diff(counts.matrix.indptr)[rows] > 0]
    try:
        if len(rows) > 1:
            result = transform(counts.matrix[rows], recipe)
            return result.fitted, result.erased_terms
    except StepError:
        if is_fitted:
            raise
    return FittedRecipe(recipe, {}), np.zeros(len(counts.terms), bool)


def _placed(counts: Counts, fitted: FittedRecipe, sides: SideBySide, loadings: Floats) -> Points:
    vectors, terms = counts.features.vectors, len(counts.terms)
    scores, squares = np.zeros((len(vectors), loadings.shape[1])), np.zeros(len(vectors))
    for rows in slabs(len(vectors), vectors.shape[1], _CELLS_AT_ONCE):
        dense = sides.of_vectors(vectors[rows]) * sides.weight
        scores[rows], squares[rows] = dense @ loadings[terms:], np.sum(dense**2, axis=1)
        if sides.with_words:
            words: Matrix = sides.of_words(fitted.apply(counts.matrix[rows]))
            scores[rows] += words @ loadings[:terms]
            squares[rows] += words.row_lengths() ** 2
    roster, weights = counts.roster, np.ones(loadings.shape[1])
    return Points(roster.ids, roster.metadata, scores, weights, np.sqrt(squares), squares == 0, ())


def _columns(
    names: tuple[str, ...], loadings: Floats, values: Floats, lengths: Floats, erased: Mask
) -> Points:
    return Points(
        names, pd.DataFrame(index=range(len(names))), loadings, values, lengths, erased, ()
    )
