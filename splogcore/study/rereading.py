"""When a table is read another way, its documents get other ids. What named them follows."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from splogcore.findings.history import Snapshot
from splogcore.findings.pins import Pin
from splogcore.reading.building import UNFILTERED
from splogcore.reading.passages import PASSAGE_NUMBER
from splogcore.settings.changes import NAMING_POINTS, naming_of, outdated
from splogcore.settings.declared import Settings
from splogcore.study.study import Study
from splogcore.values.messages import SplogError, counted, listed

_BY_ID = "id="  # starts a condition that names one document


def reread(before: Study, settings: Settings) -> Snapshot:
    """The study under `settings`. Refused if a set would lose documents by it."""
    known = _new_ids(before, before.replaced(settings=settings))

    def new_id(old: str) -> str:
        parent = old if old in known else PASSAGE_NUMBER.sub("", old)
        return known[parent] + old.removeprefix(parent) if parent in known else ""

    def new_ids(ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(filter(None, map(new_id, ids)))

    def following(pin: Pin) -> Pin:
        if naming_of(pin.settings) != naming_of(before.settings):
            return pin
        own = replace(_with_new_ids(pin.settings, pin.settings, new_id), **naming_of(settings))
        own = replace(own, **outdated(pin.settings, own))
        return replace(pin, settings=own, selected=new_ids(pin.selected))

    sets, pins = before.findings.sets, before.findings.pins
    if lost := {name for one in sets for name in one.ids if not new_id(name)}:
        names = [one.name for one in sets if not lost.isdisjoint(one.ids)]
        raise SplogError(
            f"Read that way, the corpus would lack {counted(len(lost), 'document')} of "
            f"{listed(names, quoted=True)}, so nothing was changed. To study it that way too, "
            "upload it again."
        )
    sets = tuple(replace(one, ids=new_ids(one.ids), rejected=new_ids(one.rejected)) for one in sets)
    findings = replace(before.findings, sets=sets, pins=tuple(map(following, pins)))
    return Snapshot(_with_new_ids(settings, before.settings, new_id), findings)


def _new_ids(before: Study, after: Study) -> dict[str, str]:
    """Map old ids to new: by place if the rows are the same ones, and else by text."""
    old, new = (
        one.changed(**UNFILTERED, split="none", metadata=None).corpus() for one in (before, after)
    )
    changed = after.settings.differences(before.settings)
    if len(old) == len(new) and changed.keys().isdisjoint(["sheet", "transpose", "matrix"]):
        # A row with no text in this column may have joined a set by its text in another.
        blanks = [[one.name for one in corpus.receipt.set_aside] for corpus in (old, new)]
        aside = dict(zip(*blanks, strict=True)) if len(blanks[0]) == len(blanks[1]) else {}
        return aside | dict(zip(old.ids, new.ids, strict=True))
    with_text: dict[str, list[str]] = defaultdict(list)
    for name, text in zip(new.ids[::-1], new.texts[::-1], strict=True):
        with_text[text].append(name)
    pairs = zip(old.ids, old.texts, strict=True)
    return {name: with_text[text].pop() for name, text in pairs if text and with_text[text]}


def _with_new_ids(settings: Settings, before: Settings, new_id: Callable[[str], str]) -> Settings:
    """Put new ids in the settings that name documents, and are as they were `before`."""

    def following(text: str) -> str:
        if text.startswith(_BY_ID) and (name := new_id(text.removeprefix(_BY_ID))):
            return _BY_ID + name
        return new_id(text) or text

    changes: dict[str, Any] = {
        name: tuple(map(following, vars(before)[name]))
        for name in NAMING_POINTS
        if vars(settings)[name] == vars(before)[name]
    }
    return replace(settings, **changes)
