"""Place new text on the map, hold documents out of the fit, and test retrieval."""

import streamlit as st

from splogcore.ui import sections, work
from splogcore.ui.search import hold_out_panel, retrieval_panel, search_panel
from splogcore.ui.session import state
from splogcore.ui.shared import changes_line, sidebar

PARTS = {
    "query": search_panel.draw,
    "held-out": hold_out_panel.draw,
    "test": retrieval_panel.draw,
}

session = state.current()
part = sections.ask(session)
sidebar.draw(session)
changes_line.draw(session)

with work.showing_errors(session):
    with st.container(), work.showing_progress():
        picture = work.shown_map(session).of_documents()
    PARTS[part](session, picture)
