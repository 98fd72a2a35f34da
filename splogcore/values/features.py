"""The matrix that is fitted, whatever its columns are."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from splogcore.values.arrays import Floats, Indices, Mask, Sparse
from splogcore.values.vectors import VectorRows


@dataclass(frozen=True, eq=False)
class Features:
    """A row for each document. It knows nothing of ids or words."""

    matrix: Sparse
    is_fitted: Mask  # the other rows are placed afterwards
    vectors: VectorRows  # further columns, which are dense; there may be none

    @property
    def fitted_matrix(self) -> Sparse:
        """The rows that a fit learns from."""
        return self.matrix if self.is_fitted.all() else self.matrix[self.is_fitted]

    @cached_property
    def fitted_rows(self) -> Indices:
        """The rows that a fit learns from, in the order of a hash of their cells.

        Work done in this order owes nothing to the file's, and the first few are a fair sample.
        """
        rows = np.flatnonzero(self.is_fitted)
        salts = 1e3 * np.random.default_rng(0).random(self.matrix.shape[1])
        sums = self.matrix @ salts + (
            self.vectors[:, :2] @ [1.0, np.pi] if self.vectors.size else 0
        )
        hashes = np.sin(sums) * 1e3 % 1
        return np.asarray(rows[np.argsort(hashes[rows])])

    def transposed(self, values: Floats) -> Sparse:
        """Lay out columns by rows, for new `values` of the cells of `matrix[fitted_rows]`."""
        order = self._order_by_column
        layout = values.take(order.data, mode="clip"), order.indices, order.indptr
        return type(order)(layout, shape=order.shape)

    @cached_property
    def _order_by_column(self) -> Sparse:
        """The cells' order by column, kept as it suits every recipe and is slow to find."""
        cells = self.matrix[self.fitted_rows]
        layout = np.arange(cells.nnz, dtype=cells.indices.dtype), cells.indices, cells.indptr
        return type(cells)(layout, shape=cells.shape).T.tocsr()
