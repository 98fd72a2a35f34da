"""The page's address holds the corpus, the settings and the page's own values."""

from collections.abc import Collection
from typing import Any, TypeVar

import streamlit as st

from splogcore.settings.declared import Settings
from splogcore.settings.kinds import Choice, Text
from splogcore.settings.links import NAMES, TOO_LONG, query_of, settings_in
from splogcore.study.sources import Source
from splogcore.ui import messages, streamlit_internals
from splogcore.ui.serving import access
from splogcore.ui.serving.background import Jobs
from splogcore.ui.serving.classroom import CLASSROOM
from splogcore.ui.session import corpora, returning, tabs
from splogcore.ui.session.state import Problem, Session
from splogcore.values.messages import SplogError, listed, shortened

Value = TypeVar("Value")
_SETTINGS = ("preset", *NAMES.values())


def start_run() -> Session:
    """The visitor's session. A first run takes it from the link, and so do Back and Forward."""
    query, is_first = st.query_params.to_dict(), "session" not in st.session_state
    if is_first:
        tab = streamlit_internals.tab_id()
        visitor = access.visitor_of(cookies := st.context.cookies.to_dict())
        st.session_state.session = Session(
            visitor, tab, student=access.student_of(cookies, visitor)
        )
        tabs.OPEN[tab] = st.session_state.session
    session: Session = st.session_state.session
    CLASSROOM.admit_lecturer(session.student, query.get(access.LECTURER, ""))
    session.jobs = _jobs_of_this_tab()
    session.catch_up()
    if is_first or (query and streamlit_internals.is_back_or_forward()):
        _follow(session, query, is_first)
    elif not session.record:
        _open(session, session.key)
    session.linked.clear()
    if not st.query_params:  # a page switch empties it
        show(session)
    return session


@st.cache_resource(scope="session", on_release=Jobs.close, show_spinner=False)
def _jobs_of_this_tab() -> Jobs:
    """Make a tab's jobs, which Streamlit releases when it goes. One that returns starts anew."""
    return Jobs()


def show(session: Session) -> None:
    query = {"upload": session.key} | _admission()
    if not corpora.is_gone(session.key):
        query = link_to(session.source, session.as_drawn(session.settings))
    query |= own_values(session)
    if session.is_presenting:
        query["present"] = "1"
    if st.query_params.to_dict() != query:
        st.query_params.from_dict(query)


def own_values(session: Session) -> tuple[tuple[str, str], ...]:
    """Those of the page that are not at their defaults, as its link spells them."""
    return tuple(
        (name, kind.spell(session.page_values[name]))
        for name, (default, kind) in session.linked.items()
        if session.page_values.get(name, default) != default
    )


def link_to(source: Source, settings: Settings) -> dict[str, str]:
    corpus = {"sample" if source.key in corpora.public() else "upload": source.key}
    return corpus | query_of(settings, source.opening) | _admission()


def _admission() -> dict[str, str]:
    """Give the key for the address, so that a copied link or a bookmark is let in."""
    return {access.KEY: access.CURRENT.key} if access.CURRENT.key else {}


def page_value(
    session: Session, name: str, default: Value, choices: Collection[Value] | Text
) -> Value:
    """A value of this page's own, which stands in the link while it differs from `default`.

    A value that is no longer among the choices gives way to `default`.
    """
    assert name not in NAMES.values(), f"{name} is the name of a setting"
    kind = choices if isinstance(choices, Text) else Choice(choices)
    session.linked[name] = default, kind
    if (text := session.unread_link.pop(name, None)) is not None:
        try:
            session.page_values[name] = kind.parse(text)
        except ValueError:
            messages.notices([_refusal([f"{name}={shortened(text)}"])])
    value: Value = session.page_values.get(name, default)
    if isinstance(kind, Choice) and value not in kind.options:
        session.page_values.pop(name, None)
        return default
    return value


def _follow(session: Session, query: dict[str, str], is_first: bool) -> None:
    session.unread_link, session.is_presenting = dict(query), query.get("present") == "1"
    for name in session.linked:
        session.page_values.pop(name, None)
    upload, sample = query.get("upload"), query.get("sample")
    session.problem, before = None, session.key
    _open(session, upload or sample or before or returning.first_key(session.visitor))
    if sample and not upload and corpora.is_gone(session.key):
        session.open(before or corpora.first_key())
        session.problem = Problem(f"The link asks for a sample that does not exist: {sample}")
    # With no corpus and no setting it is no link to a picture, and the corpus opens as it would.
    elif query.keys() & {"upload", "sample", *_SETTINGS} and not corpora.is_gone(session.key):
        _take_settings(session, corpora.applicable(session.source, query), is_first)


def _open(session: Session, link: str) -> None:
    """The corpus that a link names, from its file if the server has lost it."""
    try:
        key, problem = returning.key_for(session.visitor, link), None
    except SplogError as error:
        key, problem = link, Problem(str(error))
    if key != session.key or not (session.record or corpora.is_gone(key)):
        session.open(key)
    session.problem = problem or session.problem


def _take_settings(session: Session, query: dict[str, str], is_first: bool) -> None:
    """Follow a link. Back and Forward are Undo and Redo; any other changes only this tab."""
    source = session.source
    linked = {name: text for name, text in query.items() if name in _SETTINGS}
    # A link that Back returns to may date from before its map was drawn, and steadied.
    for ignored in [{}] if is_first else [{}, {"flip": "", "theme-numbers": ""}]:

        def is_linked(settings: Settings, ignored: dict[str, Any] = ignored) -> bool:
            return (
                query_of(session.as_drawn(settings), source.opening) | ignored == linked | ignored
            )

        if returned := session.returned_to(is_linked):
            (session.look_back_at if is_first else session.accept)(returned)
            return
    settings, refused = settings_in(query, source.opening)
    session.look_at(settings)
    session.problem = Problem(_refusal(refused)) if refused else None


def _refusal(parts: list[str]) -> str:
    text = f"Ignored in the link, as not understood: {listed(parts, 8, 80)}."
    if any(part.endswith(f"={TOO_LONG}") for part in parts):
        text += " The list was too long for a link; share a project file instead."
    return text
