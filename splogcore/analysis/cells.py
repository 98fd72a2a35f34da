"""Near neighbours among very many points, sought only in the cells around each point."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse

from splogcore.latent.kmeans import unit
from splogcore.runtime.progress import report
from splogcore.runtime.threads import in_threads, single_threaded_blas
from splogcore.values.arrays import Floats, Indices

_CELL, _LARGEST_CELL = 200, 2_000  # points; only copies make a cell as large as that
_SEARCHED, _ROUNDS = 32, 2
_AT_ONCE = 2_000_000  # cosines
_REPORTS = 20


def nearly_nearest(points: Floats, asked: Indices, most: int) -> Indices:
    """For each of `asked`, the `most` nearest that are found. Rows are unit, in random order."""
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
    """Cells by points, from each point's cells."""
    starts = np.arange(len(cells) + 1) * cells.shape[1]
    layout = np.ones(cells.size, np.float32), cells.ravel(), starts
    return sparse.csc_array(layout, shape=(count, len(cells))).tocsr()


def _row(matrix: Any, row: int) -> Indices:
    return np.asarray(matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]])


def _pieces(rows: Any, width: int) -> Iterator[Any]:
    step = _AT_ONCE // max(width, 1)
    return (rows[start : start + step] for start in range(0, len(rows), step))
