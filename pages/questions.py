"""One question at a time, each tried against chance and one click from the texts behind it."""

import streamlit as st

from splogcore.ui import sections, work
from splogcore.ui.questions import (
    attribution_panel,
    concordance_panel,
    contrast_panel,
    cross_panel,
    trend_panel,
)
from splogcore.ui.session import state
from splogcore.ui.shared import changes_line, sidebar

PARTS = {
    "differ": contrast_panel.draw,
    "changed": trend_panel.draw,
    "apart": attribution_panel.draw,
    "many": cross_panel.draw,
    "word": concordance_panel.draw,
}

session = state.current()
part = sections.ask(session)
sidebar.draw(session, recipe=part == "apart")  # the others rest on the counts alone
changes_line.draw(session)

with st.container(key="question"), work.showing_errors(session):
    with st.container(), work.showing_progress():
        study = work.counted_study(session).changed(rows="documents")
    PARTS[part](session, study)
