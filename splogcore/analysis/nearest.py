"""Exact nearest neighbours: by a tree in few dimensions, and by matrix products in many."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray
from scipy import sparse

from splogcore.runtime.progress import report
from splogcore.runtime.threads import THREADS, in_threads, single_threaded_blas
from splogcore.values.arrays import Floats, Indices, Mask, unit

TREE_DIMENSIONS = 8
_ASKED_OF_A_TREE = 5_000
_PAIRS_AT_ONCE, _LEAST_ASKED = 4_000_000, 32
_GROUP = 16
_CELL, _LARGEST_CELL = 200, 2_000  # points; only copies make a cell as large as that
_SEARCHED, _ROUNDS = 32, 2
_AT_ONCE = 2_000_000  # cosines
_REPORTS = 20


def nearest(points: Floats, rows: Indices, most: int) -> Indices:
    """Find the `most` nearest points of each of `rows`, nearest first and itself among them."""
    if points.shape[1] <= TREE_DIMENSIONS:
        from scipy.spatial import KDTree

        tree = KDTree(points, balanced_tree=False)
        ranks = range(1, most + 1)
        return _in_parts(lambda part: tree.query(part, ranks)[1], points[rows], _ASKED_OF_A_TREE)
    points = points - points.mean(axis=0)  # short vectors lose fewer digits
    asked = points[rows]
    at_once = max(_PAIRS_AT_ONCE // len(points), _LEAST_ASKED)
    with single_threaded_blas():
        found = _in_parts(_Search(points, most, np.float32), asked, at_once)
        if (unsure := found[:, 0] < 0).any():
            found[unsure] = _in_parts(_Search(points, most, np.float64), asked[unsure], at_once)
    return found


def to_search(points: float) -> float:
    """The bytes that a search takes, beside its copies of the points."""
    return 10 * THREADS * points * min(points, max(_PAIRS_AT_ONCE / points, _LEAST_ASKED))


def _in_parts(search: Callable[[Floats], Indices], asked: Floats, size: int) -> Indices:
    found: list[Indices] = []
    for part in in_threads(search, np.split(asked, range(size, len(asked), size))):
        report("Finding neighbours", len(found) * size / len(asked))
        found.append(part)
    return np.vstack(found)


class _Search:
    """Picks candidates in `dtype`, and ranks them in float64.

    In float32, a row of −1 stands for a result that rounding may have changed.
    """

    def __init__(self, points: Floats, most: int, dtype: DTypeLike) -> None:
        self._points, self._most = points, most
        self._kept = min(most + 5, len(points))
        squares = np.einsum("ij,ij->i", points, points)
        self._scale = float(np.sqrt(squares.max())) or 1.0
        # With a 1 added to a, a·p − ‖p‖²/2 is one product. It grows as p nears a.
        groups = max(-(-len(points) // _GROUP), self._kept)
        self._table = np.zeros((_GROUP * groups, points.shape[1] + 1), dtype)
        self._table[: len(points), :-1] = points / self._scale
        self._table[: len(points), -1] = squares / (-2 * self._scale**2)
        self._table[len(points) :, -1] = -1e30

    def __call__(self, asked: Floats) -> Indices:
        extended = np.column_stack([asked / self._scale, np.ones(len(asked))])
        nearness = extended.astype(self._table.dtype) @ self._table.T
        # The k largest lie in the k groups with the largest maxima, and those are quick to find.
        groups = nearness.shape[1] // _GROUP
        best = _largest(nearness.reshape(len(asked), _GROUP, groups).max(axis=1), self._kept)
        members = (best[:, :, None] + groups * np.arange(_GROUP)).reshape(len(asked), -1)
        rows = np.arange(len(asked))[:, None]
        candidates = np.sort(members[rows, _largest(nearness[rows, members], self._kept)])
        gaps = self._points[candidates] - asked[:, None]
        order = np.argsort(np.einsum("ijk,ijk->ij", gaps, gaps), kind="stable")
        found: Indices = candidates[rows, order[:, : self._most]]
        if self._table.dtype == np.float32 and self._kept < len(self._points):
            found[self._is_close(nearness[rows, candidates])] = -1
        return found

    def _is_close(self, nearness: NDArray[Any]) -> Mask:
        """Whether the last that is wanted and the last candidate are within rounding."""
        ascending = np.sort(nearness)
        rounding = 2 * self._table.shape[1] * np.finfo(np.float32).eps
        return np.asarray(ascending[:, -self._most] - ascending[:, 0] <= rounding)


def _largest(values: NDArray[Any], count: int) -> Indices:
    return np.argpartition(values, -count)[:, -count:]


def nearly_nearest(points: Floats, asked: Indices, most: int) -> Indices:
    """Find most of the nearest points of each of `asked`. Rows are unit, in random order."""
    rows: Any = points.astype(np.float32)
    with single_threaded_blas():
        centres = rows[: len(rows) // _CELL]
        for _ in range(_ROUNDS):
            centres = unit(_by_cell(_highest_cells(rows, centres, 1), len(centres)) @ rows)
        members = _by_cell(_highest_cells(rows, centres, 1), len(centres))
        centres, members = centres[held := np.diff(members.indptr) > 0], members[held]
        askers = _by_cell(_highest_cells(rows[asked], centres, _SEARCHED), len(centres))
        # Any points will do to start with, and later ones must differ from them.
        near = np.tile(np.arange(most), (len(asked), 1))
        cosines = rows[asked] @ rows[:most].T
        for cell in range(len(centres)):
            if not cell % (len(centres) // _REPORTS + 1):
                report("Finding neighbours", cell / len(centres))
            inside = (inside := _row(members, cell))[inside >= most][:_LARGEST_CELL]
            for some in _pieces(_row(askers, cell), len(inside)):
                found = rows[asked[some]] @ rows[inside].T
                is_better = found.max(axis=1, initial=-2) > cosines[some].min(axis=1)
                some = some[is_better]
                both = np.hstack([cosines[some], found[is_better]])
                whose = np.hstack([near[some], np.broadcast_to(inside, (len(some), len(inside)))])
                best = _highest(both, most)
                cosines[some], near[some] = (np.take_along_axis(a, best, 1) for a in (both, whose))
    return np.take_along_axis(near, np.argsort(-cosines, axis=1, kind="stable"), axis=1)


def _highest_cells(rows: Floats, centres: Floats, most: int) -> Indices:
    def of(some: Floats) -> Indices:
        return _highest(some @ centres.T, min(most, len(centres))).astype(np.int32)

    return np.vstack(list(in_threads(of, _pieces(rows, len(centres)))))


def _highest(values: Floats, most: int) -> Indices:
    return np.argpartition(values, -most, axis=1)[:, -most:]


def _by_cell(cells: Indices, count: int) -> Any:
    """Make a sparse matrix of cells by points, from the cells that each point is in."""
    starts = np.arange(len(cells) + 1) * cells.shape[1]
    layout = np.ones(cells.size, np.float32), cells.ravel(), starts
    return sparse.csc_array(layout, shape=(count, len(cells))).tocsr()


def _row(matrix: Any, row: int) -> Indices:
    return np.asarray(matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]])


def _pieces(rows: Any, width: int) -> Iterator[Any]:
    step = _AT_ONCE // max(width, 1)
    return (rows[start : start + step] for start in range(0, len(rows), step))
