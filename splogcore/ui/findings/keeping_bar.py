"""Whether the work is saved, and the two ways to take it away: a project, and a report."""

import streamlit as st

from splogcore.ui import messages
from splogcore.ui.findings import report_menu
from splogcore.ui.serving.memory import UPLOADS
from splogcore.ui.session import projects
from splogcore.ui.session.state import Session
from splogcore.ui.shared import project_folder, project_panel


def draw(session: Session) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        if (menu := st.popover("Report", key="report", on_change="rerun")).open:
            with menu, st.container(width=440):
                report_menu.draw(session)
        project_panel.draw(session, is_primary=session.has_unsaved_work)
        with st.container(gap=None, key="saving"):
            _whether_saved(session)
            project_folder.status(session)


def _whether_saved(session: Session) -> None:
    if session.has_unsaved_work and not projects.FOLDER:
        messages.sentence(
            "You have unsaved work. The server holds it only while it runs, and for "
            f"{UPLOADS.lifetime / 60:g} minutes after you leave.",
            "aside unsaved",
        )
    elif session.findings and not projects.FOLDER:
        messages.sentence("These findings are saved.", "aside")
