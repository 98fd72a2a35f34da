"""Pages are drawn one after another. Side by side they would only fight for the interpreter."""

import threading


class Turns:
    """A thread that keeps its turn for longer than `patience` seconds is not waited for."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._line, self._passed = threading.Lock(), threading.Condition()
        self._holder: int | None = None

    def take(self) -> None:
        if self._holder != threading.get_ident():
            with self._line, self._passed:
                self._passed.wait_for(lambda: self._holder is None, self._patience)
                self._holder = threading.get_ident()

    def pass_on(self) -> None:
        """If it is still this thread's."""
        with self._passed:
            if self._holder == threading.get_ident():
                self._holder = None
                self._passed.notify()
