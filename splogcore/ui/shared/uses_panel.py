"""The texts behind an answer: a word's uses or some documents, any of which opens to be read."""

from collections.abc import Sequence
from functools import partial
from html import escape

import streamlit as st

from splogcore.analysis.questions.concordances import Concordance
from splogcore.figures import answers, snippets
from splogcore.figures.cleaning import as_counted
from splogcore.figures.passages import excerpt
from splogcore.ui import clickable, frame, messages
from splogcore.ui.session.state import Session
from splogcore.ui.shared.keeping import keep_button
from splogcore.values.arrays import fingerprint_of
from splogcore.values.counts import Counts
from splogcore.values.frames import as_text
from splogcore.values.wording import shortened

_ORDERS = {"document": "In order", "left": "By the left", "right": "By the right"}
_LINES, _DOCUMENTS, _LEAD_IN, _LONGEST_TEXT = 100, 30, 500, 60_000
OPEN = "open-dialog"  # the Map page's dialogs use it too, as only one can be open


def order_picker(**state: object) -> None:
    widget = partial(st.segmented_control, required=True, label_visibility="collapsed")
    widget("Sort", list(_ORDERS), format_func=_ORDERS.__getitem__, **state)


def actions(session: Session, key: str, ids: Sequence[str], name: str) -> None:
    is_mappable = bool(ids) and session.settings.rows == "documents"
    if st.button("Light on the map", key=f"{key}-light", size="small", disabled=not is_mappable):
        session.change(points="documents")
        session.select(tuple(ids), "documents")
        st.session_state[OPEN] = ""
        st.switch_page(frame.MAP_PAGE)
    keep_button(session, key, ids, shortened(name.replace(";", ","), 60))


def lines(counts: Counts, found: Concordance, key: str) -> None:
    key += found.fingerprint[:12]
    if not _is_reading(counts, key, {}):
        page = _page(key, _LINES)
        _listing(key, answers.concordance_lines(found, page), page, len(found.places))


def documents(counts: Counts, rows: Sequence[int], marked: Sequence[str], key: str) -> None:
    """`rows` are the corpus's."""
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
        with st.container(horizontal=True, vertical_alignment="center"):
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
    """It opens a little before the use, so that nobody has to look for that."""
    corpus = counts.corpus
    text, cells = corpus.texts[row], corpus.metadata.iloc[[row]].items()
    facts = [f"{name}: {shortened(v, 200)}" for name, cell in cells if (v := as_text(cell).iloc[0])]
    messages.sentence(corpus.ids[row], "title")
    messages.sentence(" · ".join(facts), "aside")
    first = text.find(" ", start - _LEAD_IN, start) + 1 if start > 2 * _LEAD_IN else 0
    first, last = max(first, start - 2 * _LEAD_IN), stop + _LONGEST_TEXT
    earlier = (
        '<details class="splog-earlier"><summary>What comes before</summary><p class="splog-text">'
        f"{escape(text[max(first - _LONGEST_TEXT, 0) : first])}</p></details>"
    )
    use = f'<mark class="shown">{escape(text[start:stop])}</mark>' * (stop > start)
    lead_in = as_counted(text, {}, counts.rules, slice(first, start))[0]
    rest = as_counted(text, styles, counts.rules, slice(stop, last))[0] + "…" * (last < len(text))
    body = f'<p class="splog-text">{lead_in}{use}{rest}</p>'
    st.html(earlier * bool(first) + body)
