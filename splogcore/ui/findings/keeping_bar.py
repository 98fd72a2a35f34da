"""Whether the work is saved, and the two ways to take it away: a project, and a report."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from splogcore.saving.report import TEXTS, report_writer
from splogcore.saving.report.discretion import discretion_for
from splogcore.ui import messages, work
from splogcore.ui.serving.memory import UPLOADS
from splogcore.ui.session import links, projects
from splogcore.ui.session.state import Session
from splogcore.ui.shared import downloads, project_folder, project_panel
from splogcore.ui.widgets import bound, page_bound

_TEXTS = {
    "none": ("No text", "Single words and names, but no sentence of the corpus."),
    "excerpts": ("Excerpts", "The start of each document, and your quotations."),
    "full": ("Whole documents", "Anyone who has the report can read them all."),
}


def draw(session: Session) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        if (menu := st.popover("Report", key="report", on_change="rerun")).open:
            with menu, st.container(width=440):
                _report(session)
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


def _report(session: Session) -> None:
    def typed(name: str) -> dict[str, Any]:
        def change(text: str) -> None:
            session.note(lambda findings: replace(findings, **{name: text}))  # type: ignore[arg-type]

        return bound(f"report-{name}", getattr(session.findings, name), change)

    st.caption("One web page that opens offline: the map, themes, sets, pins and method.")
    st.text_input("Title", **typed("title"))
    st.text_area("What you found, in a few lines", height=110, **typed("summary"))
    texts = links.page_value(session, "texts", "excerpts", TEXTS)
    st.segmented_control(
        "How much of the corpus it gives away",
        TEXTS,
        required=True,
        format_func=lambda name: _TEXTS[name][0],
        **page_bound(session, "texts", texts),
    )
    st.caption(_TEXTS[texts][1])
    # A download alone would be made without the words that were typed just before it.
    if not st.button("Prepare the report", "prepare-report"):
        return
    with work.showing_errors(session):
        with work.showing_progress():
            drawn = work.picture(session).pipeline
            drawn = session.remembered().bearings.numbered(drawn, session.settings)
        discretion_for(drawn, texts)  # so that a refusal comes before the press
        name = f"{downloads.stem_of(session.source)}-report.html"
        write = partial(report_writer, texts=texts)
        downloads.button("Download the report", name, drawn, write, type="primary")
