"""The settings and findings that someone has had, and the merging of two tabs' edits."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from typing import Any, NamedTuple

from splogcore.findings.found import Findings, Item, identity_of
from splogcore.latent.naming import ThemeName
from splogcore.settings.declared import Settings
from splogcore.values.messages import SplogError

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
        """Add a step with these settings and findings. What is not given stays as it is."""
        snapshot = Snapshot(
            settings or self.settings, self.findings if findings is None else findings
        )
        if snapshot == self.present:
            return self
        entries = (*self.entries[: self.at + 1], snapshot)[-_LONGEST:]
        return History(entries, len(entries) - 1)

    def amended(self, snapshot: Snapshot) -> "History":
        """Put `snapshot` in place of the present step, and of any that were undone."""
        return History((*self.entries[: self.at], snapshot), self.at)

    def can_move(self, steps: int) -> bool:
        return 0 <= self.at + steps < len(self.entries)

    def moved(self, steps: int) -> "History":
        """Move through the history: −1 undoes, and 1 redoes."""
        return self._replace(at=self.at + steps) if self.can_move(steps) else self

    def nearest(self, is_wanted: Callable[[Settings], bool]) -> "History | None":
        """Move to the nearest step with such settings, an earlier before a later."""
        order = sorted(range(len(self.entries)), key=lambda at: abs(at - self.at))
        return next(
            (self._replace(at=n) for n in order if is_wanted(self.entries[n].settings)), None
        )


def merged(base: Findings, mine: Findings, theirs: Findings) -> Findings:
    """Apply to `mine` the changes that made `base` into `theirs`. In a conflict, theirs hold."""
    if mine is base or theirs is base:
        return theirs if mine is base else mine
    changes: dict[str, Any] = _changes(base, theirs) | {
        "sets": _merged_items(base.sets, mine.sets, theirs.sets),
        "pins": _merged_items(base.pins, mine.pins, theirs.pins),
        "theme_names": _merged_names(base.theme_names, mine.theme_names, theirs.theme_names),
    }
    try:
        return replace(mine, **changes)
    except SplogError:  # each gave the same name to another set
        return theirs


def renamed_sets(before: Findings, after: Findings) -> dict[str, str]:
    """Map old names to new ones, and a set that is gone to ""."""
    names = {one.identity: one.name for one in after.sets}
    pairs = ((one.name, names.get(one.identity, "")) for one in before.sets)
    return {old: new for old, new in pairs if old != new and (new or not after.has_set(old))}


def merged_text(base: str, mine: str, theirs: str) -> str:
    """Merge two edits of `base`. Where they rewrote the same lines, both versions stand."""
    if theirs in (base, mine):
        return mine
    if mine == base:
        return theirs
    lines = base.split("\n") if base else []
    edits = (_rewritten(lines, text.split("\n") if text else []) for text in (theirs, mine))
    (start, end, first), (later_start, later_end, second) = sorted(edits, key=lambda one: one[0])
    between = lines[end:later_start]
    second = [line for line in second if between or line not in first]
    return "\n".join([*lines[:start], *first, *between, *second, *lines[max(end, later_end) :]])


def _rewritten(old: list[str], new: list[str]) -> tuple[int, int, list[str]]:
    """The span of `old` that differs from `new`, and what stands in its place."""
    start = _alike_at_first(old, new)
    tail = _alike_at_first(old[start:][::-1], new[start:][::-1])
    return start, len(old) - tail, new[start : len(new) - tail]


def _alike_at_first(ones: list[str], others: list[str]) -> int:
    pairs = enumerate(zip(ones, others, strict=False))
    return next((at for at, (one, other) in pairs if one != other), min(len(ones), len(others)))


def _merged_items(
    base: Sequence[Item], mine: Sequence[Item], theirs: Sequence[Item]
) -> tuple[Item, ...]:
    before, after = ({identity_of(one): one for one in items} for items in (base, theirs))
    items = {identity_of(one): one for one in mine}
    for identity in before.keys() - after.keys():
        items.pop(identity, None)
    for identity, new in after.items():
        if (old := before.get(identity)) is not new:
            own = items.get(identity)
            items[identity] = replace(own, **_changes(old, new)) if own and old else new
    return tuple(items.values())


def _merged_names(*versions: Sequence[ThemeName]) -> tuple[ThemeName, ...]:
    base, mine, theirs = ({one.words: one for one in names} for names in versions)
    kept = {words: one for words, one in mine.items() if words in theirs or words not in base}
    return tuple((kept | {w: one for w, one in theirs.items() if base.get(w) != one}).values())


def _changes(old: Any, new: Any) -> dict[str, Any]:
    values = ((one.name, getattr(new, one.name)) for one in fields(new))
    return {name: value for name, value in values if value != getattr(old, name)}
