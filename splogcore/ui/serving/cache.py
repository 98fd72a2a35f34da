"""Results by key, within a memory budget, computed once however many ask at once."""

import dataclasses
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
import pandas as pd
from scipy import sparse

from splogcore.values.progress import report

Value = TypeVar("Value")
_POLL_SECONDS = 0.1


class _Entry(NamedTuple):
    value: object
    parts: dict[int, int]


class Cache:
    """Keys are tuples that start with their source, so that an upload can be forgotten whole."""

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._entries: OrderedDict[tuple[Hashable, ...], _Entry] = OrderedDict()
        self._running: dict[tuple[Hashable, ...], threading.Event] = {}
        self._forgotten: set[Hashable] = set()  # another tab's work may still ask for them
        self._lock = threading.Lock()

    def get(self, key: tuple[Hashable, ...], compute: Callable[[], Value]) -> Value:
        done = threading.Event()
        while True:
            with self._lock:
                if key in self._entries:
                    self._entries.move_to_end(key)
                    return cast(Value, self._entries[key].value)
                theirs = self._running.setdefault(key, done)
            if theirs is done:
                break
            # If their work is cancelled or fails, the next turn of the loop takes it over.
            while not theirs.wait(_POLL_SECONDS):
                report("Waiting for the same work, already under way", 0)
        try:
            value = compute()
            with self._lock:
                others = list(self._entries.values())  # held, so that no identity is reused
            entry = _Entry(value, _parts(value, _together(others)))
            with self._lock:
                if key[0] not in self._forgotten:
                    self._entries[key] = entry
                    self._trim()
            return value
        finally:
            with self._lock:
                if self._running.get(key) is done:
                    del self._running[key]
            done.set()

    def holds(self, key: tuple[Hashable, ...]) -> bool:
        with self._lock:
            return key in self._entries

    def forget(self, source: Hashable) -> None:
        with self._lock:
            self._forgotten.add(source)
            for table in (self._entries, self._running):
                for key in [key for key in table if key[0] == source]:
                    del table[key]

    def _trim(self) -> None:
        """Keep the newest result, and as many before it as the budget allows."""
        parts: dict[int, int] = {}
        size, keys = 0, list(self._entries)
        for key in reversed(keys):
            own = self._entries[key].parts
            size += sum(bytes_ for part, bytes_ in own.items() if part not in parts)
            parts |= own
            if size > self._budget and key != keys[-1]:
                del self._entries[key]


def _together(entries: Iterable[_Entry]) -> dict[int, int]:
    """A corpus that ten fits refer to takes its memory once."""
    return {part: size for entry in entries for part, size in entry.parts.items()}


def _parts(value: Any, known: dict[int, int]) -> dict[int, int]:
    """The bytes in each large piece of `value`, by the piece's identity."""
    if id(value) in known:
        return {id(value): known[id(value)]}
    if isinstance(value, np.ndarray):
        return {id(value): value.nbytes}
    if isinstance(value, pd.DataFrame):
        return {id(value): int(value.memory_usage(deep=True).sum())}
    if sparse.issparse(value):
        return _parts((value.data, value.indices, value.indptr), known)
    if isinstance(value, tuple | list) and len(value) > 0 and isinstance(value[0], str):
        return {id(value): sys.getsizeof(value) + sum(map(sys.getsizeof, value))}
    if dataclasses.is_dataclass(value):
        value = vars(value)
    if isinstance(value, dict | tuple | list):
        members = list(value.values()) if isinstance(value, dict) else value
        return {key: size for member in members for key, size in _parts(member, known).items()}
    return {id(value): sys.getsizeof(value)}
