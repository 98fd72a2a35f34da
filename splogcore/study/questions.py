"""Each question as a small value, which a pipeline can answer. None holds any of the corpus."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from splogcore.analysis.attribution import Attribution, told_apart
from splogcore.analysis.questions import trends
from splogcore.analysis.questions.concordances import Concordance, concordance_of
from splogcore.analysis.questions.contrasts import Contrast, contrast_of
from splogcore.findings.conditions import on_findings
from splogcore.findings.sets import names_by_document
from splogcore.latent.own_planes import group_name
from splogcore.latent.themes import Themes
from splogcore.reading.filters import parse_conditions
from splogcore.reading.tables.columns import find_column
from splogcore.study.stages import Pipeline, is_large
from splogcore.values.arrays import Mask
from splogcore.values.counts import Counts
from splogcore.values.errors import SplogError
from splogcore.values.frames import SET, THEME, own_column
from splogcore.values.wording import listed

_CIRCULAR = (
    "A group that was found by its words, as a theme or a lasso on the map is, would differ from "
    "the rest even in noise. Then the words describe it, but do not prove it real."
)


class HowDiffer(NamedTuple):
    a: tuple[str, ...]
    b: tuple[str, ...] = ()  # the rest
    apart: str = ""

    @property
    def sides(self) -> tuple[str, str]:
        return group_name(self.a), group_name(self.b)

    @property
    def title(self) -> str:
        return " against ".join(self.sides)

    def answer(self, pipeline: Pipeline) -> Contrast:
        counts = pipeline.changed(rows="documents").counts()
        a = pipeline.meeting(self.a)[counts.rows]
        b = pipeline.meeting(self.b)[counts.rows] if self.b else ~a
        return pipeline.run(contrast_between, counts, a, b, self, is_large=is_large(counts))


class WhatMoved(NamedTuple):
    over: str
    period: str = ""

    @property
    def sides(self) -> tuple[str, str]:
        return "Rose: the later half", "Fell: the earlier half"

    @property
    def title(self) -> str:
        return f"The words that rose and fell over {self.over}"

    def answer(self, pipeline: Pipeline) -> Contrast:
        counts = pipeline.changed(rows="documents").counts()
        return pipeline.run(trends.movers, counts, *self, is_large=is_large(counts))


class WhatChanged(NamedTuple):
    over: str
    period: str = ""
    terms: tuple[str, ...] = ()
    by: str = ""

    @property
    def title(self) -> str:
        words = listed(self.terms, 4, quoted=True) or "The words that moved most"
        return f"{f'The share of each {self.by}' if self.by else words} over {self.over}"

    def answer(self, pipeline: Pipeline) -> trends.Trend:
        require_one_kind(self.terms, self.by)
        pipeline = pipeline.changed(rows="documents")
        counts, when = pipeline.counts(), (self.over, self.period)
        if self.by:
            numbering = pipeline.settings.themes, pipeline.settings.theme_numbers
            return pipeline.run(_shares, pipeline, self, numbering, is_large=is_large(counts))
        moved = None if self.terms else WhatMoved(*when).answer(pipeline)
        terms = trends.leading_movers(moved) if moved else self.terms
        found = pipeline.run(trends.word_trend, counts, *when, terms, is_large=is_large(counts))
        return trends.judged_as(moved, found) if moved else found


class CanTellApart(NamedTuple):
    column: str
    apart: str = ""

    @property
    def title(self) -> str:
        return f"Telling {self.column} apart" + f", by whole {self.apart}" * bool(self.apart)

    def answer(self, pipeline: Pipeline) -> Attribution:
        space = pipeline.grouped()
        apart, is_long = self.apart or None, is_large(space.counts)
        return pipeline.run(told_apart, space, self.column, apart, is_large=is_long)


class WhereIs(NamedTuple):
    term: str
    within: tuple[str, ...] = ()
    order: str = "document"

    @property
    def title(self) -> str:
        return f"Uses of “{self.term}”" + f" in {group_name(self.within)}" * bool(self.within)

    def answer(self, pipeline: Pipeline) -> Concordance:
        counts = pipeline.changed(rows="documents").counts()
        found = pipeline.run(concordance_of, counts, self.term.strip(), is_large=is_large(counts))
        found = found.among(pipeline.meeting(self.within)) if self.within else found
        if self.order == "document":
            return found
        return pipeline.run(Concordance.ordered, found, self.order, is_large=is_large(counts))


def contrast_between(counts: Counts, a: Mask, b: Mask, asked: HowDiffer) -> Contrast:
    """`a` and `b` are the rows that meet the conditions."""
    conditions = asked.a + asked.b
    columns = tuple({one.column.casefold() for one in parse_conditions(conditions)})
    found = contrast_of(counts, a, b, asked.apart, columns)
    is_found = bool({"id", "id_2"} & {*columns} or on_findings(conditions, counts.metadata.columns))
    return found._replace(notices=found.notices + (_CIRCULAR,) * is_found)


def require_one_kind(terms: Sequence[str], by: str | None, movers: bool = False) -> None:
    if sum(map(bool, (terms, by, movers))) > 1:
        raise SplogError("Terms, by and movers each choose what to follow. Give only one of them.")


def shares_column(counts: Counts, by: str) -> str:
    """A column of the corpus, or else that of its themes or its sets."""
    columns = list(counts.metadata.columns)
    return find_column(by, [*columns, own_column(THEME, columns), own_column(SET, columns)])


def theme_labels(themes: Themes) -> pd.Series:
    names = [f"{theme.number}: {theme.name}" for theme in themes.members]
    return pd.Series(pd.array([*names, ""], dtype="str")[themes.of_documents()], name=THEME)


def _shares(pipeline: Pipeline, asked: WhatChanged, _numbering: object) -> trends.Trend:
    counts = pipeline.counts()
    if (column := shares_column(counts, asked.by)) in counts.metadata:
        labels = counts.metadata[column]
    elif column.startswith(THEME):
        labels = theme_labels(pipeline.themes())
    else:
        labels = names_by_document(pipeline.findings.sets, counts.corpus).iloc[counts.rows]
    return trends.share_trend(counts, asked.over, asked.period, labels)
