"""Results by key, within a memory budget."""

import dataclasses
import math
import sys
import threading
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable
from itertools import islice
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import numpy as np
import pandas as pd
from scipy import sparse

from splogcore.latent.space import LateLoadings, Space
from splogcore.study.cache import Key
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts
from splogcore.values.features import Features

_LATEST = 64


class Held(NamedTuple):
    value: object
    parts: dict[int, int]


class Results:
    """The results that the server keeps.

    Keys start with their source, so an upload can go whole.
    """

    def __init__(
        self, budget: int, spare: Callable[[], float] = lambda: math.inf, least: int = 0
    ) -> None:
        """Keep results in what work leaves of `budget`: `least`, and the `spare` above that."""
        self._budget, self._spare, self._least = budget, spare, least
        self._entries: OrderedDict[Key, Held] = OrderedDict()
        self._forgotten: set[Hashable] = set()  # another tab's work may still bring their results
        # A corpus that ten fits refer to takes its memory once.
        self._sizes: dict[int, int] = {}
        self._holders: Counter[int] = Counter()
        self._total = 0
        self._lock = threading.Lock()

    def find(self, key: Key) -> Held | None:
        with self._lock:
            if entry := self._entries.get(key):
                self._entries.move_to_end(key)
            return entry

    def put(self, key: Key, value: object) -> None:
        entry = Held(value, _parts(value, self._sizes))
        with self._lock:
            if key[0] in self._forgotten or key in self._entries:
                return
            self._add(key, entry)
            self._trim(entry)

    def trim(self) -> int:
        """The bytes left, which are past the budget only if they are in use."""
        with self._lock:
            self._trim(Held(None, {}))
            return self._total

    def forget(self, source: Hashable) -> None:
        with self._lock:
            self._forgotten.add(source)
            for key in [key for key in self._entries if key[0] == source]:
                self._drop(key)

    def admit(self, source: Hashable) -> None:
        """Keep results again for a source that was forgotten, and has been opened again."""
        with self._lock:
            self._forgotten.discard(source)

    def _trim(self, newest: Held) -> None:
        """Keep the newest result and those within it, and as many more as the budget allows."""
        budget = min(self._budget, self._least + self._spare())
        if self._total <= budget:
            return
        # Dropping what work or a page still uses frees nothing, and making it again doubles it.
        in_use: WeakValueDictionary[Key, object] = WeakValueDictionary()
        parts = {key: entry.parts for key, entry in self._entries.items()}
        safe = newest.parts.keys() | self._latest_parts()
        for key in (key for key in parts if not parts[key].keys() <= safe):
            if isinstance(self._entries[key].value, Corpus | Counts | Space):
                in_use[key] = self._entries[key].value
            self._drop(key)
            kept = {part: size for one in in_use for part, size in parts[one].items()}
            unfreed = sum(size for part, size in kept.items() if part not in self._sizes)
            if self._total + unfreed <= budget:
                break
        for key, value in in_use.items():
            self._add(key, Held(value, parts[key]))

    def _latest_parts(self) -> set[int]:
        """Pick the latest parts that fit in `least`, without which work would repeat its steps."""
        latest, left = set[int](), self._least
        entries = islice(reversed(self._entries.values()), _LATEST)
        for entry in sorted(entries, key=lambda entry: sum(entry.parts.values())):
            left -= sum(entry.parts[part] for part in entry.parts.keys() - latest)
            if left < 0:
                break
            latest.update(entry.parts)
        return latest

    def _add(self, key: Key, entry: Held) -> None:
        self._entries[key] = entry
        self._holders.update(entry.parts.keys())
        for part in entry.parts.keys() - self._sizes.keys():
            self._sizes[part] = entry.parts[part]
            self._total += entry.parts[part]

    def _drop(self, key: Key) -> None:
        entry = self._entries.pop(key)  # held until its identities are free to be used again
        for part in entry.parts:
            self._holders[part] -= 1
            if not self._holders[part]:
                del self._holders[part]
                self._total -= self._sizes.pop(part)


def _parts(value: Any, known: dict[int, int]) -> dict[int, int]:
    """The bytes in each large piece of `value`, by the piece's identity."""
    if (size := known.get(id(value))) is not None:
        return {id(value): size}
    if isinstance(value, np.ndarray | LateLoadings):
        return {id(value): value.nbytes}
    if isinstance(value, pd.DataFrame):
        return {id(value): int(value.memory_usage(deep=True).sum())}
    if sparse.issparse(value):
        return _parts((value.data, value.indices, value.indptr), known)
    if isinstance(value, tuple | list) and len(value) > 0 and isinstance(value[0], str):
        return {id(value): sys.getsizeof(value) + sum(map(sys.getsizeof, value))}
    if isinstance(value, Features):  # with the order by column that its first fit will add
        return _parts(value.matrix, known) | {id(value): 2 * value.matrix.indices.nbytes}
    if isinstance(value, Counts):
        return _parts([value.features, *vars(value).copy().values()], known)
    if dataclasses.is_dataclass(value):
        value = vars(value)
    if isinstance(value, dict | tuple | list):
        members = list(value.values()) if isinstance(value, dict) else value
        return {key: size for member in members for key, size in _parts(member, known).items()}
    return {id(value): sys.getsizeof(value)}
