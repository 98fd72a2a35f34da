"""Each question as a small value, which a `Study` answers. None holds any of the corpus."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from splogcore.analysis.attribution import Attribution
from splogcore.analysis.questions import trends
from splogcore.analysis.questions.concordances import Concordance
from splogcore.analysis.questions.contrasts import Contrast, contrast_of
from splogcore.findings.conditions import on_findings
from splogcore.latent.own_planes import group_name
from splogcore.reading.filters import parse_conditions
from splogcore.values.arrays import Mask
from splogcore.values.counts import Counts
from splogcore.values.messages import SplogError, listed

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
    apart: str = ""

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

    @property
    def title(self) -> str:
        words = listed(self.terms, 4, quoted=True) or "The words that moved most"
        return f"{f'The share of each {self.by}' if self.by else words} over {self.over}"


@dataclass(frozen=True)
class CanTellApart(Question[Attribution]):
    column: str
    apart: str = ""

    @property
    def title(self) -> str:
        return f"Telling {self.column} apart" + (f", by whole {self.apart}" if self.apart else "")


@dataclass(frozen=True)
class WhereIs(Question[Concordance]):
    term: str
    within: tuple[str, ...] = ()
    order: str = "document"

    @property
    def title(self) -> str:
        return f"Uses of “{self.term}”" + (f" in {group_name(self.within)}" if self.within else "")


def contrast_between(counts: Counts, a: Mask, b: Mask, asked: HowDiffer) -> Contrast:
    """Contrast `a` and `b`, the rows that meet the conditions of `asked`."""
    conditions = asked.a + asked.b
    columns = tuple({one.column.casefold() for one in parse_conditions(conditions)})
    found = contrast_of(counts, a, b, asked.apart, columns)
    is_found = bool({"id", "id_2"} & {*columns} or on_findings(conditions, counts.metadata.columns))
    return found._replace(notices=found.notices + ((_CIRCULAR,) if is_found else ()))


def trend_question(
    over: str, terms: Sequence[str], by: str, period: str, movers: bool
) -> WhatChanged | WhatMoved:
    """Give the question that these arguments of the command or the library ask."""
    if sum(map(bool, (terms, by, movers))) > 1:
        raise SplogError("Terms, by and movers each choose what to follow. Give only one of them.")
    return WhatMoved(over, period) if movers else WhatChanged(over, period, tuple(terms), by)
