"""Work that goes on behind a page that is already drawn, until it is no longer wanted."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError
from typing import TypeVar

from splogcore.runtime.memory import BusyError
from splogcore.runtime.progress import reporting_to

Value = TypeVar("Value")
# The browser gets the cores first, and someone toggling quickly never starts the work at all.
_HEAD_START_SECONDS = 1.0
_KEPT_SECONDS = 5.0


def _keep_a_while(*values: object) -> None:
    """Refer to results for a moment, so that the next job does not push them out of the cache."""
    threading.Timer(_KEPT_SECONDS, id, [values]).start()  # a daemon, like the job that starts it


class BackgroundJob(threading.Thread):
    """Work on a thread of its own, which no click interrupts. Its result is left in the cache."""

    def __init__(self, key: Hashable, work: Callable[[], object]) -> None:
        super().__init__(target=self._attempt, args=(work,), daemon=True)
        self.key, self.stage, self.done = key, "", 0.0
        self.is_awaited = True  # until a page has been drawn for its end
        self.cancelled = threading.Event()
        self._error: Exception | None = None
        self.start()

    def is_pending(self) -> bool:
        """Whether it is still at work. Raises what the work raised."""
        is_alive = self.is_alive()
        if self._error:
            raise self._error
        return is_alive

    def _attempt(self, work: Callable[[], object]) -> None:
        try:
            self.cancelled.wait(_HEAD_START_SECONDS)
            self._note("", 0)
            with reporting_to(self._note):
                _keep_a_while(work, work())
        except Exception as error:
            self._error = error

    def _note(self, stage: str, done: float) -> None:
        if self.cancelled.is_set():
            raise CancelledError
        self.stage, self.done = stage, done


class Jobs(dict[str, BackgroundJob]):
    """One tab's background jobs, by name, for as long as it is connected."""

    def __init__(self) -> None:
        self._is_closed = False

    def keep_only_for(self, name: str, key: Hashable) -> None:
        if name in self and self[name].key != key:
            self.pop(name).cancelled.set()

    def is_waiting_for(self, name: str, key: Hashable, work: Callable[[], object]) -> bool:
        """Start `work` behind the page, unless it has been started."""
        self.keep_only_for(name, key)
        if (job := self.get(name)) is None:
            job = self[name] = BackgroundJob(key, work)
        if self._is_closed:  # a run can outlast its tab by a moment
            job.cancelled.set()
        return self._is_closed or job.is_pending()

    def if_there_is_memory(
        self, name: str, key: Hashable, work: Callable[[], Value], is_due: bool, otherwise: Value
    ) -> Value | None:
        """A result that a page can do without. If it `is_due`, None until it is made behind it.

        Short of memory it is `otherwise`, and the page's next run tries again.
        """
        try:
            if is_due and self.is_waiting_for(name, key, work):
                return None
            self.keep_only_for(name, None)
            return work()
        except (BusyError, MemoryError):
            self.keep_only_for(name, None)
            return otherwise

    def cancel(self) -> None:
        while self:
            self.popitem()[1].cancelled.set()

    def close(self) -> None:
        self._is_closed = True
        self.cancel()

    def stop_if_closed(self, stage: str, done: float) -> None:
        """A listener, for the tab's other work."""
        if self._is_closed:
            raise CancelledError
