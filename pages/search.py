"""Place new text on the map, hold documents out of the fit, and test retrieval."""

import streamlit as st

from splogcore.ui import widgets, work
from splogcore.ui.search import hold_out_panel, retrieval_panel, search_panel
from splogcore.ui.session import state
from splogcore.ui.shared import changes_line, sidebar

PARTS = {
    "query": ("Search", search_panel.draw),
    "held-out": ("Hold out and place", hold_out_panel.draw),
    "test": ("Retrieval test", retrieval_panel.draw),
}

session = state.current()
sidebar.draw(session)
part = widgets.part_picker(session, {name: title for name, (title, _) in PARTS.items()})
changes_line.draw(session)

with work.showing_errors(session):
    with st.container(), work.showing_progress():
        picture = work.picture(session).of_documents()
    PARTS[part][1](session, picture)
