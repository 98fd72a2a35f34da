"""See and measure what a change of recipe does."""

import streamlit as st

from splogcore.ui import messages, sidebar, work
from splogcore.ui.compare import scoreboard_panel, side_by_side, variations
from splogcore.ui.corpus import corpus_picker
from splogcore.ui.map import advice_panel
from splogcore.ui.session import links, state

PARTS = {
    "pair": ("Side by side", side_by_side.draw),
    "vary": ("Vary one step", variations.draw),
    "scores": ("Scoreboard", scoreboard_panel.draw),
}

session = state.current()
sidebar.draw(session)
with st.container():
    corpus_picker.problem(session)
    advice_panel.reminders(session)
toolbar = st.container(horizontal=True, vertical_alignment="center", key="toolbar")
with toolbar:
    part = links.part_picker(session, {name: title for name, (title, _) in PARTS.items()})

with messages.showing_errors(session), work.showing_progress():
    PARTS[part][1](session, work.counts(session), toolbar)
