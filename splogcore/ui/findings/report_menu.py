"""The report's title and summary, how much text it gives away, and its file."""

import io
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter

import streamlit as st

from splogcore.export.report import TEXTS, report_writer
from splogcore.reading.limits import MEGABYTE
from splogcore.runtime.files import Writer, bytes_writer
from splogcore.study.stages import is_large
from splogcore.study.study import Study
from splogcore.ui import messages, typed, work
from splogcore.ui.session import links
from splogcore.ui.session.state import Session
from splogcore.ui.shared import downloads
from splogcore.ui.widgets import page_bound

_TEXTS = {
    "none": ("No text", "Single words and names, but no sentence of the corpus."),
    "excerpts": ("Excerpts", "The start of each document, and your quotations."),
    "full": ("Whole documents", "Anyone who has the report can read them all."),
}


def draw(session: Session) -> None:
    def box(name: str, label: str, lines: int) -> None:
        def write(text: str) -> None:
            session.note(lambda findings: replace(findings, **{name: text}))  # type: ignore[arg-type]

        typed.box(session, f"report-{name}", label, session.key, attrgetter(name), write, lines)

    st.caption("One web page that opens offline: the map, themes, sets, pins and method.")
    box("title", "Title", lines=1)
    box("summary", "What you found, in a few lines", lines=4)
    texts = links.page_value(session, "texts", "excerpts", TEXTS)
    st.segmented_control(
        "How much of the corpus it gives away",
        TEXTS,
        required=True,
        format_func=lambda name: _TEXTS[name][0],
        **page_bound(session, "texts", texts),
    )
    st.caption(_TEXTS[texts][1])
    # A download alone could show no notice.
    if not st.button("Prepare the report", "prepare-report"):
        return
    with work.showing_errors(session):
        with work.showing_progress():
            drawn = work.picture(session).study
            drawn = session.steadier.numbered(drawn, session.settings)
            data, notices = _prepared(drawn, texts)
        messages.notices(notices)
        name = f"{downloads.stem_of(session.source)}-report.html"
        size = f"{len(data) / MEGABYTE:.0f} MB"
        write = partial(_writer, texts)
        downloads.button(f"Download the report ({size})", name, drawn, write, type="primary")


def _prepared(study: Study, texts: str) -> tuple[bytes, Sequence[str]]:
    return study.run(_made, study, texts, is_large=is_large(study.counts()))


def _made(study: Study, texts: str) -> tuple[bytes, Sequence[str]]:
    notices = report_writer(study, texts)(stream := io.BytesIO())
    return stream.getvalue(), notices or ()


def _writer(texts: str, study: Study) -> Writer:
    return bytes_writer(_prepared(study, texts)[0])
