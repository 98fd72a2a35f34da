"""The settings and findings that someone has had, for Undo and Redo."""

from collections.abc import Callable
from typing import NamedTuple

from splogcore.findings.found import Findings
from splogcore.settings.declared import Settings

_LONGEST = 500


class Snapshot(NamedTuple):
    settings: Settings
    findings: Findings = Findings()


class History(NamedTuple):
    entries: tuple[Snapshot, ...]
    at: int = 0

    @property
    def present(self) -> Snapshot:
        return self.entries[self.at]

    @property
    def settings(self) -> Settings:
        return self.present.settings

    @property
    def findings(self) -> Findings:
        return self.present.findings

    def then(self, settings: Settings | None = None, findings: Findings | None = None) -> "History":
        """What is not given stays as it is."""
        snapshot = Snapshot(
            settings or self.settings, self.findings if findings is None else findings
        )
        if snapshot == self.present:
            return self
        entries = (*self.entries[: self.at + 1], snapshot)[-_LONGEST:]
        return History(entries, len(entries) - 1)

    def amended(self, snapshot: Snapshot) -> "History":
        """In place of the present step, and of any that were undone."""
        return History((*self.entries[: self.at], snapshot), self.at)

    def can_move(self, steps: int) -> bool:
        return 0 <= self.at + steps < len(self.entries)

    def moved(self, steps: int) -> "History":
        """−1 undoes, and 1 redoes."""
        return self._replace(at=self.at + steps) if self.can_move(steps) else self

    def nearest(self, is_wanted: Callable[[Settings], bool]) -> "History | None":
        """At the nearest step with such settings, an earlier before a later."""
        order = sorted(range(len(self.entries)), key=lambda at: abs(at - self.at))
        return next(
            (self._replace(at=n) for n in order if is_wanted(self.entries[n].settings)), None
        )
