"""The settings that someone has had, for Undo and Redo."""

from collections.abc import Callable
from typing import NamedTuple

from splogcore.settings.declared import Settings

_LONGEST = 500


class History(NamedTuple):
    entries: tuple[Settings, ...]
    at: int = 0

    @property
    def present(self) -> Settings:
        return self.entries[self.at]

    def then(self, settings: Settings) -> "History":
        if settings == self.present:
            return self
        entries = (*self.entries[: self.at + 1], settings)[-_LONGEST:]
        return History(entries, len(entries) - 1)

    def can_move(self, steps: int) -> bool:
        return 0 <= self.at + steps < len(self.entries)

    def moved(self, steps: int) -> "History":
        """−1 undoes, and 1 redoes."""
        return self._replace(at=self.at + steps) if self.can_move(steps) else self

    def returned_to(self, is_wanted: Callable[[Settings], bool]) -> "History | None":
        """At the nearest such entry, an earlier before a later; None if there is none."""
        nearest_first = sorted(range(len(self.entries)), key=lambda at: abs(at - self.at))
        found = (self._replace(at=at) for at in nearest_first if is_wanted(self.entries[at]))
        return next(found, None)
