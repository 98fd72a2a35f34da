"""What every page has around it."""

from copy import copy
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from splogcore.figures import SCRIPTS
from splogcore.runtime.files import HOME
from splogcore.ui import components, messages, streamlit_internals
from splogcore.ui.session import tabs
from splogcore.ui.session.state import Session
from splogcore.ui.widgets import bound
from splogcore.values.messages import SplogError

ASSETS = Path(__file__).parent / "assets"
_SCRIPTS = "".join(
    f'<script type="module" src="splog/{name}.js"></script>' for name in ("touch", "transit")
)


class Page(NamedTuple):
    title: str
    name: str  # of its script
    heading: str  # the path of the page that stands for it in the navigation

    @property
    def script(self) -> Path:
        return HOME / "pages" / f"{self.name}.py"


# By their paths in the app. The first is the home page, which has none.
PAGES = {
    "": Page("Map", "map", ""),
    "corpus": Page("Corpus", "corpus", "corpus"),
    "search": Page("Ask", "search", "search"),
    "questions": Page("Questions", "questions", "search"),
    "findings": Page("Findings", "findings", "findings"),
    "lessons": Page("Learn", "lessons", "lessons"),
    "steps": Page("Steps", "steps", "lessons"),
    "compare": Page("Compare recipes", "compare", "lessons"),
}
MAP_PAGE, CORPUS_PAGE = PAGES[""].script, PAGES["corpus"].script


def navigation() -> st.Page:
    """Offer the pages, and return the one that is asked for."""
    return st.navigation([*map(copy, _pages())], position="top")  # a run marks its own


@cache
def _pages() -> list[st.Page]:
    """Make them once, since each looks for its script on the disk."""
    return [
        st.Page(
            one.script,
            title=one.title,
            url_path=path or None,
            default=not path,
            visibility="visible" if one.heading == path else "hidden",
        )
        for path, one in PAGES.items()
    ]


def draw(session: Session) -> None:
    page = PAGES[session.page]
    st.set_page_config(
        page_title=f"{page.title} · Splog",
        page_icon=str(ASSETS / "icon.svg"),
        layout="wide",
        initial_sidebar_state=350,
    )
    st.logo(str(ASSETS / "logo.svg"), icon_image=str(ASSETS / "icon.svg"))
    streamlit_internals.send_styles(_styles(session.is_presenting))
    with st.container(key="present"):
        change = partial(setattr, session, "is_presenting")
        st.toggle("Present", **bound("presenting", session.is_presenting, change))
        marks = f'data-heading="{page.heading}"'  # for the styles, as a hidden page has no link
        st.html(f"<div hidden {marks}>{_SCRIPTS}</div>", unsafe_allow_javascript=True)
        components.mount("study", "study", tabs.state_of(session), is_isolated=True, asked=id)


@cache
def _styles(is_presenting: bool) -> str:
    sheets = [ASSETS / "page.css", SCRIPTS / "map.css", SCRIPTS / "snippets.css"]
    sheets += [SCRIPTS / "answers.css", ASSETS / "findings.css"]
    sheets += ([ASSETS / "presenting.css"] if is_presenting else []) + [ASSETS / "touch.css"]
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
