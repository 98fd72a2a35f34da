"""Can they be told apart?"""

from html import escape

import streamlit as st

from splogcore.analysis.attribution import MOST_CONFUSED
from splogcore.figures import answers, snippets
from splogcore.figures.answers import largest_groups
from splogcore.study.questions import CanTellApart
from splogcore.study.study import Study
from splogcore.ui import clickable, messages, work
from splogcore.ui.questions import answering
from splogcore.ui.session.state import Session
from splogcore.ui.shared import group_picker, word_dialog
from splogcore.values.messages import SplogError, counted

_ASTRAY = 30


def draw(session: Session, study: Study) -> None:
    with st.container(), work.showing_progress():
        metadata = study.space().documents.metadata
    shared = answering.shared_columns(metadata)
    if not (columns := {name: name for name in shared if shared[name] <= MOST_CONFUSED}):
        raise SplogError(
            "No column parts these documents into groups. Join a table of metadata on the Corpus "
            "page, or keep some sets."
        )
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        usual = group_picker.usual_column(metadata[list(columns)])
        column = answering.choice(session, "by", "Tell apart by", columns, usual)
        care = answering.care(
            session, [name for name in shared if name != column and name in study.counts().metadata]
        )
    asked = CanTellApart(column, care)

    def open_cell(pick: str) -> None:
        label, nearest = (largest_groups(confusion)[0][int(n)] for n in pick.split())
        ids = tried["id"][(tried["label"] == label) & (tried["nearest"] == nearest)]
        word_dialog.open_documents(session, ids.tolist(), f"{label} taken for {nearest}")

    with answering.answered(session, study, asked) as found:
        tried, confusion = found.tried, found.confusion
        clickable.draw("confusion", answers.confusion_grid(confusion), open_cell)
        if len(astray := found.astray):
            some = (
                f" These {_ASTRAY} lie nearest to the wrong group." if len(astray) > _ASTRAY else ""
            )
            messages.sentence(f"{counted(len(astray), 'document')} went astray.{some}")
            entries = (
                (one.id, one.id, "", escape(f"{one.label} → {one.nearest or 'no group'}"))
                for one in astray.head(_ASTRAY).itertuples()
            )
            clickable.draw(
                "astray",
                f'<div class="splog-columns">{snippets.rows_of(entries)}</div>',
                lambda name: word_dialog.open_documents(session, [name], name),
            )
