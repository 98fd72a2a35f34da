"""Long work says how far it has come; whoever started it may listen."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float], None]

_listener: ContextVar[Listener | None] = ContextVar("progress_listener", default=None)


def report(stage: str, done: float) -> None:
    """Tell the listener, if there is one, that the fraction `done` of `stage` is complete."""
    if listener := _listener.get():
        listener(stage, min(max(done, 0.0), 1.0))


@contextmanager
def reporting_to(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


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
