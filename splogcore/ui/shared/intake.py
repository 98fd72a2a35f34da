"""Take in files from a visitor, and switch to them only if they can be mapped."""

import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import streamlit as st

from splogcore.findings.history import History, Snapshot
from splogcore.latent.fitting import require_documents
from splogcore.reading.archives import is_junk
from splogcore.reading.assembly import SHEET, file_among
from splogcore.reading.decoding import encodable
from splogcore.reading.joining import JOIN_ON
from splogcore.reading.pairing import JoinError
from splogcore.reading.parts import File
from splogcore.study.steadying import Steadier
from splogcore.study.study import Study
from splogcore.ui import components, messages, streamlit_internals, widgets, work
from splogcore.ui.serving.memory import QUEUE, UPLOADS
from splogcore.ui.session import corpora
from splogcore.ui.session.state import Problem, Session
from splogcore.ui.streamlit_internals import UploadedFile
from splogcore.values.corpus import Guess, SetAside
from splogcore.values.messages import SplogError, StepError, counted, listed, shortened


class Arrival(NamedTuple):
    files: list[File]
    lost: tuple[SetAside, ...] = ()  # sent with them, in vain


def uploader(session: Session, label: str, folder: bool = False, **details: Any) -> None:
    if arrival := arriving(session, "folder" if folder else "files", label, folder, **details):
        take(session, *arrival)


def arriving(
    session: Session, kind: str, label: str, folder: bool = False, **details: Any
) -> Arrival | None:
    key = uploader_key(session, kind)
    uploaded = st.file_uploader(
        label, accept_multiple_files="directory" if folder else True, key=key, **details
    )
    if not uploaded or (lost := failures(key, len(uploaded))) is None:
        return None
    files = claim(session, kind, uploaded)
    if folder:  # named from inside it, as the command names them
        files = [File(name.partition("/")[2] or name, data) for name, data in files]
        lost = tuple(SetAside(name.partition("/")[2] or name, why) for name, why in lost)
    return Arrival([file for file in files if not is_junk(file.name)] or files, lost)


def one_file(session: Session, kind: str, label: str) -> File | None:
    """Ask for a file, and give it in the run that brings it."""
    uploaded = st.file_uploader(label, key=uploader_key(session, kind))
    return claim(session, kind, [uploaded])[0] if uploaded else None


def join(session: Session, sheet: File) -> None:
    attach(session, sheet, "metadata", Study.corpus, join_on=None)


def attach(
    session: Session, file: File, setting: str, check: Callable[[Study], object], **others: Any
) -> None:
    """Name `file` in a setting, and change any `others`, if the study then passes the `check`."""
    session.dismiss_problem()
    part = None
    try:
        part = UPLOADS.add([file], base=session.key)
        changes = {setting: corpora.name_of(part), **others}
        with work.showing_progress():
            check(session.study.changed(**changes))
        session.change(**changes)
    except SplogError as error:
        session.problem = Problem(str(error))
        if part and setting == "metadata" and isinstance(error, JoinError) and error.choices:
            session.waiting_sheet = Guess(corpora.name_of(part), JOIN_ON, "", error.choices)
        elif part:
            UPLOADS.forget(part.key)
    st.rerun()


def sheet_offer(session: Session, may_decline: bool = True) -> None:
    """Offer to join a table that came among the texts, and names them."""
    upload = next(reversed(UPLOADS.lineage(session.key)), None)
    if not (upload and upload.sheet) or session.settings.metadata:
        return
    if may_decline and not upload.is_sheet_news:
        return
    with widgets.row():
        messages.sentence(f"{upload.sheet} names the other files. Is it their metadata?")
        if st.button("Join it to them", f"join-{may_decline}", type="primary", size="small"):
            upload.is_sheet_news = False
            join(session, file_among(upload.files, upload.sheet))
        if may_decline:
            st.button("No", size="small", on_click=setattr, args=(upload, "is_sheet_news", False))


def uploader_key(session: Session, kind: str) -> str:
    """Give an uploader's key. A new one empties it, so each kind of uploader counts its own."""
    return f"upload-{kind}-{session.uploads_taken.get(kind, 0)}"


def claim(session: Session, kind: str, uploaded: list[UploadedFile]) -> list[File]:
    """Take the files from an uploader, and empty it."""
    session.uploads_taken[kind] = session.uploads_taken.get(kind, 0) + 1
    streamlit_internals.drop_uploads(uploaded)
    return [File(unicodedata.normalize("NFC", file.name), file.getvalue()) for file in uploaded]


def take(session: Session, files: list[File], lost: tuple[SetAside, ...] = ()) -> None:
    session.dismiss_problem()
    upload = None
    try:
        upload = UPLOADS.add(files, session.visitor)
        upload.source, notices = corpora.of_upload(upload, lost)
        # These stand if a click interrupts the reading, so that the files are not lost.
        remembered = session.remembered(upload.key)
        session.problem = Problem("Reading the upload was interrupted.", upload.key)
        trial = Study.of(upload.source, cache=QUEUE)
        with work.showing_progress():
            if not trial.settings.model:  # which works behind the page
                require_documents(trial.counts())
            if not upload.source.is_project:
                guesses = trial.corpus().receipt.guesses
                upload.sheet = next((one.file for one in guesses if one.option == SHEET), "")
                suited = trial.opened().with_suited_start()
                defaults = suited.settings
                with suppress(StepError):  # the page offers a way past it
                    defaults = suited.with_first_layout().settings
                upload.source = replace(suited.source, defaults=defaults)
                remembered.history = History((Snapshot(defaults),))
                remembered.steadier = Steadier(upload.source)
    except SplogError as error:
        if upload and not upload.source:  # a damaged project, which no setting can save
            UPLOADS.forget(upload.key)
        kept = upload.key if upload and upload.source else None
        still = "" if corpora.is_gone(session.key) else "\nThe corpus that you had is still loaded."
        session.problem = Problem(f"{error}{still}", kept)
    else:
        session.open(upload.key, notices)
    tell_of(session, lost)
    st.rerun()


def tell_of(session: Session, lost: tuple[SetAside, ...]) -> None:
    """Name the files that did not arrive. The receipt does too, but it is on another page."""
    if lost:
        told = f"{counted(len(lost), 'file')} did not arrive: {listed([one.name for one in lost])}."
        problem = session.problem or Problem("")
        session.problem = problem._replace(message=f"{told}\n{problem.message}".strip())


def failures(uploader_key: str, arrived: int) -> tuple[SetAside, ...] | None:
    """List the files that failed to arrive, or give None until the browser has sent them all."""
    answer = components.mount(
        "transit", f"transit-{uploader_key}", uploader_key, is_isolated=True, told=id
    )
    if not (told := answer.get("told")) or told["arrived"] > arrived:
        return None
    failed = ((encodable(str(name)), encodable(str(why))) for name, why in told["failed"])
    return tuple(SetAside(name, _reason(why)) for name, why in failed if not is_junk(name))


def _reason(why: str) -> str:
    cause = shortened(why.rpartition("Error: ")[2].rstrip(". "), 100) or "no cause was given"
    return f"It did not reach the server ({cause}). Add it again under Corpus."
