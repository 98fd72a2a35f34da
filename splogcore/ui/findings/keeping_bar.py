"""Whether the work is saved, and the two ways to take it away: a project, and a report."""

import streamlit as st

from splogcore.ui.findings import report_menu
from splogcore.ui.session import tabs
from splogcore.ui.session.state import Session
from splogcore.ui.shared import project_folder, project_panel


def draw(session: Session) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        if (menu := st.popover("Report", key="report", on_change="rerun")).open:
            with menu, st.container(width=440):
                report_menu.draw(session)
        project_panel.draw(session, is_primary=tabs.state_of(session)["isAtRisk"])
        with st.container(gap=None, key="saving"):
            project_folder.status(session)
