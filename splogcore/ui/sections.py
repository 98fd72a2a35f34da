"""The row under a heading that has several pages, Ask or Learn, and the way between them."""

import streamlit as st

from splogcore.ui import widgets
from splogcore.ui.frame import PAGES
from splogcore.ui.session import links
from splogcore.ui.session.state import Session
from splogcore.ui.widgets import bound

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

    with widgets.row("sections"):
        titles = {name: title for name, (_, title) in _ASK.items()}
        asked = bound("page-part", "query" if part in _FIND else part, choose)
        widgets.choose("Part", titles, "buttons", **asked)
    if part in _FIND:
        titles = {name: title for name, (_, title) in _FIND.items()}
        widgets.choose("Way to find", titles, "pills", **bound("page-way", part, choose))
    return part


def learn(session: Session) -> None:
    _leave_if_asked()
    if not session.is_presenting:  # a projector has no room to spare
        with st.container(horizontal=True, key="sections"):
            choice = bound("page-section", session.page, lambda page: _go_to(session, page))
            widgets.choose("Part", _LEARN, "buttons", **choice)


def _go_to(session: Session, page: str) -> None:
    """Note the page to turn to, since a widget's callback cannot turn to it."""
    if page != session.page:
        st.session_state["wanted-page"] = page


def _leave_if_asked() -> None:
    if page := st.session_state.pop("wanted-page", None):
        st.switch_page(PAGES[page].script)
