"""What every page has around it."""

from functools import cache, partial
from pathlib import Path

import streamlit as st

from splogcore.figures.browser import SCRIPTS
from splogcore.ui import messages
from splogcore.ui.session.state import Session
from splogcore.ui.widgets import bound
from splogcore.values.errors import SplogError
from splogcore.values.home import HOME

ASSETS = Path(__file__).parent / "assets"
MAP_PAGE = HOME / "pages" / "map.py"
CORPUS_PAGE = HOME / "pages" / "corpus.py"
QUESTIONS_PAGE = HOME / "pages" / "questions.py"
SEARCH_PAGE = HOME / "pages" / "search.py"
COMPARE_PAGE = HOME / "pages" / "compare.py"
STEPS_PAGE = HOME / "pages" / "steps.py"
LESSONS_PAGE = HOME / "pages" / "lessons.py"


def draw(session: Session, title: str) -> None:
    st.set_page_config(
        page_title=f"{title} · Splog",
        page_icon=str(ASSETS / "icon.svg"),
        layout="wide",
        initial_sidebar_state=350,
    )
    st.logo(str(ASSETS / "logo.svg"), icon_image=str(ASSETS / "icon.svg"))
    st.html(_styles(session.is_presenting))
    with st.container(key="present"):
        change = partial(setattr, session, "is_presenting")
        st.toggle("Present", **bound("presenting", session.is_presenting, change))


@cache
def _styles(is_presenting: bool) -> str:
    sheets = [ASSETS / "page.css", SCRIPTS / "map.css", SCRIPTS / "snippets.css"]
    sheets += [SCRIPTS / "answers.css"]
    sheets += [ASSETS / "presenting.css"] * is_presenting
    return f"<style>{''.join(sheet.read_text('utf-8') for sheet in sheets)}</style>"


def apologize(error: Exception) -> bool:
    if isinstance(error, SplogError):  # such as an upload that was forgotten during this run
        messages.error(str(error))
        return True
    st.error(
        "Splog met a fault of its own. Your corpus is still loaded: change a setting to go on. "
        "The details are in the terminal that started the app."
    )
    return True
