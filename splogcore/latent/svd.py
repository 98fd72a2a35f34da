"""The truncated SVD of a sparse-plus-low-rank matrix, by whichever solver suits its size."""

import itertools
import math
from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from splogcore.latent import krylov
from splogcore.latent.shards import Gram, Shards, gram_of, slabs
from splogcore.runtime.progress import report
from splogcore.runtime.threads import in_threads, single_threaded_blas
from splogcore.transform.matrix import Matrix
from splogcore.values.arrays import Floats, Sparse
from splogcore.values.messages import SplogError

_DENSE_CELLS = 100_000
_GRAM_SIDE = 1_000
# Asking for this many dimensions of a large matrix is asking for it in dense form.
_MOST_DIMENSIONS = 2_000
# A singular value this small, relative to the matrix's parts, is rounding error.
_RANK_TOLERANCE = 1e-12
_FLOAT32_RANGE = 1e-4
_SQUARES_RANGE = 1e-6
_ROUGH_RANGE = 1e-5  # for the last squared value, against the squared magnitude
_TIE_TOLERANCE = 1e-9
_NARROW = 16  # NumPy scans so few columns far faster if each is contiguous


class Decomposition(NamedTuple):
    values: Floats  # (K,), descending
    loadings: Floats  # V, of shape (terms, K)
    scores: Floats  # AV, which is UΣ, of shape (documents, K)
    mix: Floats | None = None  # if given, the rest is for `late.py`: `loadings` has two columns


class _Refined(NamedTuple):
    """For a tall T: singular values, right vectors X, left vectors Y, and TᵀY."""

    values: Floats
    right: Floats
    left: Floats
    scaled_right: Floats

    def residuals(self) -> Floats:
        """Compute ‖TᵀY − Xσ‖. TX − Yσ is zero by construction."""

        def squares(rows: slice) -> Floats:
            misfit = self.scaled_right[rows] - self.right[rows] * self.values
            return np.asarray(np.einsum("ij,ij->j", misfit, misfit))

        return np.sqrt(sum(in_threads(squares, slabs(*self.scaled_right.shape)), np.zeros(1)))


def truncated_svd(
    matrix: Matrix,
    dimensions: int,
    magnitude: float,
    transposed: Callable[[Floats], Sparse] | None = None,
    is_rough: bool = False,
) -> Decomposition:
    """Find the leading singular values and vectors: `dimensions` of them, or the rank if less.

    `magnitude` is the norm if nothing had cancelled. `transposed` is a quicker way to lay the
    values of its cells out by column. With `is_rough`, a result in float32 is taken as it is,
    unless its values span more than float32 can be trusted with.
    """
    report(krylov.STAGE, 0)
    wanted = min(dimensions, *matrix.shape)
    if wanted > _MOST_DIMENSIONS:
        raise SplogError(
            f"{wanted:,} dimensions would fill the memory. Ask for {_MOST_DIMENSIONS:,} at most."
        )
    noise = _RANK_TOLERANCE * magnitude
    if math.prod(matrix.shape) <= _DENSE_CELLS:
        _, values, right = np.linalg.svd(matrix.dense(), full_matrices=False)
        kept = _rank(values[:wanted], noise)
        values, loadings = values[:kept], np.ascontiguousarray(right[:kept].T)
        # AV, and not UΣ, is as precise for a short row as for a long one.
        found = _signed(values, loadings, matrix @ loadings)
    else:
        tall, is_tall = matrix, matrix.shape[0] >= matrix.shape[1]
        if not is_tall:
            cells = transposed(matrix.values) if transposed else matrix.cells.T.tocsr()
            tall = Matrix(cells, matrix.right, matrix.left)
        found = _from_short_side(tall, is_tall, wanted, magnitude, noise, is_rough)
    report(krylov.STAGE, 1)
    return found


def _rank(values: Floats, noise: float) -> int:
    return max(1, int(np.count_nonzero(values > noise)))


def _signed(values: Floats, loadings: Floats, scores: Floats) -> Decomposition:
    signs = axis_signs(loadings)
    for array in (loadings, scores):
        _update(array, lambda slab: np.multiply(slab, signs, out=slab))
    return Decomposition(values.copy(), loadings, scores)


def _from_short_side(
    tall: Matrix, is_tall: bool, wanted: int, magnitude: float, noise: float, is_rough: bool
) -> Decomposition:
    """Decompose from the short side. `tall` is the matrix if that `is_tall`, else its transpose."""
    shards = Shards(tall)
    if tall.shape[1] > max(_GRAM_SIDE, krylov.least_side(wanted)):
        first = krylov.leading(Gram(shards, magnitude, np.float32), wanted)
        if is_rough and first and first.values[-1] > _ROUGH_RANGE:
            return _rough(shards, first, magnitude, is_tall)
        found = _checked(shards, first, magnitude, noise)
        found = found or _refined(shards, _arpack_vectors(shards, wanted), noise)
    else:
        gram, squares, vectors = _by_lapack(tall, wanted)
        if squares[-1] <= max(_SQUARES_RANGE * squares[0], noise**2):
            found = _refined(shards, vectors, noise)
        elif is_tall:
            return _signed(np.sqrt(squares), vectors, shards.times(vectors))
        else:
            return _from_documents(tall, np.sqrt(squares), vectors, gram @ vectors)
    if not is_tall:
        return _signed(found.values, found.left, found.scaled_right)
    _update(found.left, lambda slab: np.multiply(slab, found.values, out=slab))
    return _signed(found.values, found.right, found.left)


def _rough(shards: Shards, found: krylov.Ritz, magnitude: float, is_tall: bool) -> Decomposition:
    values = np.sqrt(found.values) * magnitude
    if is_tall:
        return _signed(values, found.vectors, shards.times(found.vectors))
    rough = _from_documents(shards.matrix, values, found.vectors, found.images() * magnitude**2)
    rough.scores[:, :2] = shards.transposed_times(rough.loadings)  # so that copies coincide
    return rough


def _checked(
    shards: Shards, ritz: krylov.Ritz | None, magnitude: float, noise: float
) -> _Refined | None:
    """Return Krylov's result in float32, or else in float64: the first to pass a check."""
    for is_double in (False, True):
        if ritz and is_double:
            ritz = krylov.leading(Gram(shards, magnitude, np.float64), len(ritz.values))
        if ritz is None:
            break
        found = _refined(shards, ritz.vectors, noise)
        allowed = 2 * krylov.TOLERANCE * found.values + noise
        # Values that float32 could not tell from zero may have been missed altogether.
        is_resolved = is_double or found.values[-1] > _FLOAT32_RANGE * magnitude
        if is_resolved and np.all(found.residuals() <= allowed):
            return found
    return None


def _refined(shards: Shards, vectors: Floats, noise: float) -> _Refined:
    """The exact SVD within the span of `vectors`. It wins back what TᵀT and float32 cost."""
    # Nearly orthonormal already; this small matrix makes them exactly so.
    correction = np.linalg.inv(np.linalg.cholesky(_inner(vectors, vectors))).T
    product, gram_product = shards.times_both_ways(vectors)
    squares, turn = np.linalg.eigh(correction.T @ _inner(vectors, gram_product) @ correction)
    if squares[0] > _SQUARES_RANGE * squares[-1]:
        values, turn = np.sqrt(squares[::-1]), correction @ turn[:, ::-1]
        _mix_columns(vectors, turn)
        _mix_columns(product, turn / values)
        _mix_columns(gram_product, turn / values)
        return _Refined(values, vectors, product, gram_product)
    # The small values are lost in the squares of the large.
    triangles = in_threads(lambda rows: np.linalg.qr(product[rows], "r"), slabs(*product.shape))
    _, values, turn = np.linalg.svd(np.vstack(list(triangles)) @ correction, full_matrices=False)
    kept = _rank(values, noise)
    values, turn = values[:kept], correction @ turn[:kept].T
    left = product @ (turn / values)
    return _Refined(values, vectors @ turn, left, shards.transposed_times(left))


def _inner(first: Floats, second: Floats) -> Floats:
    """Compute `first.T @ second`, a slab of rows to a thread."""
    parts = in_threads(lambda rows: first[rows].T @ second[rows], slabs(*first.shape))
    return sum(parts, np.zeros(1))


def _mix_columns(array: Floats, mix: Floats) -> None:
    _update(array, lambda slab: np.copyto(slab, slab @ mix))


def _update(array: Floats, change: Callable[[Floats], object]) -> None:
    """Change a long array in place, a slab of rows to a thread."""
    list(in_threads(lambda rows: change(array[rows]), slabs(*array.shape)))


def _by_lapack(tall: Matrix, wanted: int) -> tuple[Floats, Floats, Floats]:
    """The Gram matrix, and its leading eigenvalues and eigenvectors."""
    gram = gram_of(tall)
    report(krylov.STAGE, 0.5)
    squares, vectors = (part[..., : -wanted - 1 : -1].copy() for part in np.linalg.eigh(gram))
    return gram, squares, vectors


def _from_documents(tall: Matrix, values: Floats, vectors: Floats, images: Floats) -> Decomposition:
    """Decompose a matrix of few documents from U and TᵀTU. Most loadings are left for later."""
    mix, scores = vectors / values, images / values
    leading = tall @ mix[:, :2]
    signs = axis_signs(leading)
    mix[:, :2] *= signs
    scores[:, :2] *= signs
    return Decomposition(values, leading * signs, scores, mix)


def _arpack_vectors(shards: Shards, wanted: int) -> Floats:
    from scipy.sparse.linalg import ArpackError, LinearOperator, eigsh

    side, products = shards.shape[1], itertools.count()

    def gram_times(vector: Floats) -> Floats:
        # ARPACK does not know how long it will take, so this only creeps toward the end.
        report(f"{krylov.STAGE}, more slowly", math.tanh(next(products) / (20 * wanted)))
        return shards.times_both_ways(vector.reshape(-1, 1))[1]

    gram = LinearOperator((side, side), gram_times, dtype=np.float64)
    try:
        with single_threaded_blas():
            _, vectors = eigsh(gram, wanted, which="LA", rng=np.random.default_rng(0))
    except ArpackError as error:
        raise SplogError("The SVD did not converge. Try fewer dimensions.") from error
    return np.ascontiguousarray(vectors)


def axis_signs(loadings: Floats) -> Floats:
    """What makes each axis's largest loading positive; a tie goes to the first term."""
    order: Literal["F", "C"] = "F" if loadings.shape[1] <= _NARROW else "C"
    parts = (np.asarray(loadings[rows], order=order) for rows in slabs(*loadings.shape))
    ends = in_threads(lambda slab: (slab.max(axis=0), -slab.min(axis=0)), parts)
    highest, lowest = np.max(list(ends), axis=0)
    signs = np.where(highest > lowest, 1.0, -1.0)
    for axis in np.flatnonzero(np.isclose(highest, lowest, rtol=_TIE_TOLERANCE, atol=0)):
        column = loadings[:, axis]
        first = np.argmax(np.abs(column) >= highest[axis] * (1 - 2 * _TIE_TOLERANCE))
        signs[axis] = -1 if column[first] < 0 else 1
    return signs
