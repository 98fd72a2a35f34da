"""Orthogonal matrices that turn the leading axes into ones that read as topics."""

import warnings
from typing import NamedTuple

import numpy as np

from splogcore.runtime.progress import report
from splogcore.values.arrays import Floats

_MOST_ROUNDS = 1000
_SETTLED = 1e-9


class Rotation(NamedTuple):
    matrix: Floats  # (L, L); its columns are the new axes
    has_settled: bool


def varimax(loadings: Floats) -> Rotation:
    """Kaiser's criterion on (terms, L) loadings: a few large ones an axis, the rest near 0."""
    turn = np.eye(loadings.shape[1])
    for done in range(_MOST_ROUNDS):
        report("Rotating the axes", done / _MOST_ROUNDS)
        turned = loadings @ turn
        squares = turned * turned
        left, _, right = np.linalg.svd(loadings.T @ (turned * (squares - squares.mean(axis=0))))
        turn, before = left @ right, turn
        if 1 - np.abs(np.sum(turn * before, axis=0)).min() < _SETTLED:
            return Rotation(turn, True)
    return Rotation(turn, False)


def ica(whitened: Floats) -> Rotation:
    """FastICA on (documents, L) scores whose columns are orthogonal, with mean square 1."""
    from sklearn.decomposition import fastica
    from sklearn.exceptions import ConvergenceWarning

    start = np.eye(whitened.shape[1])
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        _, unmixing, _, rounds = fastica(
            whitened,
            whiten=False,
            w_init=start,
            max_iter=_MOST_ROUNDS,
            tol=1e-7,
            return_n_iter=True,
        )
    # Exactly orthogonal, whatever rounding the iteration left.
    left, _, right = np.linalg.svd(unmixing.T)
    return Rotation(left @ right, rounds < _MOST_ROUNDS)
