"""How one tab's history takes in what the visitor's other tabs did to the findings."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cache

from splogcore.findings.conditions import NAMING_SETS, following_name
from splogcore.findings.found import Findings
from splogcore.findings.history import History, Snapshot, merged, renamed_sets
from splogcore.settings.changes import naming_of
from splogcore.settings.declared import Settings, naming_findings


def rebased(
    history: History, base: Findings, theirs: Snapshot, columns: Callable[[], Collection[object]]
) -> History:
    """Merge another tab's changes into a history.

    Every step gains the change from `base` to theirs, so that Undo takes back none of it.

    `columns` gives the corpus's own, which tell a condition on sets from one on a column.
    """
    settings, columns = read_like(history.settings, theirs), cache(columns)
    if settings != history.settings:
        history = History((Snapshot(settings, base),))
    # A step from before the ids changed holds ids that theirs cannot be merged with.
    naming = naming_of(settings)
    kept = [at for at, step in enumerate(history.entries) if naming_of(step.settings) == naming]
    distinct = {id(step.findings): step.findings for step in history.entries}
    found = {key: merged(base, mine, theirs.findings) for key, mine in distinct.items()}
    renamed = {key: renamed_sets(mine, found[key]) for key, mine in distinct.items()}

    def caught_up(step: Snapshot) -> Snapshot:
        key, followed = id(step.findings), step.settings
        if renamed[key] and any(naming_findings(getattr(followed, name)) for name in NAMING_SETS):
            for old, new in renamed[key].items():
                followed = following_name(followed, old, new, columns())
        return Snapshot(followed, found[key])

    return History(tuple(caught_up(history.entries[at]) for at in kept), kept.index(history.at))


def read_like(settings: Settings, snapshot: Snapshot) -> Settings:
    """Keep the options that give ids as `snapshot` has them, for as long as it has sets."""
    naming = naming_of(snapshot.settings)
    if not snapshot.findings.sets or naming == naming_of(settings):
        return settings
    return replace(settings, **naming, text_column=snapshot.settings.text_column)
