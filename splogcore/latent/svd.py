"""The truncated SVD of a sparse-plus-low-rank matrix."""

import itertools
import math

import numpy as np
from scipy import linalg
from scipy.sparse.linalg import ArpackError, LinearOperator, eigsh

from splogcore.transform.matrix import Matrix
from splogcore.values.arrays import Floats
from splogcore.values.errors import SplogError
from splogcore.values.progress import report

_STAGE = "Finding the axes"
_DENSE_CELLS = 250_000
_GRAM_SIDE = 1_500
# Asking for this many dimensions of a large matrix is asking for it in dense form.
_MOST_DIMENSIONS = 2_000
# A singular value this small, relative to the matrix's parts, is rounding error.
_RANK_TOLERANCE = 1e-12
_TIE_TOLERANCE = 1e-9


def truncated_svd(matrix: Matrix, dimensions: int) -> tuple[Floats, Floats]:
    """Descending singular values (K,) and signed term loadings (V, K), K at most the rank."""
    report(_STAGE, 0)
    wanted = min(dimensions, *matrix.shape)
    if wanted > _MOST_DIMENSIONS:
        raise SplogError(
            f"{wanted:,} dimensions would fill the memory. Ask for {_MOST_DIMENSIONS:,} at most."
        )
    if math.prod(matrix.shape) <= _DENSE_CELLS:
        _, values, right = linalg.svd(matrix.dense(), full_matrices=False, lapack_driver="gesvd")
        loadings = right.T
    else:
        values, loadings = _from_short_side(matrix, wanted)
    noise = _RANK_TOLERANCE * np.linalg.norm(matrix.row_magnitudes())
    kept = max(1, int(np.count_nonzero(values[:wanted] > noise)))
    report(_STAGE, 1)
    return values[:kept].copy(), _signed(loadings[:, :kept])


def _from_short_side(matrix: Matrix, wanted: int) -> tuple[Floats, Floats]:
    is_wide = matrix.shape[0] <= matrix.shape[1]
    wide = matrix if is_wide else matrix.T
    if wide.shape[0] <= max(_GRAM_SIDE, 2 * wanted + 1):
        basis = _lapack_basis(wide, wanted)
    else:
        basis = _arpack_basis(wide, wanted)
    # The Gram matrix squares the error. An SVD within its leading subspace wins the digits back.
    long_side, values, rotation = linalg.svd(wide.T @ basis, full_matrices=False, overwrite_a=True)
    return values, long_side if is_wide else basis @ rotation.T


def _lapack_basis(wide: Matrix, wanted: int) -> Floats:
    cross = (wide.cells @ wide.right + wide.left @ (wide.right.T @ wide.right) / 2) @ wide.left.T
    gram = (wide.cells @ wide.cells.T).toarray() + cross + cross.T
    report(_STAGE, 0.5)
    _, vectors = linalg.eigh(gram, driver="evd", overwrite_a=True)
    return np.ascontiguousarray(vectors[:, -wanted:])


def _arpack_basis(wide: Matrix, wanted: int) -> Floats:
    side, tall = wide.shape[0], wide.T
    products = itertools.count()
    # ARPACK does not know how long it will take; text needs about this many products.
    expected = 5 * wanted + 50

    def gram_product(vector: Floats) -> Floats:
        report(_STAGE, math.tanh(1.5 * next(products) / expected))
        return wide @ (tall @ vector)

    gram = LinearOperator((side, side), gram_product, dtype=np.float64)
    try:
        _, vectors = eigsh(gram, wanted, which="LA", rng=np.random.default_rng(0))
    except ArpackError as error:
        raise SplogError("The SVD did not converge. Try fewer dimensions.") from error
    return np.asarray(linalg.qr(vectors, mode="economic")[0])


def _signed(loadings: Floats) -> Floats:
    """Make each axis's largest loading positive; a tie goes to the first term."""
    sizes = np.abs(loadings)
    leader = np.argmax(sizes >= sizes.max(axis=0) * (1 - _TIE_TOLERANCE), axis=0)
    return np.ascontiguousarray(loadings * np.sign(loadings[leader, np.arange(len(leader))]))
