"""What every page has around it."""

import streamlit as st

from splogcore.ui.server import ASSETS
from splogcore.values.home import HOME

MAP_PAGE = HOME / "pages" / "map.py"
CORPUS_PAGE = HOME / "pages" / "corpus.py"
SEARCH_PAGE = HOME / "pages" / "search.py"
COMPARE_PAGE = HOME / "pages" / "compare.py"
STEPS_PAGE = HOME / "pages" / "steps.py"
LESSONS_PAGE = HOME / "pages" / "lessons.py"


def draw(title: str) -> None:
    st.set_page_config(
        page_title=f"{title} · Splog",
        page_icon=str(ASSETS / "icon.svg"),
        layout="wide",
        initial_sidebar_state=350,
    )
    st.logo(str(ASSETS / "logo.svg"), icon_image=str(ASSETS / "icon.svg"))
    st.html(ASSETS / "page.css")
    st.html(ASSETS / "map.css")


def apologize(error: Exception) -> bool:
    st.error(
        "Splog met a fault of its own. Your corpus is still loaded: change a setting to go on. "
        "The details are in the terminal that started the app."
    )
    return True
