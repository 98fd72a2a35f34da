"""The picked cell of the Steps page: the ways to pick it, and its arithmetic."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import streamlit as st

from splogcore.analysis.steps.arithmetic import cell_arithmetic
from splogcore.analysis.steps.stages import (
    Part,
    StepMatrices,
    opening_cell,
    readable_part,
    terms_used,
)
from splogcore.figures import SCRIPTS, snippets
from splogcore.figures.steps.heat_map import HeatMap
from splogcore.figures.steps.workings import arithmetic_html
from splogcore.ui import components, messages
from splogcore.ui.session import links
from splogcore.ui.session.state import Session
from splogcore.ui.widgets import bound
from splogcore.values.arrays import Floats
from splogcore.values.messages import shortened

_ROW, _TERM = "cell-row", "cell-term"  # in the link
_NOT_FOUND = "cell-not-found"
_MOST_OPTIONS = 2_000
_SCRIPT = (SCRIPTS / "heat.js").read_text(encoding="utf-8")


class Cell(NamedTuple):
    row: int
    column: int
    part: Part  # what the heat maps show, with this cell in it

    @property
    def in_part(self) -> tuple[int, int]:
        rows, columns = (indices.tolist() for indices in self.part)
        return rows.index(self.row), columns.index(self.column)


def chosen(session: Session, stages: StepMatrices) -> Cell:
    counts = stages.counts
    part = session.study.run(readable_part, counts)
    row, column = opening_cell(counts, part)
    row = counts.ids.index(links.page_value(session, _ROW, counts.ids[row], counts.ids))
    term = links.page_value(session, _TERM, counts.terms[column], counts.terms)
    column = counts.terms.index(term)
    return Cell(row, column, part.including(row, column))


def draw(session: Session, stages: StepMatrices, cell: Cell, stage: str) -> None:
    counts = stages.counts
    near_rows = np.linspace(0, len(counts.ids) - 1, _MOST_OPTIONS).astype(int)
    near_terms = terms_used(counts, cell.row)[:_MOST_OPTIONS]
    with st.container(horizontal=True, wrap=False):
        noun = counts.corpus.noun.capitalize()
        _picker(session, _ROW, noun, counts.ids, cell.row, [*cell.part.rows, *near_rows])
        _picker(
            session, _TERM, "Term", counts.terms, cell.column, [*cell.part.columns, *near_terms]
        )
    notices = [st.session_state.pop(_NOT_FOUND)] if _NOT_FOUND in st.session_state else []
    messages.notices(notices)
    arithmetic = cell_arithmetic(stages, cell.row, cell.column)
    st.html(arithmetic_html(arithmetic, stage, bool(counts.roster.unfitted[cell.row])))
    if counts.rules:
        st.html(snippets.words_after("Every use of", [counts.terms[cell.column]]))


def _picker(
    session: Session, name: str, label: str, names: Sequence[str], at: int, likely: Iterable[int]
) -> None:
    """Ask for a name. Of very many, the `likely` ones are listed and any other can be typed."""

    def pick(typed: str) -> None:
        alike = (one for one in names if one.casefold() == typed.strip().casefold())
        if (found := typed if typed in names else next(alike, None)) is not None:
            session.page_values[name] = found
        else:
            st.session_state[_NOT_FOUND] = f"There is no {label.lower()} “{shortened(typed)}”."

    is_long = len(names) > _MOST_OPTIONS
    st.selectbox(
        label,
        [names[index] for index in dict.fromkeys(likely)] if is_long else names,
        accept_new_options=is_long,
        help="Only some are listed. Type any other in full." if is_long else None,
        **bound(name, names[at], pick),
    )


def row_names(stages: StepMatrices, part: Part) -> list[str]:
    counts = stages.counts
    return [
        ("† " if counts.roster.unfitted[row] else "") + counts.ids[row]
        for row in part.rows.tolist()
    ]


def term_names(stages: StepMatrices, part: Part) -> list[str]:
    return [stages.counts.terms[column] for column in part.columns.tolist()]


def draw_matrix(
    session: Session,
    stages: StepMatrices,
    cell: Cell,
    title: str,
    values: Floats,
    more: str = "",
    **look: Any,
) -> None:
    """Draw the `values` of the cell's part as a heat map to pick in, with `more` in its key."""

    def pick(picked: dict[str, str]) -> None:
        session.page_values.update({_ROW: picked["row"], _TERM: picked["term"]})

    counts, rows, terms = stages.counts, cell.part.rows.tolist(), term_names(stages, cell.part)
    figure = HeatMap(title, values, row_names(stages, cell.part), terms, cell.in_part, **look)
    data = {"html": figure.html(), "rows": [counts.ids[row] for row in rows], "terms": terms}
    box = '<div class="splog-heat-box pickable"></div>'
    components.mount("heat", "heat", data, script=_SCRIPT, html=box, picked=pick)
    (height, width), said = counts.matrix.shape, "The whole matrix."
    if values.shape != (height, width):
        noun = counts.corpus.noun
        said = f"{len(rows)} of {height:,} {noun}s, and {len(terms)} of {width:,} terms."
    said += " Blue is above 0, orange below. Click a cell for its arithmetic."
    if counts.roster.unfitted[rows].any():
        said += " † is held out or a copy, and in no statistic."
    messages.aside(f"{said} {more}".strip())
