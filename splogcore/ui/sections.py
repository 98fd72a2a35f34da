"""The row under a heading that has several pages, Ask or Learn, and the way between them."""

import streamlit as st

from splogcore.ui.frame import PAGES
from splogcore.ui.session import links
from splogcore.ui.session.state import Session
from splogcore.ui.widgets import bound, row_of_choices

# Each part has its page and its title. The parts' names stand in links.
_ASK = {
    "query": ("search", "Find a word or a text"),
    "differ": ("questions", "Compare two groups"),
    "changed": ("questions", "Follow over time"),
    "many": ("questions", "Count by group"),
    "apart": ("questions", "Tell groups apart"),
}
_FIND = {
    "query": ("search", "Texts like it"),
    "word": ("questions", "Every use of it"),
    "held-out": ("search", "Place held-out texts"),
    "test": ("search", "Test the search"),
}
_LEARN = {"lessons": "Lessons", "steps": "From counts to map", "compare": "Compare recipes"}
_TYPED = {"query": "q", "word": "term"}  # the page value that holds what is sought
_LONGEST_CARRIED = 5  # words


def ask(session: Session) -> str:
    """Draw the row of questions, and give the part of this page that is chosen."""
    parts = _ASK | _FIND
    own = [name for name, (page, _) in parts.items() if page == session.page]
    _leave_if_asked()
    part = links.page_value(session, "part", own[0], own)

    def choose(name: str) -> None:
        values = session.page_values
        sought = values.get(_TYPED.get(part, ""), "")
        if name in _TYPED and 0 < len(sought.split()) <= _LONGEST_CARRIED:
            values[_TYPED[name]] = sought
        values["part"] = name
        _go_to(session, parts[name][0])

    with st.container(horizontal=True, vertical_alignment="center", key="sections"):
        titles = {name: title for name, (_, title) in _ASK.items()}
        row_of_choices(
            "Part", titles, **bound("page-part", "query" if part in _FIND else part, choose)
        )
    if part in _FIND:
        titles = {name: title for name, (_, title) in _FIND.items()}
        st.pills(
            "Way to find",
            list(titles),
            required=True,
            format_func=titles.__getitem__,
            label_visibility="collapsed",
            **bound("page-way", part, choose),
        )
    return part


def learn(session: Session) -> None:
    _leave_if_asked()
    if not session.is_presenting:  # a projector has no room to spare
        with st.container(horizontal=True, key="sections"):
            choice = bound("page-section", session.page, lambda page: _go_to(session, page))
            row_of_choices("Part", _LEARN, **choice)


def _go_to(session: Session, page: str) -> None:
    """Note the page to turn to, since a widget's callback cannot turn to it."""
    if page != session.page:
        st.session_state["wanted-page"] = page


def _leave_if_asked() -> None:
    if page := st.session_state.pop("wanted-page", None):
        st.switch_page(PAGES[page].script)
