"""Documents and terms in the K leading dimensions."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from splogcore.transform.recipe import Recipe
from splogcore.transform.transformed import FittedRecipe
from splogcore.values.arrays import Floats, Mask, fingerprint_of, freeze
from splogcore.values.counts import Counts
from splogcore.values.wording import counted


def mixed_columns(rows: Floats, mix: Floats) -> Floats:
    """`rows @ mix`, reading only the columns that it uses: for a pair of axes, two of K."""
    used = np.flatnonzero(mix.any(axis=1))
    return np.asarray(np.einsum("ik,kj->ij", rows[:, used], mix[used]))


@dataclass(frozen=True, eq=False)
class Points:
    """The rows, or the columns, of the transformed matrix."""

    ids: tuple[str, ...]
    metadata: pd.DataFrame
    # Their product is UΣ for documents and VΣ for terms. Apart, V need not be held twice.
    rows: Floats  # (n, K)
    weights: Floats  # (K,)
    lengths: Floats  # (n,): over all dimensions; 0 for a point with no direction
    erased: Mask
    notices: tuple[str, ...]

    def __post_init__(self) -> None:
        freeze(self.rows, self.lengths, self.erased)

    def along(self, directions: Floats) -> Floats:
        """Coordinates (n, d) along `directions` (K, d)."""
        return (
            mixed_columns(self.rows, directions * self.weights[:, None])
            * (self.lengths > 0)[:, None]
        )

    @cached_property
    def retained_lengths(self) -> Floats:
        squares = np.einsum("ij,ij,j->i", self.rows, self.rows, self.weights**2)
        return np.where(self.lengths > 0, np.sqrt(squares), 0.0)


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    """A fitted corpus: `singular_values` and `shares` (K,), and term `loadings` (V, K)."""

    singular_values: Floats
    shares: Floats
    loadings: Floats
    counts: Counts
    notices: tuple[str, ...]
    fitted: FittedRecipe
    documents: Points
    terms: Points

    def __post_init__(self) -> None:
        freeze(self.singular_values, self.shares, self.loadings)

    def __repr__(self) -> str:
        documents = counted(len(self.documents.ids), "document")
        return f"<Space of {documents} in {counted(self.dimensions, 'dimension')}>"

    @property
    def dimensions(self) -> int:
        return len(self.singular_values)

    @property
    def fingerprint(self) -> str:
        """The counts' covers folded-in documents, and the singular values the fit beneath them."""
        return fingerprint_of(self.counts.fingerprint, self.recipe, self.singular_values)

    @property
    def recipe(self) -> Recipe:
        return self.fitted.recipe

    def to_frame(self) -> pd.DataFrame:
        """The spectrum: `dimension`, `singular_value`, `share`."""
        return pd.DataFrame(
            {
                "dimension": np.arange(1, self.dimensions + 1),
                "singular_value": self.singular_values,
                "share": self.shares,
            }
        )
