"""Spherical k-means. It is seeded, so the same rows in the same order give the same centres."""

from functools import partial
from typing import Any

import numpy as np

from splogcore.transform.matrix import inverse
from splogcore.values.arrays import Floats, Indices
from splogcore.values.progress import report
from splogcore.values.threads import in_threads

STAGE = "Finding themes"
_MOST_ROUNDS = 60
_SETTLED = 1e-3  # the share of points that may still be moving
_SAME = 1e-5  # of 1 − cosine: all that float32 can tell apart
_CANDIDATES = 4


def unit(rows: Floats) -> Floats:
    return np.asarray(rows * inverse(np.linalg.norm(rows, axis=1))[:, None])


def centres_of(rows: Floats, count: int, starts: int = 1) -> Floats:
    """Unit centres (count, K) for the directions of `rows`; fewer, if too few of those differ."""
    # Rounded, so that the solver's last digits decide no tie.
    points: Any = unit(rows).round(6).astype(np.float32)
    tries = []
    for found in in_threads(partial(_settled, points, count), range(starts)):
        tries.append(found)
        report(STAGE, len(tries) / starts)
    return unit(max(tries, key=lambda sums: np.linalg.norm(sums, axis=1).sum()))


def nearest(rows: Floats, centres: Floats) -> Indices:
    """The centre with the highest cosine. A tie goes to the first."""
    return np.asarray((rows @ centres.T).round(10).argmax(axis=1))


def _settled(points: Floats, count: int, seed: int) -> Floats:
    """The sum of each cluster. Their lengths add up to the cosines that k-means maximizes."""
    centres = _spread_out(points, count, np.random.default_rng(seed))
    marks = np.eye(len(centres), dtype=points.dtype)
    labels = (points @ centres.T).argmax(axis=1)
    sums = (marks[labels].T @ points).astype(np.float64)
    for _ in range(_MOST_ROUNDS):
        before, labels = labels, (points @ unit(sums).T.astype(points.dtype)).argmax(axis=1)
        moved = np.flatnonzero(labels != before)
        sums += (marks[labels[moved]] - marks[before[moved]]).T @ points[moved]
        if len(moved) <= _SETTLED * len(points):
            break
    return np.asarray(sums[np.unique(labels)])


def _spread_out(points: Floats, count: int, rng: np.random.Generator) -> Floats:
    """Greedy k-means++: each next centre is the best of a few that are far from the others."""
    chosen = [rng.integers(len(points))]
    gaps = 1 - points @ points[chosen[0]]
    while len(chosen) < count and (odds := np.cumsum(gaps * (gaps > _SAME), dtype=float))[-1]:
        candidates = np.searchsorted(odds, rng.random(_CANDIDATES) * odds[-1])
        after = np.minimum(gaps, 1 - points[candidates] @ points.T)
        best = after.sum(axis=1).argmin()
        chosen.append(candidates[best])
        gaps = after[best]
    return points[chosen]
