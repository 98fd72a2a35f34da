"""Add documents to the open corpus, and choose what part they take in the map."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import streamlit as st

from splogcore.findings.history import History
from splogcore.reading.additions import Addition, addition_to
from splogcore.reading.parts import Condition
from splogcore.study import growth
from splogcore.study.study import Study
from splogcore.ui import messages, widgets, work
from splogcore.ui.serving.memory import QUEUE, UPLOADS
from splogcore.ui.session import corpora, projects
from splogcore.ui.session.state import Problem, Session
from splogcore.ui.shared import intake
from splogcore.ui.widgets import bound
from splogcore.values.messages import SplogError, counted

_PARTS = {
    growth.PLACED: "Place them on the present map",
    growth.FITTED: "Refit the map with them",
    growth.LEFT_OUT: "Leave them out",
}
_ABOUT = (
    "Placed documents have no say in the terms or the axes, so no other point moves, and words "
    "that only they use are not counted. A refit treats all documents alike."
)


def draw(session: Session) -> None:
    batches = growth.batches(session.study)
    with st.expander("Add documents", expanded=bool(batches), key=f"growth-{bool(batches)}"):
        for position, (batch, part) in enumerate(batches.items()):
            messages.sentence(f"The documents of {batch.value}:")
            chosen = bound(f"batch-{position}", part, partial(_give_part, session, batch))
            widgets.choose(f"Addition {position + 1}", _PARTS, "radio", **chosen)
        if batches:
            st.caption(_ABOUT)
        kind = "A table of counts" if session.study.corpus().table else "Files"
        label = f"{kind} to add. Your settings, sets and notes stay."
        if arrival := intake.arriving(session, "addition", label):
            add(session, arrival)


def add(session: Session, arrival: intake.Arrival) -> None:
    """Add files to the corpus. The corpus as it was stays in the visitor's list."""
    session.dismiss_problem()
    session.catch_up()
    session.problem = Problem("Adding the files was interrupted. Add them again.")
    upload, old_key = None, session.key
    try:
        grown = old_key if session.is_on_upload else ""
        upload = UPLOADS.add(arrival.files, session.visitor, grown)
        with work.showing_progress():
            whole = session.study.unfiltered().corpus()
            survey = partial(addition_to, whole, upload.files, upload.title, arrival.lost)
            addition = QUEUE.get((upload.key, "addition"), survey, keep=False)
            source = corpora.with_parts(growth.grown(session.source, upload.key, addition))
            history, said = _grown(session, session.study.replaced(source=source), addition)
        upload.source = replace(source, is_project=source.is_project or old_key == corpora.GIVEN)
        _move_to(session, upload.key, history)
        session.remark = said
    except SplogError as error:
        session.problem = Problem(f"{error}\nThe corpus is as it was.")
    finally:
        if upload and not upload.source:
            UPLOADS.forget(upload.key)
    intake.tell_of(session, arrival.lost)
    st.rerun()


def _move_to(session: Session, key: str, history: History) -> None:
    before, last_view = session.remembered(), session.last_view
    with projects.SAVING:
        after = session.remembered(key)
        after.history, after.judged = history, dict(before.judged)
        after.steadier = session.steadier.for_more_documents()
        # A tab with settings of its own must not put them in the study's file.
        if not session.is_aside:
            projects.hand_over(before, after)
    session.open(key)
    session.last_view = last_view  # so that the map is drawn the same way round


def _grown(session: Session, after: Study, addition: Addition) -> tuple[History, str]:
    """Hold the newcomers out, so that nothing already seen changes, and say what was done."""
    batch = Condition(addition.column, "=", addition.label)
    added, kept = (
        int((corpus.metadata[batch.column] == batch.value).sum())
        for corpus in (after.unfiltered().corpus(), after.corpus())
    )
    said = f"Added {counted(added, after.corpus().piece)}."
    if kept < added:
        said += f" The filter leaves out {added - kept:,} of them."
    if kept and after.settings.rows == "documents":
        after = after.changed(**growth.changes_for_part(after, batch, growth.PLACED))
        with suppress(SplogError):  # the page says why it cannot be counted
            before = session.study.word_counts()
            after = after.changed(**growth.counting_as_before(before, after))
            is_same = growth.is_same_fit(before, after.word_counts())
            said += _how_placed(after, is_same)
    return growth.carried_over(session.history, addition).then(after.settings), said


def _how_placed(after: Study, is_same_fit: bool) -> str:
    if after.texts_unembedded() and not after.source.embedded.can_embed(after.model()):
        return " Their vectors need the model, so until it is here the whole map goes by the words."
    if is_same_fit:
        return " They are placed on the present map, and no other point moves."
    return (
        " They are placed on the present map, but they change what is counted in the others, "
        "so those may move."
    )


def _give_part(session: Session, batch: Condition, part: str) -> None:
    with session.noting_problems():
        session.change(**growth.changes_for_part(session.study, batch, part))
