"""The dialog that any word opens, on any page. A word in HTML needs only a `data-word`."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import streamlit as st

from splogcore.reading.filters import condition_text
from splogcore.reading.parts import Condition
from splogcore.study.questions import WhereIs
from splogcore.ui import frame, messages, work
from splogcore.ui.session.state import Session
from splogcore.ui.shared import group_picker, uses_panel
from splogcore.ui.shared.uses_panel import OPEN
from splogcore.values.arrays import Mask
from splogcore.values.counts import Counts
from splogcore.values.errors import SplogError
from splogcore.values.wording import counted

_MOST_VALUES = 12
_LISTENER = """
export default function ({ setTriggerValue }) {
  const open = (event) => {
    const word = event.target.closest?.("[data-word], .splog-text mark");
    if (!word || (event.type === "keydown" && event.key !== "Enter")) return;
    event.stopPropagation();
    event.preventDefault();
    setTriggerValue("word", word.dataset.word ?? word.textContent);
  };
  window.splogWords?.abort();
  const { signal } = (window.splogWords = new AbortController());
  for (const type of ["click", "keydown"]) {
    document.addEventListener(type, open, { capture: true, signal });
  }
}
"""


class _Opened(NamedTuple):
    corpus: str
    term: str
    ids: tuple[str, ...] | None
    place: str  # what those ids are
    marked: tuple[str, ...] = ()


def open_word(
    session: Session, term: str, ids: Sequence[str] | None = None, place: str = ""
) -> None:
    """From a callback. With `ids`, it opens on the uses in those documents."""
    _open(_Opened(session.key, term, None if ids is None else (*ids,), place))


def open_documents(
    session: Session, ids: Sequence[str], place: str, marked: Sequence[str] = ()
) -> None:
    _open(_Opened(session.key, "", tuple(ids), place, tuple(marked)))


def _open(opened: _Opened) -> None:
    """At the top of its list, wherever it was left the last time."""
    for key in [key for key in st.session_state if str(key).startswith("opened-")]:
        del st.session_state[key]
    st.session_state[OPEN] = opened


def word_table(
    session: Session, key: str, table: pd.DataFrame, has_ticks: bool = False, **details: Any
) -> list[int]:
    """A table in which a click on a row opens its `term`. Returns the rows that are ticked."""

    def pick() -> None:
        # Left with no cell, the table would pick its first as soon as it had the focus again.
        cells = list(st.session_state[key]["selection"]["cells"])
        if cells and cells != st.session_state.get(f"{key}-last"):
            open_word(session, table["term"].iloc[cells[0][0]])
        st.session_state[f"{key}-last"] = cells

    details |= {"on_select": pick, "selection_mode": ["single-cell"] + ["multi-row"] * has_ticks}
    return list(st.dataframe(table, key=key, hide_index=True, **details)["selection"]["rows"])


def draw(session: Session) -> None:
    def pick() -> None:
        if word := st.session_state["word-opener"].get("word"):
            open_word(session, " ".join(str(word).split()))

    with st.container(key="word-listener"):
        listener = st.components.v2.component("splog_words", js=_LISTENER)
        listener(key="word-opener", on_word_change=pick)
        opened = st.session_state.get(OPEN)
        if isinstance(opened, _Opened) and opened.corpus == session.key:
            title = "Where is this word?" if opened.term else "The texts behind it"
            st.dialog(title, width="large", on_dismiss=_forget)(_content)(session, opened)


def _forget() -> None:
    st.session_state[OPEN] = ""


def _content(session: Session, opened: _Opened) -> None:
    with work.showing_errors(session), st.container(gap="xsmall"):
        counts = work.counted_study(session).changed(rows="documents").counts()
        if opened.term:
            _word(session, counts, opened)
            return
        rows = pd.Index(counts.corpus.ids).get_indexer(pd.Index(opened.ids or ()))
        if len(rows := rows[rows >= 0]) != 1:
            messages.sentence(f"{opened.place}: {counted(len(rows), 'document')}", "title")
        with st.container(horizontal=True, gap="xsmall"):
            uses_panel.actions(session, "opened", opened.ids or (), opened.place)
        _remark(session)
        uses_panel.documents(counts, rows.tolist(), opened.marked, "opened-documents")


def _word(session: Session, counts: Counts, opened: _Opened) -> None:
    title, corpus = st.container(), counts.corpus
    row = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    with title, work.showing_progress():
        order = st.session_state.get("opened-order", "document")
        found = work.counted_study(session).answer(WhereIs(opened.term, (), order))
    place, is_everywhere = "", True
    if opened.ids is not None:
        everywhere = f"Show all {counted(len(found.places), 'use')} in the corpus"
        if not (is_everywhere := st.toggle(everywhere, key="opened-everywhere")):
            found = found.among(np.asarray(pd.Index(corpus.ids).isin(opened.ids)))
            place = f", {opened.place}"
    with title:
        messages.sentence(f"“{found.term}”{place}: {found.verdict}", "title")
    with row:
        uses_panel.order_picker(key="opened-order", default="document")
        uses_panel.actions(session, "opened", found.ids, found.term)
        about = "Leave it out of the counts, and so of every map and answer. Undo brings it back."
        if st.button(
            "Ignore this word", "ignore-word", about, size="small", disabled=not found.is_counted
        ):
            session.change(ignore=(*session.settings.ignore, found.term))
            _forget()
            st.rerun()
        if st.button("Pin or export", "word-question", "Open it under Questions.", size="small"):
            within = () if is_everywhere else _as_group(session, counts, opened.ids or ())
            asked = {"part": "word", "term": found.term, "within": within, "sort": order}
            session.page_values |= asked
            _forget()
            st.switch_page(frame.PAGES["questions"].script)
    messages.notices(found.notices)
    _remark(session)
    uses_panel.lines(counts, found, "opened-lines")


def _as_group(session: Session, counts: Counts, ids: Sequence[str]) -> group_picker.Group:
    """Conditions that just these documents meet, where there are any; or else they are selected."""
    is_read = pd.Index(counts.ids).isin(ids)
    compared = (session.page_values.get(side, ()) for side in "ab")
    by_column = (_conditions(cells, is_read) for _, cells in counts.metadata.items())
    for group in filter(None, chain(compared, by_column)):
        with suppress(SplogError):
            study = group_picker.numbered(session, work.counted_study(session), group)
            if np.array_equal(study.meeting(group)[counts.roster.rows], is_read):
                return tuple(group)
    session.select(tuple(ids), "documents")
    return (group_picker.LASSO,)


def _conditions(column: pd.Series, is_read: Mask) -> group_picker.Group:
    """Those that would part these rows from the others, if this column can."""
    inside, outside = (column[rows].dropna().unique() for rows in (is_read, ~is_read))
    if pd.api.types.is_integer_dtype(column) and len(inside):
        parts = [(">=", min(inside)), ("<=", max(inside))]
    elif column.dtype == "str" and min(len(inside), len(outside)) <= _MOST_VALUES:
        relation, values = ("=", inside) if len(inside) <= len(outside) else ("!=", outside)
        parts = [(relation, value) for value in values]
    else:
        return ()
    return tuple(
        condition_text(Condition(str(column.name), how, str(value))) for how, value in parts
    )


def _remark(session: Session) -> None:
    """The page would say it, but is not drawn again until the dialog closes."""
    if session.problem:
        messages.error(session.problem.message)
    messages.notices([session.remark] * bool(session.remark))
