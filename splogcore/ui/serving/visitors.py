"""What the server remembers for each browser, so that a refresh loses nothing."""

import threading
import time
from dataclasses import dataclass, field

from splogcore.findings.found import Findings
from splogcore.findings.history import History
from splogcore.pipeline.bearings import Bearings


@dataclass
class Remembered:
    """Of one visitor's work on one corpus."""

    history: History
    bearings: Bearings
    saved: Findings = field(default_factory=Findings)  # as a project file last had them
    judged: dict[str, str] = field(default_factory=dict)  # the retrieval test's uploads, by role


class Visitors:
    def __init__(self, lifetime: float) -> None:
        self._lifetime, self._lock = lifetime, threading.Lock()
        self._seen: dict[str, tuple[float, dict[str, Remembered]]] = {}

    def corpora_of(self, token: str) -> dict[str, Remembered]:
        """By their keys, in the order in which they were first opened."""
        now = time.monotonic()
        with self._lock:
            while (oldest := next(iter(self._seen), None)) is not None:
                if self._seen[oldest][0] > now - self._lifetime:
                    break
                del self._seen[oldest]
            self._seen[token] = now, self._seen.pop(token, (now, {}))[1]
            return self._seen[token][1]

    def forget(self, key: str) -> None:
        with self._lock:
            for _, corpora in self._seen.values():
                corpora.pop(key, None)
