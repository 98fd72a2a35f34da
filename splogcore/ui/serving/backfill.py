"""Work that goes on behind a page that is already drawn, until something newer is wanted."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, Future, wait
from typing import Any

from splogcore.values.progress import report, reporting_to

_STAGE = "The map is ready. Finding the other dimensions"
# The browser gets the cores first, and someone toggling quickly never starts the work at all.
_HEAD_START_SECONDS = 1.0
_POLL_SECONDS = 0.1


class _Job:
    def __init__(self, key: Hashable, work: Callable[[], object]) -> None:
        self.key, self.stage, self.done = key, "", 0.0
        self.cancelled = threading.Event()
        self.result: Future[object] = Future()
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def _run(self, work: Callable[[], object]) -> None:
        try:
            self.cancelled.wait(_HEAD_START_SECONDS)
            self._note("", 0)
            with reporting_to(self._note):
                self.result.set_result(work())
        except Exception as error:  # raised again for whoever takes the result
            self.result.set_exception(error)

    def _note(self, stage: str, done: float) -> None:
        if self.cancelled.is_set():
            raise CancelledError
        self.stage, self.done = stage, done


class Backfill:
    """One visitor's job. On a thread of its own, a click on the map does not interrupt it."""

    def __init__(self) -> None:
        self._job: _Job | None = None

    def start(self, key: Hashable, work: Callable[[], object]) -> None:
        self.keep_only(key)
        self._job = self._job or _Job(key, work)

    def keep_only(self, key: Hashable) -> None:
        if (job := self._job) and job.key != key:
            job.cancelled.set()
            self._job = None

    def wait(self) -> None:
        while (job := self._job) and not wait([job.result], _POLL_SECONDS).done:
            report(_STAGE, job.done)

    @property
    def progress(self) -> tuple[str, float] | None:
        """The stage and how much of it is done, while there is work under way."""
        job = self._job
        return (job.stage, job.done) if job and not job.result.done() else None

    def take(self, key: Hashable) -> Any:
        """The result for `key` if it is finished, else None."""
        job = self._job
        if not (job and job.key == key and job.result.done()):
            return None
        self._job = None
        return job.result.result()
