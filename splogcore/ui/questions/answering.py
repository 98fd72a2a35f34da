"""What every question has: its choices in the link, and round its answer a verdict and exports."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import compress
from typing import Any, BinaryIO

import pandas as pd
import streamlit as st

from splogcore.analysis.questions.concordances import Concordance
from splogcore.analysis.questions.contrasts import Contrast
from splogcore.analysis.questions.shuffling import AUTO, NOTHING, Care
from splogcore.export.tables import table_writer
from splogcore.export.workbooks import room_for_workbook
from splogcore.figures.answers import answer_page, contrast_bars, figure_writer
from splogcore.figures.drawings import FIGURE_SUFFIXES, drawing_of
from splogcore.findings.pins import MOST_ROWS, Exhibit, table_of
from splogcore.runtime.files import Writer
from splogcore.settings.kinds import Names, Switch
from splogcore.study import questions
from splogcore.study.questions import Answer, CanTellApart, HowDiffer, Question, WhatMoved, WhereIs
from splogcore.study.study import Study
from splogcore.ui import clickable, messages, widgets, work
from splogcore.ui.session import links
from splogcore.ui.session.state import Session
from splogcore.ui.shared import downloads, group_picker, word_dialog
from splogcore.ui.shared.pinning import pin_button
from splogcore.values.messages import SplogError

_NAMES = {
    HowDiffer: "contrast",
    WhatMoved: "movers",
    questions.WhatChanged: "trend",
    CanTellApart: "confusion",
    questions.HowMany: "cross",
    WhereIs: "concordance",
}
_PINNED_WORDS = 15


def choice(
    session: Session, name: str, label: str, titles: dict[str, str], usual: str | None = None
) -> str:
    return widgets.page_choice(session, name, label, titles, usual, is_labelled=True, width=174)


def group(
    session: Session,
    study: Study,
    name: str,
    label: str,
    usual: tuple[str, ...] = (),
    nobody: str = "",
) -> tuple[str, ...]:
    if st.session_state.setdefault(f"{name}-corpus", session.key) != session.key:
        st.session_state[f"{name}-corpus"] = session.key  # it was a group of other documents
        st.session_state.pop(f"{name}-kind", None)
        session.page_values.pop(name, None)
    chosen = links.page_value(session, name, usual, Names())
    with widgets.row(f"group-row-{name}", gap="xsmall"):
        st.markdown(label, width=70)
        change = partial(session.page_values.__setitem__, name)
        return group_picker.pick(session, study, name, chosen, change, nobody)


def care(session: Session, columns: Collection[str], is_offered: bool = True) -> Care:
    """Offer the choices on shuffling, in a menu. `columns` are those that could be sources."""
    titles = {AUTO: "Let Splog find the source", NOTHING: "Take each document by itself"}
    titles |= {name: f"Take each {name} as one" for name in columns if name not in titles}
    apart = links.page_value(session, "apart", AUTO, titles)
    any_length = links.page_value(session, "any-length", False, Switch())
    if is_offered:
        with st.popover("Chance", key="care"):
            about = "Documents from one source are alike, so they are shuffled together."
            widgets.page_choice(session, "apart", "Sources", titles, is_labelled=True, help=about)
            chosen = widgets.page_bound(session, "any-length", any_length)
            st.toggle("Compare documents of any length", **chosen)
    return Care(apart, any_length)


def shared_columns(metadata: pd.DataFrame) -> dict[str, int]:
    """Those in which some documents share a value, each with its number of values."""
    sizes = {str(name): column.nunique() for name, column in metadata.items()}
    return {name: size for name, size in sizes.items() if 1 < size < len(metadata)}


@contextmanager
def answered(session: Session, study: Study, asked: Question[Answer]) -> Iterator[Answer]:
    """Work the answer out, and put its verdict above what is drawn of it and its method below."""
    with st.container(), work.showing_progress():
        found: Any = study.answer(asked)
    heading(session, study, asked, found.verdict)
    messages.notices(found.notices)
    yield found
    footing(session, asked, found)


def bars(
    session: Session, study: Study, found: Contrast, sides: Sequence[str], places: Sequence[str]
) -> None:
    """Draw a contrast. A word opens on its uses in its own side, which `places` name."""

    def open_word(pick: str) -> None:
        side, _, term = pick.partition(" ")
        ids = compress(study.word_counts().ids, found.sides[int(side)])
        word_dialog.open_word(session, term, list(ids), places[int(side)])

    clickable.draw("contrast", contrast_bars(found, sides), open_word)


def heading(
    session: Session,
    study: Study,
    asked: Question[Any],
    verdict: str,
    more: Callable[[], object] = str,
) -> None:
    with widgets.row(gap="xsmall"):
        with st.container(width="stretch", key="verdict"):
            messages.title(verdict)
        more()
        pin_button(session, "answer", asked.title, partial(_exhibit, asked, study))
        if (menu := st.popover("Export", key="answer-export", on_change="rerun")).open:
            with menu:
                _exports(study, asked)


def footing(session: Session, asked: Question[Any], answer: Any) -> None:
    messages.aside(answer.method)
    if (part := st.expander("The whole table", key="answer-table", on_change="rerun")).open:
        table = _table(asked, answer)
        numbers = {
            name: st.column_config.NumberColumn(format="%.2f")
            for name in table.select_dtypes("floating")
        }
        with part:
            if "term" in table:
                word_dialog.word_table(session, "answer-words", table, column_config=numbers)
            else:
                widgets.table(table, column_config=numbers)


def _exports(study: Study, asked: Question[Any]) -> None:
    figures = () if isinstance(asked, WhereIs) else FIGURE_SUFFIXES
    kinds = {"Table": (".csv", ".xlsx"), "Figure": figures}
    for kind, suffixes in kinds.items():
        with widgets.row(gap="xsmall"):
            for suffix in suffixes:
                label, name = f"{kind}, {suffix[1:].upper()}", _NAMES[type(asked)] + suffix
                try:
                    if isinstance(asked, WhereIs):
                        _lines_writer(study.answer(asked), suffix)
                    downloads.button(label, name, study, partial(_file, asked, suffix))
                except SplogError as refusal:
                    messages.notices([f"{label}: {refusal}"])


def _lines_writer(found: Concordance, suffix: str) -> Writer:
    """Write a concordance, or refuse at once. It is built in the memory that visitors share."""
    if is_workbook := suffix == ".xlsx":
        room_for_workbook(len(found.places), 4)
    room = found.room_to("A download of", 2 if is_workbook else 1.2)

    def write(stream: BinaryIO) -> None:
        with room:
            lines = found.table if is_workbook else found.parts()
            table_writer(lines, suffix, excel=True)(stream)

    return write


def _table(asked: Question[Any], answer: Any) -> pd.DataFrame:
    return answer.confusion if isinstance(asked, CanTellApart) else answer.table


def _file(asked: Question[Any], suffix: str, study: Study) -> Writer:
    answer: Any = study.answer(asked)
    if isinstance(asked, WhereIs):
        return _lines_writer(answer, suffix)
    if suffix in FIGURE_SUFFIXES:
        return figure_writer(answer, asked.title, suffix, asked.sides)
    return table_writer(_table(asked, answer), suffix, excel=True)


def _exhibit(asked: Question[Any], study: Study) -> Exhibit:
    answer: Any = study.answer(asked)
    caption = f"{asked.title}. {answer.verdict}"
    if isinstance(asked, WhereIs):
        first = table_of(answer.lines(slice(MOST_ROWS)), ("left", "match", "right"))
        rest = len(answer.places) - len(first.rows)
        return Exhibit(table=first._replace(rows_left_out=rest), caption=caption)
    table = _table(asked, answer)
    if isinstance(asked, HowDiffer | WhatMoved):
        table = pd.concat(answer.leading(side, _PINNED_WORDS) for side in (0, 1))
    drawing = drawing_of(answer_page(answer, asked.title, asked.sides))
    return Exhibit(drawing, table_of(table), caption=caption)
