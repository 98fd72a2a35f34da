"""The one queue for all heavy work. Each result is computed once, however many ask for it."""

import gc
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from typing import TypeVar, cast

from splogcore.runtime.memory import BusyError, hand_back, room
from splogcore.runtime.progress import pausing_for, report, while_set
from splogcore.runtime.threads import on_one_thread_while, on_threads_apart
from splogcore.study.cache import Key
from splogcore.ui.serving.results import Held, Results
from splogcore.values.messages import counted

Value = TypeVar("Value")
_POLL_SECONDS, _GIVE_WAY_SECONDS = 0.1, 0.5
_MOST_OVERDUE, _MOST_POLLS_SKIPPED = 6, 5
_MOST_IN_USE = 2 / 3
_FULL = "The server is busy: other large maps fill its memory. Reload the page in a minute."


class _Lane(Enum):
    """What a job asks for: a place among the small jobs or the large, or bytes of memory."""

    SMALL = auto()
    LARGE = auto()
    MEMORY = auto()
    NONE = auto()  # it runs in the place of the job that asked for it


@dataclass(eq=False)
class _Job:
    key: Key
    lane: _Lane
    outer: "_Job | None"  # the job that asked for it
    amount: float = 1
    is_spare: bool = False
    started: float = 0
    found: Held | None = None  # by another job, while this one waited
    called: threading.Event = field(default_factory=threading.Event)
    thread: int = field(default_factory=threading.get_ident)


class Turn:
    """The right to draw a page. Pages side by side would only fight for the interpreter.

    Without it, the median wait in a class of a hundred was three times as long.
    """

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._line, self._passed = threading.Lock(), threading.Condition()
        self._holder: int | None = None

    def take(self) -> None:
        """Wait for the turn, but only for `patience` seconds if a page keeps it."""
        if self._holder != threading.get_ident():
            with self._line, self._passed:
                self._passed.wait_for(lambda: self._holder is None, self._patience)
                self._holder = threading.get_ident()

    def pass_on(self) -> None:
        with self._passed:
            if self._holder == threading.get_ident():
                self._holder = None
                self._passed.notify()


_current: ContextVar[_Job | None] = ContextVar("job", default=None)


class WorkQueue:
    """Admits all work by one rule: a job starts when its lane has room for it, in their order.

    Large jobs have places of their own, so they hold up no small one. A small job that runs past
    `patience` seconds gives up its place, unless several have.
    """

    def __init__(self, results: Results, places: int, large_places: int, patience: float) -> None:
        self._results, self._patience = results, patience
        self._places, self._large_places = places, large_places
        self._jobs: list[_Job] = []
        self._drawing: dict[int, float] = {}  # each page's thread, and its CPU time at the start
        self._slow: set[int] = set()  # those of them that have worked for long
        self._changed, self._turn = threading.Condition(), Turn(_POLL_SECONDS)

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Mark a page as being drawn, so that slower work gives way to it."""
        self._drawing[thread := threading.get_ident()] = time.thread_time()
        self._turn.take()
        try:
            yield
        finally:
            self._turn.pass_on()
            with self._changed:
                del self._drawing[thread]
                self._slow.discard(thread)
                self._changed.notify_all()

    @property
    def large_jobs(self) -> int:
        return len(self._in_lane(_Lane.LARGE))

    def holds(self, key: Key) -> bool:
        return self._results.find(key) is not None

    def get(
        self,
        key: Key,
        compute: Callable[[], Value],
        is_large: bool = False,
        keep: bool = True,
        is_spare: bool = False,
    ) -> Value:
        """Return a result in its turn. A job that `is_spare` gives way to all others."""
        if found := self._results.find(key):
            return cast(Value, found.value)
        outer, lane = _current.get(), _Lane.LARGE if is_large else _Lane.SMALL
        job = _Job(key, _Lane.NONE if outer else lane, outer, is_spare=is_spare)
        with self._admitted(job):
            value = cast(Value, job.found.value) if job.found else self._computed(job, compute)
            if keep and not job.found:
                self._results.put(key, value)
        if job.lane is _Lane.LARGE and not job.found:
            hand_back()  # its scratch memory, and the results that it pushed out
        if job.thread in self._drawing and not job.outer:
            self._turn.take()
        return value

    def room_for(self, need: float) -> AbstractContextManager[None]:
        """Wait in line for so many bytes, and hold them."""
        return self._admitted(_Job((object(),), _Lane.MEMORY, _current.get(), need))

    @contextmanager
    def _admitted(self, job: _Job) -> Iterator[None]:
        """Wait until the job may start, or until another has brought its result."""
        with self._changed:
            self._jobs.append(job)
            self._jobs.sort(key=lambda one: (not one.outer, one.is_spare))
            under_way = (one.key for one in self._jobs if one.started)
            if job.lane is _Lane.LARGE or job.key in under_way:
                self._changed.notify_all()  # a spare job may now hold it up
        try:
            # If the same work is under way and then fails or is cancelled, this job takes it over.
            self._call_those_due()
            if not job.called.is_set():
                self._turn.pass_on()
            # A long line would spend the cores on looking, so those at its back look less often.
            while not job.called.wait(
                _POLL_SECONDS * min(self._ahead_of(job), _MOST_POLLS_SKIPPED)
            ):
                report(
                    f"The server is busy: {counted(self._ahead_of(job), 'job')} ahead of yours", 0
                )
                self._call_those_due()
            yield
        finally:
            with self._changed:
                self._jobs.remove(job)
                self._call_those_due()
                self._changed.notify_all()

    def _call_those_due(self) -> None:
        with self._changed:
            for job in (one for one in self._jobs if not one.called.is_set()):
                if found := self._results.find(job.key):
                    job.found = found
                elif self._may_start(job):
                    job.started = time.monotonic()
                else:
                    continue
                job.called.set()

    def _may_start(self, job: _Job) -> bool:
        running = [other for other in self._in_lane(job.lane) if other.started]
        is_under_way = any(other.started and other.key == job.key for other in self._jobs)
        wanted = job.amount + sum(other.amount for other in running)
        return not is_under_way and wanted <= self._size_of(job.lane, running)

    def _size_of(self, lane: _Lane, running: list[_Job]) -> float:
        since = time.monotonic() - self._patience
        overdue = sum(one.started < since or one.thread in self._slow for one in running)
        return {
            _Lane.SMALL: self._places + min(overdue, _MOST_OVERDUE),
            _Lane.LARGE: self._large_places,
            _Lane.MEMORY: room(),
            _Lane.NONE: math.inf,
        }[lane]

    def _in_lane(self, lane: _Lane) -> list[_Job]:
        """List the jobs that run or wait there. One that waits for other work needs no place."""
        jobs = list(self._jobs)
        idle = {job.outer for job in jobs if not job.started}
        return [job for job in jobs if job.lane is lane and job not in idle]

    def _ahead_of(self, job: _Job) -> int:
        rivals = self._in_lane(job.lane)
        return max(1, rivals.index(job) if job in rivals else 0)

    def _computed(self, job: _Job, compute: Callable[[], Value]) -> Value:
        if job.outer:
            return compute()
        with while_set(_current, job):
            if job.lane is _Lane.LARGE:
                self._make_room()
                with on_threads_apart(), pausing_for(partial(self._give_way, job)):
                    return compute()
            with on_one_thread_while(partial(self._is_crowded, job)), pausing_for(self._let_by):
                return compute()

    def _make_room(self) -> None:
        """Refuse a job if those in line, which keep their inputs, already fill the memory."""

        def is_full() -> bool:
            return self._results.trim() > _MOST_IN_USE * room()

        if is_full():
            gc.collect()  # a failed job's traceback still refers to its inputs
            if is_full() and self.large_jobs > 1:
                raise BusyError(_FULL)

    def _is_crowded(self, job: _Job) -> bool:
        """Whether other pages are being drawn, or other small jobs are running."""
        pages = self._drawing.keys() - {job.thread}
        return bool(pages) or any(other.key != job.key for other in self._in_lane(_Lane.SMALL))

    def _let_by(self) -> None:
        """Pause a page that turns out slow, in a crowd. That halves a class's longest waits."""
        own, now = threading.get_ident(), time.thread_time()
        self._turn.pass_on()
        if now - self._drawing.get(own, now) <= self._patience:
            return

        def may_go_on() -> bool:
            waiting = {j.thread for j in self._jobs if j.lane is _Lane.LARGE or not j.started}
            others = self._drawing.keys() - waiting - {own}
            return len(others) < 2 or others <= self._slow

        with self._changed:
            self._slow.add(own)
            self._changed.wait_for(may_go_on, _GIVE_WAY_SECONDS)

    def _give_way(self, job: _Job) -> None:
        """Wait for more urgent work, but not so long as to starve or to hold someone up."""
        self._turn.pass_on()

        def may_go_on() -> bool:
            if not job.is_spare:
                return not self._in_lane(_Lane.SMALL)
            own = [one.key for one in self._jobs if job in (one, one.outer)]
            waiting = (one for one in self._jobs if not (one.started or one.is_spare))
            is_in_the_way = any(one.lane is _Lane.LARGE or one.key in own for one in waiting)
            return is_in_the_way or not self._is_crowded(job)

        with self._changed:
            self._changed.wait_for(may_go_on, _GIVE_WAY_SECONDS)
