"""A corpus with documents added: its source, its history, and what part the newcomers take.

Placing newcomers is holding them out, and leaving them out is a filter. So links, projects and
Undo need to know nothing of growth.
"""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from splogcore.counting.counter import default_min_docs
from splogcore.findings.conditions import without
from splogcore.findings.found import Findings
from splogcore.findings.history import History, Snapshot
from splogcore.reading.additions import (
    AT_FIRST,
    Addition,
    batch_column,
    possible_columns,
    read_grown,
)
from splogcore.reading.filters import condition_text, id_conditions, parse_conditions
from splogcore.reading.parts import Condition
from splogcore.settings.declared import Settings
from splogcore.study.sources import Source
from splogcore.study.study import Study
from splogcore.values.arrays import Mask
from splogcore.values.counts import Counts
from splogcore.values.messages import SplogError

PLACED, FITTED, LEFT_OUT = "placed", "fitted", "left out"


def grown(source: Source, key: str, addition: Addition) -> Source:
    return replace(
        source,
        key=key,
        read=partial(read_grown, source.read, addition),
        title=f"{source.title} + {addition.label}",
        inputs=(),
        size=source.size + sum(len(file.data) for file in addition.files),
    )


def carried_over(history: History, addition: Addition) -> History:
    """Carry a history over to the grown corpus. Each step and pin leaves the newcomers out."""
    condition = condition_text(Condition(addition.column, "!=", addition.label))

    def as_it_was(settings: Settings) -> Settings:
        return replace(settings, where=(*settings.where, condition))

    def with_pins_as_they_were(findings: Findings) -> Findings:
        pins = (replace(pin, settings=as_it_was(pin.settings)) for pin in findings.pins)
        return replace(findings, pins=tuple(pins))

    entries = history.entries[: history.at + 1]
    distinct = {id(entry.findings): entry.findings for entry in entries}
    found = {key: with_pins_as_they_were(findings) for key, findings in distinct.items()}
    studies = (Snapshot(as_it_was(settings), found[id(findings)]) for settings, findings in entries)
    return History(tuple(studies), history.at)


def batches(study: Study) -> dict[Condition, str]:
    """Give, for each addition, the condition that its documents meet and the part they take."""
    if not possible_columns(study.corpus().metadata):
        return {}
    whole = study.unfiltered().corpus().metadata
    if not (column := batch_column(whole)):
        return {}
    held, cells, parts = _held(study), study.corpus().metadata[column], {}
    for label in whole[column].unique():
        rows = (cells == label).to_numpy(bool)
        if label != AT_FIRST:
            part = PLACED if held[rows].all() else FITTED
            parts[Condition(column, "=", label)] = part if rows.any() else LEFT_OUT
    return parts


def changes_for_part(study: Study, batch: Condition, part: str) -> dict[str, Any]:
    """Give the changes of settings that place a batch, fit it or leave it out."""
    settings, own = study.settings, condition_text(batch)
    out = condition_text(batch._replace(relation="!="))
    where = without(settings.where, [out])
    rest = without(settings.hold_out, [own])
    letting_in = study.changed(where=where, hold_out=rest)
    corpus = letting_in.corpus()
    rows = (corpus.metadata[batch.column] == batch.value).to_numpy(bool)
    if part != LEFT_OUT and not rows.any():
        raise SplogError(f"The filter keeps no document of {batch.value}. Loosen or remove it.")
    if all(one[:2] == batch[:2] for one in parse_conditions(rest)):
        hold_out = rest + ((own,) if part == PLACED else ())
    else:  # conditions on two columns would both have to hold, so the documents are named
        held = _held(letting_in)
        wanted = held | rows if part == PLACED else held & ~rows
        named = id_conditions(corpus.metadata, np.array(corpus.ids, object)[wanted])
        hold_out = rest if (wanted == held).all() else named
    return {"where": where + ((out,) if part == LEFT_OUT else ()), "hold_out": hold_out}


def counting_as_before(before: Counts, after: Study) -> dict[str, Any]:
    """The changes that keep newcomers from swaying what is decided from the whole corpus."""
    changes: dict[str, Any] = {}
    least = default_min_docs(before.corpus)
    if before.rules and not after.settings.min_docs and least != default_min_docs(after.corpus()):
        changes["min_docs"] = least
    rules = after.changed(**changes).word_counts().rules
    if before.rules and rules and rules.language != before.rules.language:
        changes["language"] = before.rules.language
    return changes


def is_same_fit(before: Counts, after: Counts) -> bool:
    old, new = before.features.fitted_matrix, after.features.fitted_matrix
    return old.shape == new.shape and np.array_equal(np.sort(old.data), np.sort(new.data))


def _held(study: Study) -> Mask:
    if study.settings.hold_out:
        with suppress(SplogError):  # then the page leaves the setting aside, and says so
            return study.meeting(study.settings.hold_out)
    return np.zeros(len(study.corpus()), bool)
