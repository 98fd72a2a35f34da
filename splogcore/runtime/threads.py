"""Threads for work that releases the interpreter lock."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, ExitStack, contextmanager
from contextvars import ContextVar, copy_context
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, TypeVar

from splogcore.runtime.progress import report, reporting_to, while_set

Item = TypeVar("Item")
Result = TypeVar("Result")

# Past this many, sparse products wait on memory and not on cores.
_MOST_THREADS = 8
_REPORT_SECONDS = 0.05
_cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
THREADS = min(_cores or 1, _MOST_THREADS)
_is_apart: ContextVar[bool] = ContextVar("is_apart", default=False)
_is_crowded: ContextVar[Callable[[], bool]] = ContextVar("is_crowded", default=bool)
BATCH_CHARACTERS = 2_000_000


def on_one_thread_while(is_crowded: Callable[[], bool]) -> AbstractContextManager[None]:
    """Keep to one thread in a crowd: short jobs get more done on a core each than by sharing."""
    return while_set(_is_crowded, is_crowded)


def on_threads_apart() -> AbstractContextManager[None]:
    """Give long work threads of its own, so that short work never waits behind its pieces."""
    return while_set(_is_apart, True)


@cache
def _pool(process: int, is_apart: bool) -> ThreadPoolExecutor:
    """Make the threads. Each process has its own, as a fork inherits a pool but not its threads."""
    return ThreadPoolExecutor(THREADS, "splog")


def in_threads(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Map in order on threads, only a few items ahead. `work` must not call this itself."""
    if _is_crowded.get()():
        yield from map(work, items)
        return
    pending: deque[Future[Result]] = deque()
    for item in items:
        pending.append(_pool(os.getpid(), _is_apart.get()).submit(work, item))
        if len(pending) > THREADS:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def side_by_side(works: Sequence[Callable[[], Result]]) -> list[Result]:
    """Do each work on a thread of its own. All pause or stop when the caller's listener does."""
    reporting, latest, is_wanted = threading.Lock(), ("", 0.0), True
    futures: list[Future[Result]] = []

    def note(stage: str, done: float) -> None:
        nonlocal latest
        with reporting:
            latest = stage, done
        if not is_wanted:
            raise CancelledError

    def fill_the_cores() -> bool:
        return sum(not future.done() for future in futures) >= THREADS

    with ThreadPoolExecutor(len(works), "splog") as pool:
        try:
            with reporting_to(note), on_one_thread_while(fill_the_cores):
                futures += [pool.submit(copy_context().run, work) for work in works]
            while wait(futures, _REPORT_SECONDS).not_done:
                with reporting:
                    report(*latest)
        finally:
            is_wanted = False
    return [future.result() for future in futures]


class _BlasLimit:
    """Keeps BLAS to one thread while it is entered.

    BLAS's idle threads spin, and take the cores from ours. The limit is process-wide.

    SciPy brings a BLAS of its own, so enter again after an import that may have loaded it.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._holders = self._modules = 0
        self._limits = ExitStack()

    @contextmanager
    def __call__(self) -> Iterator[None]:
        with self._lock:
            if not self._holders or self._modules != len(sys.modules):
                self._modules = len(sys.modules)
                libraries = _libraries(self._modules)
                self._limits.enter_context(libraries.limit(limits=1, user_api="blas"))
            self._holders += 1
        try:
            yield
        finally:
            with self._lock:
                self._holders -= 1
                if not self._holders:
                    self._limits.close()


@lru_cache(1)
def _libraries(modules: int) -> Any:
    """Find the libraries that use threads. That is slow, and only an import can add one."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


single_threaded_blas = _BlasLimit()


def batches_of(
    texts: Sequence[str], stage: str = "Counting words", shrink: int = 1
) -> Iterator[Sequence[str]]:
    """Yield the texts a few megabytes at a time, so that memory does not follow the corpus."""
    import numpy as np  # the server starts without it

    ends = np.cumsum(np.fromiter(map(len, texts), np.intp, len(texts)) + 1)
    cuts = np.flatnonzero(np.diff(ends * shrink // BATCH_CHARACTERS)) + 1
    for start, stop in pairwise([0, *cuts.tolist(), len(texts)] if texts else []):
        report(stage, start / len(texts))
        yield texts[start:stop]
