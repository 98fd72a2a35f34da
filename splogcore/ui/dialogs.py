"""The one open dialog. It stays open when the page is drawn again, as when work behind it ends."""

from collections.abc import Callable
from typing import Any

import streamlit as st

_OPEN = "open-dialog"


def ask_for(dialog: object) -> None:
    """Note which dialog to show, from a callback, and shut the menus that would lie over it."""
    st.session_state.update({_OPEN: dialog, "axes-menu": False, "more-menu": False})


def button(title: str, label: str = "", **details: Any) -> None:
    st.button(label or title, on_click=ask_for, args=(title,), **details)


def opened() -> Any:
    return st.session_state.get(_OPEN, "")


def show(title: str, content: Callable[..., None], *arguments: object) -> None:
    st.dialog(title, width="large", on_dismiss=forget)(content)(*arguments)


def forget() -> None:
    st.session_state[_OPEN] = ""


def close() -> None:
    forget()
    st.rerun()
