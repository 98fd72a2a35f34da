"""Where a `Study` keeps its results. The app gives it the server's queue instead."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Protocol, TypeVar, cast

Value = TypeVar("Value")
Key = tuple[Hashable, ...]  # the source's key, the kind of work, then all that it depends on


class Cache(Protocol):
    def holds(self, key: Key) -> bool: ...

    def get(self, key: Key, compute: Callable[[], Value], is_large: bool = False) -> Value:
        """Return the result, computing it if need be. `is_large` work may take many seconds."""


class Latest:
    """A cache for one caller: the `most` results of each kind of work that were used last."""

    def __init__(self, most: int = 1) -> None:
        self._most = most
        self._results: dict[Hashable, dict[Key, object]] = defaultdict(dict)

    def holds(self, key: Key) -> bool:
        return key in self._results[key[1]]

    def get(self, key: Key, compute: Callable[[], Value], is_large: bool = False) -> Value:
        results = self._results[key[1]]
        if key in results:
            value = results.pop(key)
        else:
            while len(results) >= self._most:  # freed before the new one is made
                del results[next(iter(results))]
            value = compute()
        results[key] = value
        return cast(Value, value)
