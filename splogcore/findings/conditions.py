"""Conditions on what was found, `set=NAME` and `theme=3`, as against those on a user's columns."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from splogcore.findings.found import Findings
from splogcore.findings.pins import Pin
from splogcore.findings.sets import folded
from splogcore.reading.filters import (
    condition_text,
    parse_condition,
    parse_conditions,
    reasons_to_leave_out,
)
from splogcore.reading.parts import Condition
from splogcore.settings.declared import Settings, naming_findings
from splogcore.settings.kinds import Conditions
from splogcore.values.arrays import Mask
from splogcore.values.corpus import Corpus
from splogcore.values.frames import SET, THEME, own_column

NAMING_SETS = ("where", "hold_out", "toward", "group_a", "group_b")  # settings


def set_condition(name: str, columns: Collection[object], relation: str = "=") -> str:
    return condition_text(Condition(own_column(SET, columns), relation, name))


def on_findings(conditions: Sequence[str], columns: Collection[object]) -> dict[str, Condition]:
    """Pick the conditions on sets or themes, by their text, with SET or THEME as their column."""
    names = list(columns)
    kinds = {own_column(kind, names): kind for kind in (SET, THEME)}
    parsed = {text: parse_condition(text) for text in naming_findings(conditions)}
    return {
        text: one._replace(column=kinds[one.column.lower()])
        for text, one in parsed.items()
        if one.column.lower() in kinds
    }


def without(conditions: Sequence[str], dropped: Iterable[str]) -> tuple[str, ...]:
    gone = set(dropped)
    return tuple(text for text in conditions if text not in gone)


def meeting(
    conditions: Sequence[str], corpus: Corpus, members: Mapping[tuple[str, str], Mask]
) -> Mask:
    """Mark the documents that meet them all, where several `=` of one kind mean any of them.

    `members` holds the documents of each set and theme that is named, by its kind and name.
    """
    found = on_findings(conditions, corpus.metadata.columns)
    others = parse_conditions(without(conditions, found))
    aside = [name for name, _ in corpus.receipt.set_aside]
    reasons = reasons_to_leave_out(corpus.ids, corpus.metadata, others, set_aside=aside)
    tests: dict[object, list[Mask]] = {"": [np.array([not reason for reason in reasons])]}
    for one in found.values():
        is_in, wanted = members[one.column, one.value], one.relation == "="
        tests.setdefault(one.column if wanted else one, []).append(is_in == wanted)
    return np.asarray(np.all([np.any(either, axis=0) for either in tests.values()], axis=0))


def following_name(settings: Settings, old: str, new: str, columns: Collection[object]) -> Settings:
    """Name the set `new` wherever `old` was named. With no `new`, those conditions go."""
    changes: dict[str, Any] = {
        name: _following(getattr(settings, name), old, new, columns) for name in NAMING_SETS
    }
    return replace(settings, **changes)


def _following(
    texts: Sequence[str], old: str, new: str, columns: Collection[object]
) -> Sequence[str]:
    renamed = {
        text: new and set_condition(new, columns, one.relation)
        for text, one in on_findings(texts, columns).items()
        if one.column == SET and folded(one.value) == folded(old)
    }
    kept = (renamed.get(text, text) for text in texts)
    return tuple(dict.fromkeys(filter(None, kept))) if renamed else texts


def pins_following_name(
    found: Findings, old: str, new: str, columns: Collection[object]
) -> Findings:
    """Rename a set in the pins. A deleted set keeps its name, so a pin can say what is missing."""

    def in_link(text: str) -> str:
        with suppress(ValueError):  # it is no list of conditions
            listed = Conditions().parse(text)
            if (renamed := _following(listed, old, new, columns)) != listed:
                return Conditions().spell(renamed)
        return text

    def following(pin: Pin) -> Pin:
        values = tuple((name, in_link(text)) for name, text in pin.values)
        renamed = replace(
            pin, settings=following_name(pin.settings, old, new, columns), values=values
        )
        return pin if renamed == pin else renamed

    return replace(found, pins=tuple(map(following, found.pins))) if new else found
