"""Documents and terms in the K leading dimensions."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from splogcore.transform.recipe import Recipe
from splogcore.transform.transformed import FittedRecipe
from splogcore.values.arrays import Floats, Mask, freeze
from splogcore.values.counts import Counts
from splogcore.values.wording import counted


@dataclass(frozen=True, eq=False)
class Points:
    """The rows, or the columns, of the transformed matrix."""

    ids: tuple[str, ...]
    metadata: pd.DataFrame
    scores: Floats  # (n, K): UΣ for documents, VΣ for terms
    lengths: Floats  # (n,): over all dimensions; 0 for a point with no direction
    erased: Mask
    notices: tuple[str, ...]

    def __post_init__(self) -> None:
        freeze(self.scores, self.lengths, self.erased)


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    """A fitted corpus: `singular_values` and `shares` (K,), and term `loadings` (V, K)."""

    singular_values: Floats
    shares: Floats
    loadings: Floats
    counts: Counts
    notices: tuple[str, ...]
    fingerprint: str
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
