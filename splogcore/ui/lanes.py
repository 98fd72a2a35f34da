"""Bound the work that runs at once, so that one visitor's large job cannot stop the rest."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from splogcore.values.progress import report
from splogcore.values.wording import counted

_POLL_SECONDS = 0.2
_holding: ContextVar["Lane | None"] = ContextVar("lane", default=None)


class Lane:
    """So many jobs at a time, first come first served. Those waiting are told so."""

    def __init__(self, places: int) -> None:
        self._free = places
        self._waiting: deque[object] = deque()
        self._changed = threading.Condition()

    @contextmanager
    def turn(self) -> Iterator[None]:
        self._enter()
        token = _holding.set(self)
        try:
            yield
        finally:
            if _holding.get() is self:
                self._leave()
            _holding.reset(token)

    def _enter(self) -> None:
        ticket = object()
        with self._changed:
            self._waiting.append(ticket)
        try:
            while True:
                with self._changed:
                    if self._changed.wait_for(
                        lambda: self._free and self._waiting[0] is ticket, _POLL_SECONDS
                    ):
                        self._free -= 1
                        return
                    ahead = self._waiting.index(ticket) + 1
                report(f"The server is busy: {counted(ahead, 'job')} ahead of yours", 0)
        finally:
            with self._changed:
                self._waiting.remove(ticket)
                self._changed.notify_all()

    def _leave(self) -> None:
        with self._changed:
            self._free += 1
            self._changed.notify_all()


@contextmanager
def stepping_aside() -> Iterator[None]:
    """A job that waits for another gives up its place meanwhile, or both could wait for ever."""
    if (lane := _holding.get()) is None:
        yield
        return
    lane._leave()
    _holding.set(None)
    try:
        yield
    finally:
        lane._enter()
        _holding.set(lane)
