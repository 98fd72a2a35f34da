"""Each question as a small value, which a `Study` answers. None holds any of the corpus."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from splogcore.analysis.attribution import Attribution
from splogcore.analysis.questions import trends
from splogcore.analysis.questions.concordances import Concordance
from splogcore.analysis.questions.contrasts import Contrast, contrast_of
from splogcore.analysis.questions.crosses import Cross, Means
from splogcore.analysis.questions.shuffling import AUTO, USUAL_CARE, Care
from splogcore.findings.conditions import on_findings
from splogcore.latent.own_planes import group_name
from splogcore.reading.filters import parse_conditions
from splogcore.settings.kinds import one_text
from splogcore.values.arrays import Mask
from splogcore.values.counts import Counts
from splogcore.values.frames import SET, as_text
from splogcore.values.messages import SplogError, counted, listed

Answer = TypeVar("Answer")
_CIRCULAR = (
    "A group that was found by its words, as a theme or a lasso on the map is, would differ from "
    "the rest even in noise. Then the words describe it, but do not prove it real."
)


class Question(ABC, Generic[Answer]):
    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    def sides(self) -> tuple[str, ...]:
        """The names of the two sides of a contrast."""
        return ()


@dataclass(frozen=True)
class HowDiffer(Question[Contrast]):
    a: tuple[str, ...]
    b: tuple[str, ...] = ()  # the rest
    care: Care = USUAL_CARE

    @property
    def sides(self) -> tuple[str, str]:
        return group_name(self.a), group_name(self.b)

    @property
    def title(self) -> str:
        return " against ".join(self.sides)


@dataclass(frozen=True)
class WhatMoved(Question[Contrast]):
    over: str
    period: str = ""
    care: Care = USUAL_CARE

    @property
    def sides(self) -> tuple[str, str]:
        return "Rose: the later half", "Fell: the earlier half"

    @property
    def title(self) -> str:
        return f"The words that rose and fell over {self.over}"


@dataclass(frozen=True)
class WhatChanged(Question[trends.Trend]):
    over: str
    period: str = ""
    terms: tuple[str, ...] = ()
    by: str = ""
    care: Care = USUAL_CARE

    @property
    def title(self) -> str:
        words = listed(self.terms, 4, quoted=True) or "The words that moved most"
        return f"{f'The share of each {self.by}' if self.by else words} over {self.over}"


@dataclass(frozen=True)
class CanTellApart(Question[Attribution]):
    column: str
    care: Care = USUAL_CARE

    @property
    def title(self) -> str:
        return f"Telling {self.column} apart"


@dataclass(frozen=True)
class HowMany(Question[Cross | Means]):
    rows: str
    by: str = ""
    mean: str = ""
    care: Care = USUAL_CARE

    def __post_init__(self) -> None:
        if self.by and self.mean:
            raise SplogError("Counts by a column and a mean are two tables. Ask for one.")

    @property
    def title(self) -> str:
        if self.mean:
            return f"The mean {self.mean} of each {self.rows}"
        return f"The size of each {self.rows}" + (f", by {self.by}" if self.by else "")


@dataclass(frozen=True)
class WhereIs(Question[Concordance]):
    term: str
    within: tuple[str, ...] = ()
    order: str = "document"

    @property
    def title(self) -> str:
        return f"Uses of “{self.term}”" + (f" in {group_name(self.within)}" if self.within else "")


def require_switches(**given: object) -> None:
    for name, value in given.items():
        if not isinstance(value, bool | np.bool_):
            raise SplogError(f"{name} must be True or False, not a {type(value).__name__}.")


def care_of(apart: object = None, any_length: object = False) -> Care:
    """Check the choices on shuffling, as the command or the library gives them."""
    require_switches(any_length=any_length)
    return Care(one_text(apart) or AUTO, bool(any_length))


def columns_in(conditions: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(one.column.casefold() for one in parse_conditions(conditions)))


def rest_of(counts: Counts, group: Mask, conditions: Sequence[str]) -> tuple[Mask, tuple[str, ...]]:
    """Mark the rows that are known not to be in a group, and say which are left out.

    A blank might be in it, and so might a held-out document. If all the others are such, as in a
    column of ticks, they are the rest after all.
    """
    named = {one.column.casefold() for one in parse_conditions(conditions) if one.value}
    doubts = {"held out": counts.held_out}
    for name, cells in counts.metadata.items():
        if str(name).casefold() in named - {SET}:  # a document in no set is known to be so
            doubts[f"with no {name}"] = (as_text(cells) == "").to_numpy()
    rest, notices = ~group, []
    for why, rows in doubts.items():
        if 0 < (size := int(np.sum(rest & rows))) < rest.sum():
            rest = rest & ~rows
            notices.append(
                f"Not counted among the rest: {counted(size, counts.corpus.noun)} {why}."
            )
    return rest, tuple(notices)


def contrast_between(counts: Counts, a: Mask, b: Mask | None, asked: HowDiffer) -> Contrast:
    """Contrast `a` and `b`, the rows that meet the conditions of `asked`; with no `b`, the rest."""
    b, notices = rest_of(counts, a, asked.a) if b is None else (b, ())
    columns = columns_in(conditions := asked.a + asked.b)
    found = contrast_of(counts, a, b, asked.care, columns)
    if {"id", "id_2"} & {*columns} or on_findings(conditions, counts.metadata.columns):
        notices += (_CIRCULAR,)
    return found._replace(notices=found.notices + notices)


def trend_question(
    over: str, terms: Sequence[str], by: str, period: str, movers: bool, care: Care
) -> WhatChanged | WhatMoved:
    """Give the question that these arguments of the command or the library ask."""
    require_switches(movers=movers)
    if sum(map(bool, (terms, by, movers))) > 1:
        raise SplogError("Terms, by and movers each choose what to follow. Give only one of them.")
    if movers:
        return WhatMoved(over, period, care)
    return WhatChanged(over, period, tuple(terms), by, care)
