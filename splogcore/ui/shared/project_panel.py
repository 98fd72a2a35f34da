"""Save the corpus, the settings and the findings as one file."""

from functools import partial
from html import escape
from pathlib import PurePath

import streamlit as st

from splogcore.export.subsets import left_out_by, saved_words, subset_writer
from splogcore.findings.found import Findings
from splogcore.reading.decoding import encodable
from splogcore.reading.parts import PROJECT_SUFFIX
from splogcore.study.study import Study
from splogcore.ui import messages, widgets
from splogcore.ui.serving.memory import VISITORS
from splogcore.ui.session import corpora, projects, returning, tabs
from splogcore.ui.session.state import Session
from splogcore.ui.shared import downloads
from splogcore.values.messages import counted

_ABOUT = "It holds the full texts, so share it only with people who may read them."


def draw(session: Session, is_primary: bool = False) -> None:
    def saved(is_whole: bool, findings: Findings) -> None:
        if is_whole and (record := VISITORS.corpora_of(session.visitor).get(key)):
            record.saved = findings
        session.remark = saved_words(kept, left_out, is_whole, piece)
        session.projects_saved += 1

    key = session.key
    study = session.study.replaced(settings=session.as_drawn(session.settings))
    study = projects.readable(study, session.remembered().file)
    kept, left_out, piece = len(study.corpus()), left_out_by(study), study.corpus().piece
    stem = downloads.stem_of(session.source)
    downloads.button(
        "Save the project",
        stem + PROJECT_SUFFIX,
        study,
        Study.project_writer,
        type="primary" if is_primary else "secondary",
        help=f"All {counted(kept + left_out, piece)}, the settings and the findings. {_ABOUT}",
        on_made=partial(saved, True),
    )
    if left_out:
        downloads.button(
            f"Save only the {kept:,} in the filter",
            f"{stem}-subset{PROJECT_SUFFIX}",
            study,
            subset_writer,
            type="tertiary",
            help=f"Without the text of the other {left_out:,}.",
            on_made=partial(saved, False),
        )


def status(session: Session) -> None:
    """Say whether the study is saved. The browser keeps the line up to date."""
    state = tabs.state_of(session)
    style = "splog-aside splog-saving" + (" unsaved" if state["isAtRisk"] else "")
    st.html(f'<p class="{style}">{escape(state["status"])}</p>')


def mention_saved(session: Session, others: int) -> None:
    """Say that there are saved projects in the list of corpora, until this one has a file."""
    if others and not (session.record and session.record.has_work):
        st.caption(f"This list has {counted(others, 'saved project')} of yours.")


def warning(session: Session) -> None:
    if not (record := session.record):
        return
    if record.grown_into and record.history.findings and not corpora.is_gone(record.grown_into):
        with widgets.row("outgrown"):
            messages.aside(
                "Documents were added to this corpus, and your study goes on there. "
                "Work that you do here is kept apart."
            )
            st.button(
                "Go there", "go-on", size="small", on_click=session.open, args=(record.grown_into,)
            )
    if record.file.left:
        with widgets.row():
            messages.sentence(
                f"{encodable(record.file.left)} is in use elsewhere, and is left as it is. "
                f"Your work here is now saved as {record.file.name}."
            )
            st.button("Noted", size="small", on_click=setattr, args=(record.file, "left", ""))
    if projects.FOLDER and session.is_aside:
        with widgets.row("aside", gap="xsmall"):
            messages.aside("This tab's settings are not the saved ones.")
            for label, key, act in (
                ("Save these settings", "save-these", session.save_its_settings),
                ("Use the saved ones", "use-saved", session.take_saved_settings),
            ):
                st.button(label, key, size="small", on_click=act)


def to_open(session: Session) -> dict[str, str]:
    """Give the titles of the saved projects that this visitor has not opened, by file name."""
    return {
        name: f"{encodable(PurePath(name).stem)} (saved {stamp})"
        for name, stamp in returning.unopened(session.visitor).items()
    }


def open_saved(session: Session, name: str) -> None:
    with session.noting_problems():
        session.open(*returning.opened(session.visitor, name))
