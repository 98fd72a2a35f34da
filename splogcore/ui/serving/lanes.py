"""Bound the work that runs at once, so that one visitor's large job cannot stop the rest."""

import math
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial

from splogcore.values.progress import report
from splogcore.values.wording import counted

_POLL_SECONDS, _GIVE_WAY_SECONDS = 0.1, 0.5
_MOST_OVERDUE = 3
_holding: ContextVar["Lane | None"] = ContextVar("lane", default=None)


class Lane:
    """So many jobs at a time, first come first served. Those waiting are told so.

    A job that runs past `patience` seconds stops holding up the queue, unless several have.
    """

    def __init__(self, places: int, patience: float = math.inf) -> None:
        self._places, self._patience = places, patience
        self._running: dict[int, float] = {}  # when each thread began
        self._waiting: deque[int] = deque()
        self._changed = threading.Condition()

    @contextmanager
    def turn(self) -> Iterator[None]:
        self.enter()
        token = _holding.set(self)
        try:
            yield
        finally:
            _holding.reset(token)
            self.leave()

    def is_crowded(self) -> bool:
        return len(self._running) + len(self._waiting) > 1

    def give_way(self) -> None:
        """Wait for this lane to empty, but not so long that the caller starves."""
        with self._changed:
            self._changed.wait_for(lambda: not (self._running or self._waiting), _GIVE_WAY_SECONDS)

    def enter(self) -> None:
        me = threading.get_ident()
        with self._changed:
            self._waiting.append(me)
        try:
            while True:
                with self._changed:
                    if self._changed.wait_for(partial(self._admits, me), _POLL_SECONDS):
                        self._running[me] = time.monotonic()
                        return
                    ahead = self._waiting.index(me) + len(self._running)
                report(f"The server is busy: {counted(ahead, 'job')} ahead of yours", 0)
        finally:
            with self._changed:
                self._waiting.remove(me)
                self._changed.notify_all()

    def _admits(self, thread: int) -> bool:
        overdue = sum(time.monotonic() - start > self._patience for start in self._running.values())
        room = self._places + min(overdue, _MOST_OVERDUE)
        return self._waiting[0] == thread and len(self._running) < room

    def leave(self) -> None:
        with self._changed:
            self._running.pop(threading.get_ident(), None)  # gone, if it failed while aside
            self._changed.notify_all()


@contextmanager
def stepping_aside() -> Iterator[None]:
    """A job that waits for another gives up its place meanwhile, or both could wait for ever."""
    if (lane := _holding.get()) is None:
        yield
        return
    lane.leave()
    token = _holding.set(None)
    try:
        yield
    finally:
        _holding.reset(token)
    lane.enter()
