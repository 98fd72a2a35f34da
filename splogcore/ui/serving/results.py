"""Results by key, within a memory budget."""

import dataclasses
import sys
import threading
from collections import OrderedDict
from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from splogcore.pipeline.stages import Key


class Held(NamedTuple):
    value: object
    parts: dict[int, int]


class Results:
    """Keys start with their source, so that an upload can be forgotten whole."""

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._entries: OrderedDict[Key, Held] = OrderedDict()
        self._forgotten: set[Hashable] = set()  # another tab's work may still bring their results
        self._lock = threading.Lock()

    def find(self, key: Key) -> Held | None:
        with self._lock:
            if entry := self._entries.get(key):
                self._entries.move_to_end(key)
            return entry

    def put(self, key: Key, value: object) -> None:
        with self._lock:
            others = list(self._entries.values())  # held, so that no identity is reused
        entry = Held(value, _parts(value, _together(others)))
        with self._lock:
            if key[0] not in self._forgotten:
                self._entries[key] = entry
                self._trim()

    def forget(self, source: Hashable) -> None:
        with self._lock:
            self._forgotten.add(source)
            for key in [key for key in self._entries if key[0] == source]:
                del self._entries[key]

    def _trim(self) -> None:
        """Keep the newest result and those within it, and as many more as the budget allows."""
        *older, (_, newest) = self._entries.items()
        parts, size = dict(newest.parts), sum(newest.parts.values())
        for key, entry in reversed(older):
            size += sum(bytes_ for part, bytes_ in entry.parts.items() if part not in parts)
            parts |= entry.parts
            if size > self._budget and not entry.parts.keys() <= newest.parts.keys():
                del self._entries[key]


def _together(entries: Iterable[Held]) -> dict[int, int]:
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
