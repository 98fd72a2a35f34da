"""What has been found: the named sets and the pins, to edit, to save and to hand on."""

import streamlit as st

from splogcore.ui import work
from splogcore.ui.findings import contents, keeping_bar, pin_panel, set_panel
from splogcore.ui.session import state
from splogcore.ui.shared import changes_line, sidebar

session = state.current()
sidebar.draw(session, recipe=False)
bar = st.container(key="keeping")
changes_line.draw(session)
listing, detail = st.container(key="findings").columns([1, 2], gap="medium")

with listing:
    chosen = contents.draw(session)
with bar, work.showing_errors(session):
    keeping_bar.draw(session)
with detail, work.showing_errors(session):
    if isinstance(chosen, int):
        pin_panel.draw(session, chosen)
    elif chosen:
        set_panel.draw(session, chosen)
    else:
        contents.introduce(session)
