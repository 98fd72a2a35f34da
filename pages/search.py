"""Place new text on the map, hold documents out of the fit, and test retrieval."""

import streamlit as st

from splogcore.ui import messages, sidebar, work
from splogcore.ui.corpus import corpus_picker
from splogcore.ui.map import advice_panel
from splogcore.ui.search import hold_out_panel, retrieval_panel, search_panel
from splogcore.ui.session import links, state

PARTS = {
    "query": ("Search", search_panel.draw),
    "held-out": ("Hold out and place", hold_out_panel.draw),
    "test": ("Retrieval test", retrieval_panel.draw),
}

session = state.current()
sidebar.draw(session)
with st.container():
    corpus_picker.problem(session)
part = links.part_picker(session, {name: title for name, (title, _) in PARTS.items()})

space = None
with st.container(), messages.showing_errors(session), work.showing_progress():
    space = work.space(session)
if space is None or part != "held-out":  # which gives its own account
    advice_panel.reminders(session, has_failed=space is None)
if space is not None:
    with messages.showing_errors(session):
        PARTS[part][1](session, space)
