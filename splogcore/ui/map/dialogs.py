"""Dialogs that stay open when the page is drawn again, as it is when work behind it ends."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from splogcore.ui.session.state import Session
from splogcore.ui.shared.word_dialog import OPEN
from splogcore.ui.work import ShownMap


def button(title: str, label: str = "", **details: Any) -> None:
    def ask() -> None:
        st.session_state.update({OPEN: title, "axes-menu": False, "more-menu": False})

    st.button(label or title, on_click=ask, **details)


def draw(
    session: Session, picture: ShownMap, dialogs: Mapping[str, Callable[[Session, ShownMap], None]]
) -> None:
    if (title := st.session_state.get(OPEN, "")) in dialogs:
        st.dialog(title, width="large", on_dismiss=_forget)(dialogs[title])(session, picture)


def close() -> None:
    _forget()
    st.rerun()


def _forget() -> None:
    st.session_state[OPEN] = ""
