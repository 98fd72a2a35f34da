"""The memory budget. Work that would pass it is refused, and work side by side shares it."""

import ctypes
import os
import platform
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from splogcore.values.messages import SplogError

_ONLY_MAPPED = 600_000_000  # address space that libraries, LLVM and threads take, but never fill
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # as in malloc.h
_TIGHT = 1_000_000_000  # under such a budget, memory is worth more than time
_MIB = 2**20
Remedy: TypeAlias = dict[str, Any]  # settings by name, with values that fit
Room: TypeAlias = AbstractContextManager[None]  # held for some work while it is entered

VARIABLE, MEGABYTE = "SPLOG_MAX_MEMORY_MB", 1_000_000
OUT_OF_MEMORY = "Out of memory. Use fewer documents, terms (max-terms) or dimensions."
_SHARE, _LIBRARIES, _LEAST = 0.85, 300 * MEGABYTE, 100 * MEGABYTE
_SMALL = 1 / 8  # of the room: such work waits for no other
_is_holding: ContextVar[bool] = ContextVar("is_holding", default=False)
_held: list[float] = []


@cache
def capacity() -> int:
    """Give the least of the machine's memory, the container's and the process's limit, in bytes."""
    import psutil

    limits = [psutil.virtual_memory().total, *container_limits()]
    if limit := _address_limit():
        limits.append(limit - _ONLY_MAPPED)
    return int(min(limits))


def container_limits(root: Path = Path("/")) -> Iterator[int]:
    """Yield the memory limits of this process's control group and those above it."""
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, kinds, group = line.split(":", 2)
            if kinds in ("", "memory"):
                own, name = Path(group.lstrip("/")), "limit_in_bytes" if kinds else "max"
                for folder in (own, *own.parents):
                    with suppress(OSError, ValueError):  # it is not mounted, or says "max"
                        file = root / "sys/fs/cgroup" / kinds / folder / f"memory.{name}"
                        yield int(file.read_text())


def tune_allocators(budget: float, keeps_scratch: bool = False) -> None:
    """Let what is freed be used again or handed back. Call it before the libraries load.

    Left alone, Arrow and each thread keep a pool of their own, and `hand_back` empties neither.
    Scratch memory that is kept spares the next fit the cost of fresh pages.
    """
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    if is_capped := _address_limit():  # each of these would reserve much and use little
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        threading.stack_size(2 * _MIB)
    if glibc := _glibc():
        glibc.mallopt(_M_ARENA_MAX, 1)
        if is_capped or budget < _TIGHT:
            glibc.mallopt(_M_MMAP_THRESHOLD, _MIB)  # or freed arrays leave holes
        elif keeps_scratch:
            glibc.mallopt(_M_MMAP_THRESHOLD, 32 * _MIB)
            glibc.mallopt(_M_TRIM_THRESHOLD, 256 * _MIB)


def hand_back() -> None:
    """Return freed memory to the system. Otherwise the next stage's arrays could not use it."""
    import pyarrow as pa

    pa.default_memory_pool().release_unused()
    if glibc := _glibc():
        glibc.malloc_trim(0)


def _address_limit() -> int:
    """Give the limit on this process's address space, or 0 if there is none."""
    if sys.platform != "linux":
        return 0
    import resource

    return max(resource.getrlimit(resource.RLIMIT_AS)[0], 0)


@cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


@dataclass
class Keeper:
    """What a server keeps between jobs. It shares the budget with them."""

    reserved: int = 0
    admit: Callable[[float], AbstractContextManager[object]] = nullcontext  # waits for room
    trim: Callable[[], object] = tuple  # to what is reserved and what is `spare`
    idle: float = 0  # the bytes of a process that is kept for its next job
    end_idle: Callable[[], object] = tuple


KEEPER = Keeper()


class BudgetError(SplogError):
    """Work would take more memory than there is room for. The `remedy`, if any, gets past it."""

    def __init__(self, cause: str, remedy: Remedy | None = None, otherwise: str = "") -> None:
        super().__init__(cause, remedy, otherwise)
        self.remedy, self._otherwise = remedy or {}, otherwise or "Use fewer documents"

    def remedy_text(self, form: str = "{}={}", joint: str = " and ") -> str:
        """The remedy; by default as a link has it."""
        return joint.join(
            form.format(name.replace("_", "-"), str(value).strip("()").replace(" ", ""))
            for name, value in self.remedy.items()
        )

    def worded(self, remedy: str) -> str:
        return f"{self.args[0]} {remedy if self.remedy else self._otherwise}, or raise {VARIABLE}."

    def __str__(self) -> str:
        return self.worded(f"Set {self.remedy_text()}")


class BusyError(SplogError):
    """Work would fit, but for what other work holds at present."""


def budget() -> int:
    """Give the memory budget in bytes, beside what the libraries take."""
    if (given := os.environ.get(VARIABLE)) is None:
        return max(int(_SHARE * capacity()) - _LIBRARIES, _LEAST)
    if not given.isdecimal() or not int(given):
        raise SplogError(f"{VARIABLE} must be a whole number above 0, not {given!r}.")
    return int(given) * MEGABYTE


def prepare_process() -> None:
    """Tune the command's allocators, before it loads the libraries."""
    with suppress(SplogError):  # the first work will name a bad budget
        tune_allocators(budget())


def room() -> int:
    """What one stage of the work may take."""
    return max(budget() - KEEPER.reserved, budget() // 2)


def spare() -> float:
    """The room that the work under way leaves."""
    return max(room() - sum(_held) - KEEPER.idle, 0)


def fits(need: float) -> bool:
    return need <= room()


def first_fitting(values: Iterable[Any], need: Callable[[Any], float]) -> Any:
    """Return the first of `values` whose need fits, or None if none does."""
    return next((value for value in values if fits(need(value))), None)


def round_numbers(low: int, high: int) -> list[int]:
    """Those worth suggesting, in rising order."""
    numbers = (step * 10**power for power in range(10) for step in (1, 2, 3, 4, 5, 6, 8))
    return [number for number in numbers if low <= number <= high]


def refusal(need: float, work: str, remedy: Remedy | None, otherwise: str = "") -> BudgetError:
    return BudgetError(
        f"{work} would take about {-(-need // MEGABYTE):,.0f} MB of memory, and there is room "
        f"for {room() // MEGABYTE:,} MB.",
        remedy,
        otherwise,
    )


def require(
    need: float, work: str, remedy: Callable[[], Remedy] = dict, otherwise: str = ""
) -> None:
    if not fits(need):
        raise refusal(need, work, remedy(), otherwise)


def taking(
    need: float, work: str, remedy: Callable[[], Remedy] = dict, otherwise: str = ""
) -> Room:
    """Refuse `work` now if it can never fit. Entering waits until other work leaves it room."""
    require(need, work, remedy, otherwise)
    return holding(need)


@contextmanager
def holding(need: float) -> Iterator[None]:
    """Hold this much room, or all of it. On a server, large work first waits in the queue."""
    need = min(need, room())
    # Work inside other work must not wait, since the two might wait for each other.
    is_large = need > _SMALL * room() and not _is_holding.get()
    with KEEPER.admit(need) if is_large else nullcontext():
        _held.append(need)
        token = _is_holding.set(True)
        try:
            if is_large:
                if not spare():
                    KEEPER.end_idle()
                KEEPER.trim()
                hand_back()
            yield
        finally:
            _is_holding.reset(token)
            _held.remove(need)
            if is_large:
                hand_back()
