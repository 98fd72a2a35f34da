"""A model in the app: the offer of one, and its work behind a page that goes on with the words."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

import streamlit as st

from splogcore.embedding import models, permission
from splogcore.findings.history import Snapshot
from splogcore.runtime.memory import OUT_OF_MEMORY
from splogcore.runtime.threads import on_threads_apart
from splogcore.settings.declared import Settings, Stage
from splogcore.study.study import Study
from splogcore.ui import messages, widgets, work
from splogcore.ui.serving.visitors import Remembered
from splogcore.ui.session.state import Session
from splogcore.values.messages import SplogError, counted, percent
from splogcore.values.vectors import WORDS

_JOB = "embedding"
_QUICK_CHARACTERS, _POLL_SECONDS = 5_000, 0.7


class Offer(NamedTuple):
    setting: str
    model: str  # that it stands for on this corpus
    megabytes: int  # still to download


def offer_for(study: Study) -> Offer | None:
    """Find the model that a visitor may have for these texts, if there is one."""
    setting = study.settings.model or permission.usual
    if study.corpus().table or models.why_no_model_runs():
        return None
    model = study.replaced(settings=study.settings.changed(model=setting)).model()
    if models.at_hand(model):
        return Offer(setting, model, 0)
    if model in models.MEGABYTES and not permission.is_closed():
        return Offer(setting, model, models.MEGABYTES[model])
    return None


def accept(session: Session) -> None:
    """Use the model that is on offer. Only this, or a flag, asks for a download."""
    if offer := offer_for(session.study):
        permission.ask_for(offer.model)
        session.jobs.keep_only_for(_JOB, None)  # an earlier try may have failed
        session.change(model=offer.setting, features=None)


@contextmanager
def meanwhile(session: Session) -> Iterator[None]:
    """Let the page go by the words while the vectors are made, and then show how that stands."""
    session.lacks_vectors_for, failure = None, ""
    key, study, missing = (session.key, session.settings.up_to(Stage.COUNT)), session.study, []
    if session.settings.model:
        with suppress(SplogError), work.showing_progress():  # the page will say why
            missing = study.texts_unembedded()
    is_quick = sum(map(len, missing)) <= _QUICK_CHARACTERS
    if not missing or (is_quick and models.at_hand(study.model())):
        session.jobs.keep_only_for(_JOB, None)
        yield
        return
    session.lacks_vectors_for = key
    try:
        session.jobs.is_waiting_for(_JOB, key, partial(_embed, study, session.record))
    except (SplogError, MemoryError) as error:
        failure = str(error) if isinstance(error, SplogError) else OUT_OF_MEMORY
    # Before the page, whose own run may end in a long wait.
    with widgets.row("embedding"):
        if failure:
            messages.aside(f"This goes by the words alone. {failure}")
        else:
            _progress(session, len(missing))
        label = "Go on with words" if failure else "Cancel"
        st.button(label, size="small", on_click=session.change, kwargs={"features": WORDS})
    yield


def _embed(study: Study, record: Remembered | None) -> None:
    with on_threads_apart():  # and outside the queue, where the words' map would wait for it
        study.source.embedded.vectors_of(study.model(), study.texts_to_embed())
    if record:  # its file was written before there were these vectors
        record.file.written = Snapshot(Settings())


@st.fragment(run_every=_POLL_SECONDS)
def _progress(session: Session, texts: int) -> None:
    if not ((job := session.jobs.get(_JOB)) and job.is_alive()):
        st.rerun()
    stage = job.stage or f"Embedding {counted(texts, 'text')}"
    messages.aside(f"{stage}: {percent(round(job.done, 2))}. Meanwhile, this goes by the words.")
