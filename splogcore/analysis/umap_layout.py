"""UMAP, in a process of its own: its compiler holds the interpreter, and two fits at once abort."""

import math
import threading
from contextlib import suppress
from functools import cache

import numpy as np

from splogcore.analysis.nearest import to_search
from splogcore.analysis.scores import directions, nearest_others
from splogcore.analysis.umap_absence import NoUmapError, why_umap_is_missing
from splogcore.analysis.umap_worker import serve
from splogcore.runtime import memory
from splogcore.runtime.progress import report
from splogcore.values.arrays import Floats
from splogcore.values.messages import SplogError

FEWEST_POINTS, MOST_POINTS = 5, 100_000
_NEIGHBOURS = 15  # UMAP's default, which counts the point itself
_POLL_SECONDS = 0.2
# One thread, so that UMAP leaves the other cores to the pages.
_ENVIRONMENT = {"NUMBA_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
_turn = threading.Lock()


class _Worker:
    """UMAP's process. It is slow to start, so it is kept until other work needs its memory."""

    def __init__(self) -> None:
        from loky.backend import get_context

        # Unlike multiprocessing's own processes, loky's do not run the caller's script again.
        context = get_context("loky")
        self._pipe, far_end = context.Pipe()
        far_lifeline, self._lifeline = context.Pipe(duplex=False)
        ends = [far_end, far_lifeline]
        self.process = context.Process(target=serve, args=ends, daemon=True, env=_ENVIRONMENT)
        with far_end, far_lifeline:
            self.process.start()
        self._is_busy = False

    def lay_out(self, *job: object) -> Floats:
        if self._is_busy:  # with a fit that nobody waits for now
            self._answer()
        self._is_busy = True
        self._pipe.send(job)
        try:
            return self._answer()
        finally:
            if self._is_busy:
                with suppress(OSError):
                    self._pipe.send(None)  # it may give up

    def _answer(self) -> Floats:
        stage, done = "Starting UMAP, which is slow the first time", 0.0
        while True:
            report(stage, done)
            if self._pipe.poll(_POLL_SECONDS):
                if not isinstance(answer := self._pipe.recv(), float):
                    self._is_busy = False
                    return np.asarray(answer, np.float64)
                stage, done = "Running UMAP", answer


_worker = cache(_Worker)


def room_for_umap(points: int, dimensions: int, held: float) -> memory.Room:
    """Take room for both processes beside the `held` bytes of the fit, or refuse at once."""
    if reason := why_umap_is_missing():
        raise NoUmapError(reason)
    if not FEWEST_POINTS <= points <= MOST_POINTS:
        raise SplogError(
            f"UMAP takes {FEWEST_POINTS} to {MOST_POINTS:,} points, and there are {points:,}."
        )
    need = held + _of_worker(points) + 48 * points * dimensions + to_search(points)
    enough = 50 * math.ceil(need * memory.budget() / memory.room() / (50 * memory.MEGABYTE))
    otherwise = f"A budget of {enough:,} MB would do. Go without UMAP"
    return memory.taking(need, f"UMAP on {points:,} points", dict, otherwise)


def umap_layout(scores: Floats, held: float = 0) -> Floats:
    """A seeded layout (n, 2) of `scores` (n, K) by cosine, centred on the origin."""
    with room_for_umap(len(scores), scores.shape[1], held):
        return _laid_out(scores)


def _of_worker(points: int) -> float:
    """Estimate the worker's bytes, most of which are Numba's compiler."""
    return 360 * memory.MEGABYTE + 3_400 * points


def _end_if_idle() -> None:
    if memory.KEEPER.idle and _turn.acquire(blocking=False):
        try:
            _worker().process.terminate()
            _worker().process.join()
            memory.KEEPER.idle = 0
        finally:
            _turn.release()


def _laid_out(scores: Floats) -> Floats:
    points = directions(scores)
    others = nearest_others(scores, _NEIGHBOURS - 1, "cosine")
    near = np.column_stack([np.arange(len(points)), others])
    distances = np.column_stack([1 - np.sum(points * points[rows], axis=1) for rows in near.T])
    job = points.astype(np.float32), near, distances.clip(0).astype(np.float32)
    while not _turn.acquire(timeout=_POLL_SECONDS):
        report("Waiting for another UMAP to finish", 0)
    try:
        memory.KEEPER.idle = 0
        if not _worker().process.is_alive():
            _worker.cache_clear()
        layout = _worker().lay_out(*job)
    except (EOFError, OSError) as error:
        _worker.cache_clear()
        raise SplogError("UMAP stopped before it finished. Try it on fewer points.") from error
    finally:
        memory.KEEPER.idle = _of_worker(len(points)) * _worker.cache_info().currsize
        memory.KEEPER.end_idle = _end_if_idle
        _turn.release()
    return np.asarray(layout - layout.mean(axis=0))
