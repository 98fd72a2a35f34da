"""See and measure what a change of recipe does."""

import streamlit as st

from splogcore.ui import (
    corpus_picker,
    links,
    messages,
    scoreboard_panel,
    side_by_side,
    sidebar,
    state,
    variations,
    work,
)

PARTS = {
    "pair": ("Side by side", side_by_side.draw),
    "vary": ("Vary one step", variations.draw),
    "scores": ("Scoreboard", scoreboard_panel.draw),
}

session = state.current()
sidebar.draw(session)
with st.container():
    corpus_picker.problem(session)
toolbar = st.container(horizontal=True, vertical_alignment="center", key="toolbar")
with toolbar:
    part = links.part_picker(session, {name: title for name, (title, _) in PARTS.items()})

with messages.showing_errors(session), work.showing_progress():
    PARTS[part][1](session, work.counts(session), toolbar)
