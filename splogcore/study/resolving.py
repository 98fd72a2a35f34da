"""Sets and themes that settings name -> ids, so that no stage need know of either."""

from collections.abc import Sequence
from itertools import compress
from typing import Any, Protocol, Self

import numpy as np

from splogcore.findings import conditions as on
from splogcore.findings.found import Findings
from splogcore.latent.themes import Themes, checked_number
from splogcore.reading.filters import id_conditions
from splogcore.settings.declared import Settings, Stage
from splogcore.study.sources import Source
from splogcore.values.arrays import Mask
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts
from splogcore.values.errors import SplogError
from splogcore.values.frames import SET
from splogcore.values.wording import listed


class Stages(Protocol):
    @property
    def source(self) -> Source: ...
    @property
    def settings(self) -> Settings: ...
    @property
    def findings(self) -> Findings: ...
    def changed(self, **changes: Any) -> Self: ...
    def plain(self, last: Stage) -> Settings: ...
    def corpus(self) -> Corpus: ...
    def counts(self) -> Counts: ...
    def parts(self, number: str) -> Themes: ...


def meeting(stages: Stages, conditions: Sequence[str]) -> Mask:
    def members(kind: str, name: str) -> Mask:
        if kind == SET:
            return stages.findings.named(name).among(corpus)
        if stages.counts().corpus.noun != "document":
            raise SplogError("These themes are not of documents. Set rows to documents.")
        theme = stages.parts(checked_number(name).rpartition(".")[0]).named(name)
        return np.isin(np.arange(len(corpus)), stages.counts().rows[theme.rows])

    corpus = stages.corpus()
    return on.meeting(conditions, corpus, members)


def _where(stages: Stages) -> dict[str, Any]:
    where = stages.settings.where
    loose = stages.changed(where=on.without(where, on.naming_findings(where)))
    found = on.on_findings(where, loose.corpus().metadata.columns)
    # Themes are those of the documents that all the other conditions leave.
    last = [text for text, one in found.items() if one.column == on.THEME] or list(found)
    rest = _before(stages, where=on.without(where, last))
    return {"where": rest.plain(Stage.READ).where, "ids": _ids(rest, last)} if last else {}


def _hold_out(stages: Stages) -> dict[str, Any]:
    held, metadata = stages.settings.hold_out, stages.corpus().metadata
    if not on.on_findings(held, metadata.columns) or stages.settings.rows != "documents":
        return {}
    return {"hold_out": id_conditions(metadata, _ids(_before(stages, hold_out=()), held))}


def _toward(stages: Stages) -> dict[str, Any]:
    toward, counts = stages.settings.toward, stages.counts()
    others = on.without(toward, counts.ids)
    if not (named := list(on.on_findings(others, counts.corpus.metadata.columns))):
        return {}
    members = filter(set(_ids(stages, named)).__contains__, counts.ids)
    return {"toward": (*on.without(toward, named), *members)}


def _sides(stages: Stages) -> dict[str, Any]:
    metadata = stages.corpus().metadata
    sides = {name: getattr(stages.settings, name) for name in ("group_a", "group_b")}
    named = {name: side for name, side in sides.items() if on.on_findings(side, metadata.columns)}
    return {name: id_conditions(metadata, _ids(stages, side)) for name, side in named.items()}


RESOLVERS = dict(zip(on.NAMING_SETS, (_where, _hold_out, _toward, _sides, _sides), strict=True))


def _before(stages: Stages, **changes: Any) -> Stages:
    """Those whose themes a condition means, numbered as their source numbers them."""
    held = stages.settings.hold_out
    usual = {"hold_out": on.without(held, on.naming_findings(held, on.THEME))}
    return stages.changed(**usual | changes, theme_numbers=stages.source.defaults.theme_numbers)


def _ids(stages: Stages, conditions: Sequence[str]) -> tuple[str, ...]:
    if not (ids := tuple(compress(stages.corpus().ids, meeting(stages, conditions)))):
        raise SplogError(f"No document here meets {listed(conditions)}. Loosen or remove that.")
    return ids
