"""The dialog that any word opens, on any page. A word in HTML needs only a `data-word`."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from html import escape
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import streamlit as st

from splogcore.analysis.questions.concordances import Concordance
from splogcore.figures import answers, snippets
from splogcore.figures.passages import as_counted, excerpt
from splogcore.reading.filters import condition_text
from splogcore.reading.parts import Condition
from splogcore.study.questions import WhereIs
from splogcore.ui import clickable, components, dialogs, frame, messages, widgets, work
from splogcore.ui.session.state import Session
from splogcore.ui.shared import group_picker
from splogcore.ui.shared.keeping import keep_button
from splogcore.values.arrays import Mask, fingerprint_of
from splogcore.values.counts import Counts
from splogcore.values.frames import as_text
from splogcore.values.messages import SplogError, counted, shortened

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
_ORDERS = {"document": "In order", "left": "By the left", "right": "By the right"}
_LINES, _DOCUMENTS, _LEAD_IN, _LONGEST_TEXT = 100, 30, 500, 60_000


class _Opened(NamedTuple):
    corpus: str
    term: str
    ids: tuple[str, ...] | None
    place: str  # what those ids are
    marked: tuple[str, ...] = ()


def open_word(
    session: Session, term: str, ids: Sequence[str] | None = None, place: str = ""
) -> None:
    """Open a word's dialog, from a callback. With `ids`, it shows the uses in those documents."""
    _open(_Opened(session.key, term, None if ids is None else (*ids,), place))


def open_documents(
    session: Session, ids: Sequence[str], place: str, marked: Sequence[str] = ()
) -> None:
    _open(_Opened(session.key, "", tuple(ids), place, tuple(marked)))


def _open(opened: _Opened) -> None:
    """Open the dialog at the top of its list, wherever it was left the last time."""
    for key in [key for key in st.session_state if str(key).startswith("opened-")]:
        del st.session_state[key]
    dialogs.ask_for(opened)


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

    details |= {
        "on_select": pick,
        "selection_mode": ["single-cell"] + (["multi-row"] if has_ticks else []),
    }
    return list(widgets.table(table, key=key, **details)["selection"]["rows"])


def draw(session: Session) -> None:
    def pick(word: object) -> None:
        open_word(session, " ".join(str(word).split()))

    with st.container(key="word-listener"):
        components.mount("words", "word-opener", script=_LISTENER, is_isolated=True, word=pick)
        opened = dialogs.opened()
        if isinstance(opened, _Opened) and opened.corpus == session.key:
            title = "Where is this word?" if opened.term else "The texts behind it"
            dialogs.show(title, _content, session, opened)


def _content(session: Session, opened: _Opened) -> None:
    with work.showing_errors(session), st.container(gap="xsmall"):
        counts = work.counted_study(session).changed(rows="documents").word_counts()
        if opened.term:
            _word(session, counts, opened)
            return
        rows = pd.Index(counts.corpus.ids).get_indexer(pd.Index(opened.ids or ()))
        if len(rows := rows[rows >= 0]) != 1:
            messages.title(f"{opened.place}: {counted(len(rows), counts.corpus.piece)}")
        if not len(rows):
            return
        with st.container(horizontal=True, gap="xsmall"):
            actions(session, "opened", opened.ids or (), opened.place)
        _remark(session)
        documents(counts, rows.tolist(), opened.marked, "opened-documents")


def _word(session: Session, counts: Counts, opened: _Opened) -> None:
    title, corpus = st.container(), counts.corpus
    row = widgets.row(gap="xsmall")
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
        messages.title(f"“{found.term}”{place}: {found.verdict}")
    with row:
        order_picker(key="opened-order", default="document")
        actions(session, "opened", found.ids, found.term)
        about = "Leave it out of the counts, and so of every map and answer. Undo brings it back."
        if st.button(
            "Ignore this word", "ignore-word", about, size="small", disabled=not found.is_counted
        ):
            session.change(ignore=(*session.settings.ignore, found.term))
            dialogs.close()
        if st.button("Pin or export", "word-question", "Open it under Ask.", size="small"):
            within = () if is_everywhere else _as_group(session, counts, opened.ids or ())
            asked = {"part": "word", "term": found.term, "within": within, "sort": order}
            session.page_values |= asked
            dialogs.forget()
            st.switch_page(frame.PAGES["questions"].script)
    messages.notices(found.notices)
    _remark(session)
    lines(counts, found, "opened-lines")


def _as_group(session: Session, counts: Counts, ids: Sequence[str]) -> group_picker.Group:
    """Give conditions that just these documents meet, or else select them and name the lasso."""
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
    """Say what the last action did. The page is not drawn again until the dialog closes."""
    if session.problem:
        messages.error(session.problem.message)
    messages.notices([session.remark] if session.remark else [])


def order_picker(**state: Any) -> None:
    widgets.choose("Sort", _ORDERS, "buttons", **state)


def actions(session: Session, key: str, ids: Sequence[str], name: str) -> None:
    is_mappable = bool(ids) and session.settings.rows == "documents"
    if st.button("Light on the map", key=f"{key}-light", size="small", disabled=not is_mappable):
        session.show_documents(ids)
        dialogs.forget()
        st.switch_page(frame.MAP_PAGE)
    keep_button(session, key, ids, shortened(name.replace(";", ","), 60))


def lines(counts: Counts, found: Concordance, key: str) -> None:
    key += found.fingerprint[:12]
    if not _is_reading(counts, key, {}):
        page = _page(key, _LINES)
        _listing(key, answers.concordance_lines(found, page), page, len(found.places))


def documents(counts: Counts, rows: Sequence[int], marked: Sequence[str], key: str) -> None:
    """List these rows of the corpus, with the `marked` terms lit."""
    corpus, styles = counts.corpus, dict.fromkeys(marked, "shown")
    key += fingerprint_of(counts.fingerprint, tuple(rows))[:12]
    if len(rows) == 1:
        _text(counts, rows[0], 0, 0, styles)
    elif not _is_reading(counts, key, styles):
        page = _page(key, _DOCUMENTS)
        entries = (
            (f"{row} 0 0", corpus.ids[row], "", excerpt(corpus.texts[row], styles, counts.rules))
            for row in rows[page]
        )
        _listing(key, snippets.rows_of(entries), page, len(rows))


def _page(key: str, size: int) -> slice:
    start = st.session_state.get(f"{key}-from", 0)
    return slice(start, start + size)


def _listing(key: str, html: str, page: slice, total: int) -> None:
    clickable.draw(key, html, partial(st.session_state.__setitem__, f"{key}-reading"))
    if total > page.stop - page.start:
        with widgets.row():
            for label, start in (("Earlier", 2 * page.start - page.stop), ("Later", page.stop)):
                move = partial(st.session_state.__setitem__, f"{key}-from", start)
                st.button(label, f"{key}-{label}", on_click=move, disabled=not 0 <= start < total)
            st.caption(f"{page.start + 1:,} to {min(page.stop, total):,} of {total:,}")


def _is_reading(counts: Counts, key: str, styles: dict[str, str]) -> bool:
    if place := st.session_state.get(f"{key}-reading"):
        back = partial(st.session_state.pop, f"{key}-reading", None)
        st.button("Back to the list", f"{key}-back", on_click=back, icon=":material/arrow_back:")
        row, start, stop = map(int, place.split())
        _text(counts, row, start, stop, styles)
    return bool(place)


def _text(counts: Counts, row: int, start: int, stop: int, styles: dict[str, str]) -> None:
    """Show a text from a little before the use, so that nobody has to look for that."""
    corpus = counts.corpus
    text, cells = corpus.texts[row], corpus.metadata.iloc[[row]].items()
    facts = [f"{name}: {shortened(v, 200)}" for name, cell in cells if (v := as_text(cell).iloc[0])]
    messages.title(corpus.ids[row])
    messages.aside(" · ".join(facts))
    first = text.find(" ", start - _LEAD_IN, start) + 1 if start > 2 * _LEAD_IN else 0
    first, last = max(first, start - 2 * _LEAD_IN), stop + _LONGEST_TEXT
    earlier = (
        '<details class="splog-earlier"><summary>What comes before</summary><p class="splog-text">'
        f"{escape(text[max(first - _LONGEST_TEXT, 0) : first])}</p></details>"
    )
    use = f'<mark class="shown">{escape(text[start:stop])}</mark>' if stop > start else ""
    lead_in = as_counted(text, {}, counts.rules, slice(first, start))[0]
    rest = as_counted(text, styles, counts.rules, slice(stop, last))[0] + (
        "…" if last < len(text) else ""
    )
    body = f'<p class="splog-text">{lead_in}{use}{rest}</p>'
    st.html(earlier + body if first else body)
