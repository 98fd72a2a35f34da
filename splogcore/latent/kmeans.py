"""Spherical k-means. It is seeded, so the same rows in the same order give the same centres."""

from functools import partial
from typing import Any

import numpy as np

from splogcore.runtime.progress import report
from splogcore.runtime.threads import in_threads
from splogcore.values.arrays import Floats, unit

STAGE = "Finding themes"
_MOST_ROUNDS = 60
_ROUGH, _SETTLED = 2e-2, 1e-3  # the share of points that may still be moving
_SAME = 1e-5  # of 1 − cosine: all that float32 can tell apart
_CANDIDATES = 4


def centres_of(rows: Floats, count: int, starts: int = 1) -> Floats:
    """Find unit centres (count, K) for the directions of `rows`; fewer, if too few differ."""
    # Rounded, so that the solver's last digits decide no tie.
    points: Any = unit(rows).round(6).astype(np.float32)
    tries = []
    for found in in_threads(partial(_clustered, points, count), range(starts)):
        tries.append(found)
        report(STAGE, len(tries) / starts)
    return unit(max(tries, key=lambda sums: np.linalg.norm(sums, axis=1).sum()))


def _clustered(points: Floats, count: int, seed: int) -> Floats:
    """The sum of each cluster. Their lengths add up to the cosines that k-means maximizes.

    Finding too many and merging them misses fewer real clusters than starting again does.
    """
    sums = _settled(points, _spread_out(points, 2 * count, np.random.default_rng(seed)), _ROUGH)
    while len(sums) > count:
        products = sums @ sums.T
        squares, lengths = products.diagonal(), np.sqrt(products.diagonal())
        together = np.sqrt(np.maximum(squares[:, None] + squares + 2 * products, 0))
        loss = (lengths[:, None] + lengths - together).round(6)
        np.fill_diagonal(loss, np.inf)
        kept, merged = divmod(loss.argmin(), len(sums))
        sums[kept] += sums[merged]
        sums = np.delete(sums, merged, axis=0)
    return _settled(points, unit(sums).astype(points.dtype), _SETTLED)


def _settled(points: Floats, centres: Floats, still_moving: float) -> Floats:
    """Run Lloyd's rounds until few points move, and return each cluster's sum."""
    marks = np.eye(len(centres), dtype=points.dtype)
    labels = (points @ centres.T).argmax(axis=1)
    sums = (marks[labels].T @ points).astype(np.float64)
    for _ in range(_MOST_ROUNDS):
        before, labels = labels, (points @ unit(sums).T.astype(points.dtype)).argmax(axis=1)
        moved = np.flatnonzero(labels != before)
        sums += (marks[labels[moved]] - marks[before[moved]]).T @ points[moved]
        if len(moved) <= still_moving * len(points):
            break
    return np.asarray(sums[np.unique(labels)])


def _spread_out(points: Floats, count: int, rng: np.random.Generator) -> Floats:
    """Seed by greedy k-means++: each next centre is the best of a few far from the others."""
    chosen = [rng.integers(len(points))]
    gaps = 1 - points @ points[chosen[0]]
    while len(chosen) < count and (odds := np.cumsum(gaps * (gaps > _SAME), dtype=float))[-1]:
        candidates = np.searchsorted(odds, rng.random(_CANDIDATES) * odds[-1])
        after = np.minimum(gaps, 1 - points[candidates] @ points.T)
        best = after.sum(axis=1).argmin()
        chosen.append(candidates[best])
        gaps = after[best]
    return points[chosen]
