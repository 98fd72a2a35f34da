"""The memory budget. Work that would pass it is refused, and work side by side shares it."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeAlias

from splogcore.runtime import machine
from splogcore.values.errors import SplogError

Remedy: TypeAlias = dict[str, Any]  # settings by name, with values that fit
Room: TypeAlias = AbstractContextManager[None]  # held for some work while it is entered

VARIABLE, MEGABYTE = "SPLOG_MAX_MEMORY_MB", 1_000_000
OUT_OF_MEMORY = "Out of memory. Use fewer documents, terms (max-terms) or dimensions."
_SHARE, _LIBRARIES, _LEAST = 0.85, 300 * MEGABYTE, 100 * MEGABYTE
_SMALL = 1 / 8  # of the room: such work waits for no other
_is_holding: ContextVar[bool] = ContextVar("is_holding", default=False)
_held: list[float] = []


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
    """In bytes, beside what the libraries take."""
    if (given := os.environ.get(VARIABLE)) is None:
        return max(int(_SHARE * machine.capacity()) - _LIBRARIES, _LEAST)
    if not given.isdecimal() or not int(given):
        raise SplogError(f"{VARIABLE} must be a whole number above 0, not {given!r}.")
    return int(given) * MEGABYTE


def prepare_process() -> None:
    """For the command, before it loads the libraries."""
    with suppress(SplogError):  # the first work will name a bad budget
        machine.tune_allocators(budget())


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
                machine.hand_back()
            yield
        finally:
            _is_holding.reset(token)
            _held.remove(need)
            if is_large:
                machine.hand_back()
