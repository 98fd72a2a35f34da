"""Long work says how far it has come; whoever started it may listen."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TypeVar

Value = TypeVar("Value")
Listener = Callable[[str, float], None]

_listener: ContextVar[Listener | None] = ContextVar("progress_listener", default=None)


def report(stage: str, done: float) -> None:
    """Tell the listener, if there is one, that the fraction `done` of `stage` is complete."""
    if listener := _listener.get():
        listener(stage, min(max(done, 0.0), 1.0))


@contextmanager
def while_set(variable: ContextVar[Value], value: Value) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def reporting_to(listener: Listener) -> AbstractContextManager[None]:
    return while_set(_listener, listener)


@contextmanager
def pausing_for(pause: Callable[[], None]) -> Iterator[None]:
    """Call `pause` at each report, and pass the report on."""
    outer = _listener.get()

    def listen(stage: str, done: float) -> None:
        pause()
        if outer:
            outer(stage, done)

    with reporting_to(listen):
        yield
