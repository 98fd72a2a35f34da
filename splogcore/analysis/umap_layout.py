"""UMAP, in a process of its own: its compiler holds the interpreter, and two fits at once abort."""

import atexit
import io
import os
import queue
import subprocess
import sys
import threading
from pathlib import Path
from typing import IO

import numpy as np

from splogcore.analysis.scores import directions, nearest_others
from splogcore.values.arrays import Floats
from splogcore.values.errors import SplogError
from splogcore.values.progress import report

FEWEST_POINTS, MOST_POINTS = 5, 100_000
_NEIGHBOURS = 15  # UMAP's default, which counts the point itself
_POLL_SECONDS = 0.2


class _Worker:
    """Kept between fits, since starting it takes longer than most of them."""

    def __init__(self) -> None:
        script = Path(__file__).with_name("umap_worker.py")
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            [sys.executable, "-P", script], stdin=pipe, stdout=pipe, env=_environment()
        )
        atexit.register(self.process.kill)
        self._lines: queue.Queue[bytes] = queue.Queue()
        threading.Thread(target=self._listen, args=(self.process.stdout,), daemon=True).start()
        self.is_busy = False

    def _listen(self, output: IO[bytes]) -> None:
        for line in output:
            self._lines.put(line)
        self._lines.put(b"")

    def lay_out(self, job: bytes) -> Floats:
        assert self.process.stdin
        if self.is_busy:  # with a fit that nobody waits for now
            self._answer()
        self.is_busy = True
        self.process.stdin.write(len(job).to_bytes(8, "little") + job)
        self.process.stdin.flush()
        return self._answer()

    def _answer(self) -> Floats:
        stage, done = "Starting UMAP, which is slow the first time", 0.0
        while True:
            report(stage, done)
            try:
                kind, _, rest = self._lines.get(timeout=_POLL_SECONDS).partition(b" ")
            except queue.Empty:
                continue
            if kind == b"progress":
                stage, done = "Running UMAP", float(rest)
            elif kind == b"layout":
                self.is_busy = False
                return np.frombuffer(bytes.fromhex(rest.decode()), np.float64).reshape(-1, 2)
            else:
                raise BrokenPipeError


_turn = threading.Lock()
_workers: list[_Worker] = []


def umap_layout(scores: Floats) -> Floats:
    """A seeded layout (n, 2) of `scores` (n, K) by cosine, centred on the origin."""
    if not FEWEST_POINTS <= len(scores) <= MOST_POINTS:
        raise SplogError(
            f"UMAP takes {FEWEST_POINTS} to {MOST_POINTS:,} points, and there are {len(scores):,}."
        )
    points = directions(scores)
    others = nearest_others(points, _NEIGHBOURS - 1)
    near = np.column_stack([np.arange(len(points)), others])
    distances = np.column_stack([1 - np.sum(points * points[rows], axis=1) for rows in near.T])
    job = io.BytesIO()
    np.savez(job, points=points.astype(np.float32), near=near, distances=distances.clip(0))
    while not _turn.acquire(timeout=_POLL_SECONDS):
        report("Waiting for another UMAP to finish", 0)
    try:
        if not _workers or _workers[0].process.poll() is not None:
            _workers[:] = [_Worker()]
        layout = _workers[0].lay_out(job.getvalue())
    except OSError as error:
        _workers.clear()
        raise SplogError("UMAP stopped before it finished. Try it on fewer points.") from error
    finally:
        _turn.release()
    return np.asarray(layout - layout.mean(axis=0))


def _environment() -> dict[str, str]:
    """One thread, so that UMAP leaves the other cores to the pages."""
    return os.environ | {"NUMBA_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
