"""What the pages say of a study's file, and the way to open another."""

from html import escape
from pathlib import PurePath

import streamlit as st

from splogcore.reading.decoding import encodable
from splogcore.ui import messages
from splogcore.ui.session import projects, returning, sources, tabs
from splogcore.ui.session.state import Problem, Session
from splogcore.values.errors import SplogError
from splogcore.values.wording import counted


def status(session: Session) -> None:
    """The browser keeps it up to date."""
    state = tabs.state_of(session)
    style = "splog-aside splog-saving" + " unsaved" * state["isAtRisk"]
    st.html(f'<p class="{style}">{escape(state["status"])}</p>')


def brief(session: Session, others: int) -> None:
    """Under the list of corpora, until this one has a file."""
    if others and not (session.study and session.study.has_work):
        st.caption(f"This list has {counted(others, 'saved project')} of yours.")


def warning(session: Session) -> None:
    if not (study := session.study):
        return
    if study.grown_into and study.history.findings and not sources.is_gone(study.grown_into):
        with st.container(horizontal=True, vertical_alignment="center", key="outgrown"):
            messages.sentence(
                "Documents were added to this corpus, and your study goes on there. "
                "Work that you do here is kept apart.",
                "aside",
            )
            st.button(
                "Go there", "go-on", size="small", on_click=session.open, args=(study.grown_into,)
            )
    if study.file.left:
        with st.container(horizontal=True, vertical_alignment="center"):
            messages.sentence(
                f"{encodable(study.file.left)} is in use elsewhere, and is left as it is. "
                f"Your work here is now saved as {study.file.name}."
            )
            st.button("Noted", size="small", on_click=setattr, args=(study.file, "left", ""))
    if projects.FOLDER and session.is_aside:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="aside"):
            messages.sentence("This tab's settings are not the saved ones.", "aside")
            for label, key, act in (
                ("Save these settings", "save-these", session.save_its_settings),
                ("Use the saved ones", "use-saved", session.take_saved_settings),
            ):
                st.button(label, key, size="small", on_click=act)


def to_open(session: Session) -> dict[str, str]:
    """Titles by file name. Those that this visitor has open are listed as their corpora."""
    return {
        name: f"{encodable(PurePath(name).stem)} (saved {stamp})"
        for name, stamp in returning.unopened(session.visitor).items()
    }


def open_saved(session: Session, name: str) -> None:
    try:
        key, notices = returning.opened(session.visitor, name)
    except SplogError as error:
        session.problem = Problem(str(error))
    else:
        session.open(key)
        session.problem = Problem("\n".join(notices)) if notices else None
