"""Whether the work is saved, and the two ways to take it away: a project, and a report."""

import io
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter

import streamlit as st

from splogcore.export.report import report_writer
from splogcore.reading.limits import MEGABYTE
from splogcore.runtime.files import Writer, bytes_writer
from splogcore.study.stages import is_large
from splogcore.study.study import Study
from splogcore.ui import messages, typed, widgets, work
from splogcore.ui.session import tabs
from splogcore.ui.session.state import Session
from splogcore.ui.shared import downloads, project_panel

_WANTED = "report-wanted"
_TEXTS = {
    "none": ("No text", "Single words and names, but no sentence of the corpus."),
    "excerpts": ("Excerpts", "The start of each document, and your quotations."),
    "full": ("Whole documents", "Anyone who has the report can read them all."),
}


def draw(session: Session) -> None:
    with widgets.row(gap="small"):
        if (menu := st.popover("Report", key="report", on_change="rerun")).open:
            with menu, st.container(width=440):
                _report_menu(session)
        else:
            st.session_state.pop(_WANTED, None)
        project_panel.draw(session, is_primary=tabs.state_of(session)["isAtRisk"])
        with st.container(gap=None, key="saving"):
            project_panel.status(session)


def _report_menu(session: Session) -> None:
    def box(name: str, label: str, lines: int) -> None:
        def write(text: str) -> None:
            session.note(lambda findings: replace(findings, **{name: text}))  # type: ignore[arg-type]

        typed.box(session, f"report-{name}", label, session.key, attrgetter(name), write, lines)

    def report(study: Study) -> Writer:
        return bytes_writer(_prepared(study, texts)[0])

    st.caption("One web page that opens offline: the map, themes, sets, pins and method.")
    box("title", "Title", lines=1)
    box("summary", "What you found, in a few lines", lines=4)
    label, titles = "How much of the corpus it gives away", {n: one[0] for n, one in _TEXTS.items()}
    texts = widgets.page_choice(
        session, "texts", label, titles, "excerpts", look="buttons", is_labelled=True
    )
    st.caption(_TEXTS[texts][1])
    # A download alone could show no notice.
    want = partial(st.session_state.__setitem__, _WANTED, texts)  # another run may cut this one off
    st.button("Prepare the report", "prepare-report", on_click=want)
    if st.session_state.get(_WANTED) != texts:
        return
    with work.showing_errors(session):
        with work.showing_progress():
            drawn = work.shown_map(session).study
            drawn = session.steadier.numbered(drawn, session.settings)
            data, notices = _prepared(drawn, texts)
        messages.notices(notices)
        name = f"{downloads.stem_of(session.source)}-report.html"
        size = f"{len(data) / MEGABYTE:.0f} MB"
        downloads.button(f"Download the report ({size})", name, drawn, report, type="primary")


def _prepared(study: Study, texts: str) -> tuple[bytes, Sequence[str]]:
    return study.run(_made, study, texts, is_large=is_large(study.counts()))


def _made(study: Study, texts: str) -> tuple[bytes, Sequence[str]]:
    notices = report_writer(study, texts)(stream := io.BytesIO())
    return stream.getvalue(), notices or ()
