"""Splog's recipe and SVD as a scikit-learn transformer."""

from dataclasses import fields, replace
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from splogcore.counting.counter import as_counts
from splogcore.latent.fitting import DEFAULT_DIMENSIONS, default_recipe, fit, require_suited
from splogcore.reading.in_memory import as_corpus
from splogcore.transform.recipe import Recipe
from splogcore.values.arrays import Floats
from splogcore.values.messages import SplogError, require_whole

__all__ = ["SplogLSA"]


class SplogLSA(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Counts (documents, terms) -> coordinates UΣ (documents, dimensions), as `splogcore.fit`.

    `n_components` is the number of dimensions, and is cut to the matrix's rank. `preset` names a
    recipe; None is the default one. Each of the other parameters, unless None, changes one step
    of that recipe, so that a grid search can vary them one at a time.

    Fitting sets `components_` (dimensions, terms), `singular_values_`, `shares_`, `n_components_`
    and `recipe_`. The documents themselves are not kept.
    """

    def __init__(
        self,
        n_components: int = DEFAULT_DIMENSIONS,
        *,
        preset: str | None = None,
        size: str | None = None,
        distortion: str | None = None,
        exponent: float | None = None,
        weight: str | None = None,
        length: str | None = None,
        demean: str | None = None,
        postnormalize: str | None = None,
    ) -> None:
        self.n_components = n_components
        self.preset = preset
        self.size = size
        self.distortion = distortion
        self.exponent = exponent
        self.weight = weight
        self.length = length
        self.demean = demean
        self.postnormalize = postnormalize

    def fit(self, X: Any, y: object = None) -> Self:
        """Learn the recipe's statistics and the axes from counts. `y` is ignored."""
        require_whole("n_components", self.n_components)
        counts = as_counts(self._checked(X, ensure_min_samples=2, ensure_min_features=2))
        if len(counts.ids) < 2:
            raise SplogError("Only 1 sample has any terms. A fit needs two or more.")
        steps = {step.name: getattr(self, step.name) for step in fields(Recipe)}
        recipe = Recipe.preset(self.preset) if self.preset else default_recipe(counts.corpus)
        recipe = replace(recipe, **{name: one for name, one in steps.items() if one is not None})
        space = fit(counts, recipe, self.n_components)
        self.recipe_ = recipe
        self.components_ = space.loadings.T.copy()
        self.singular_values_ = space.singular_values.copy()
        self.shares_ = space.shares.copy()
        self.n_components_ = self._n_features_out = space.dimensions
        self._fitted_recipe = space.fitted
        return self

    def transform(self, X: Any) -> Floats:
        """Fold counts in. Every row is kept; one with no direction is all zeros."""
        check_is_fitted(self)
        table = as_corpus(self._checked(X, reset=False)).table
        assert table
        if table.matrix.data.min(initial=0) < 0:
            require_suited(self.recipe_, as_counts(table.matrix))
        matrix = self._fitted_recipe.apply(table.matrix)
        return np.where((matrix.row_lengths() > 0)[:, None], matrix @ self.components_.T, 0.0)

    def _checked(self, X: Any, **demands: Any) -> Any:
        return validate_data(self, X, accept_sparse="csr", dtype=np.float64, **demands)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags
