"""What every page has around it."""

from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from splogcore.figures.browser import SCRIPTS, loader
from splogcore.runtime.files import HOME
from splogcore.ui import messages, streamlit_internals
from splogcore.ui.session import tabs
from splogcore.ui.session.state import Session
from splogcore.ui.widgets import bound
from splogcore.values.messages import SplogError

ASSETS = Path(__file__).parent / "assets"
_SCRIPTS = "".join(
    f'<script type="module" src="splog/{name}.js"></script>' for name in ("touch", "transit")
)
_STUDY = loader("study.js")


class Page(NamedTuple):
    title: str
    script: Path
    heading: str  # the path of the page that stands for it in the navigation


def _page(path: str, title: str, heading: str | None = None) -> tuple[str, Page]:
    return path, Page(title, HOME / "pages" / f"{path or 'map'}.py", heading or path)


# By their paths in the app. The first is the home page, which has none.
PAGES = dict(
    [
        _page("", "Map"),
        _page("corpus", "Corpus"),
        _page("search", "Ask"),
        _page("questions", "Questions", "search"),
        _page("findings", "Findings"),
        _page("lessons", "Learn"),
        _page("steps", "Steps", "lessons"),
        _page("compare", "Compare recipes", "lessons"),
    ]
)
MAP_PAGE, CORPUS_PAGE = PAGES[""].script, PAGES["corpus"].script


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
        line = st.components.v2.component("splog_study", js=_STUDY)
        line(key="study", data=tabs.state_of(session), on_asked_change=lambda: None)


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
