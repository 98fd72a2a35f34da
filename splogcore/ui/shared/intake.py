"""Take in files from a visitor, and switch to them only if they can be mapped."""

import unicodedata
from contextlib import suppress
from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from splogcore.findings.history import History, Study
from splogcore.latent.fitting import require_documents
from splogcore.pipeline.bearings import Bearings
from splogcore.pipeline.stages import Pipeline
from splogcore.reading.archives import is_junk
from splogcore.reading.parts import File
from splogcore.ui import work
from splogcore.ui.serving.memory import QUEUE, UPLOADS
from splogcore.ui.session import sources
from splogcore.ui.session.state import Problem, Session
from splogcore.values.errors import SplogError, StepError


def uploader(session: Session, label: str, folder: bool = False, **details: Any) -> None:
    uploaded = st.file_uploader(
        label,
        accept_multiple_files="directory" if folder else True,
        key=f"upload-{folder}-{session.uploads_taken}",
        **details,
    )
    if uploaded:
        files = claim(session, uploaded)
        if folder:  # named from inside it, as the command names them
            files = [File(name.partition("/")[2] or name, data) for name, data in files]
        take(session, [file for file in files if not is_junk(file.name)] or files)


def metadata_uploader(session: Session, label: str) -> None:
    uploaded = st.file_uploader(label, key=f"upload-metadata-{session.uploads_taken}")
    if not uploaded:
        return
    [file] = claim(session, [uploaded])
    session.dismiss_problem()
    part = None
    try:
        part = UPLOADS.add([file], part_of=session.key)
        with work.showing_progress():
            session.pipeline.changed(metadata=sources.name_of(part)).corpus()
        session.change(metadata=sources.name_of(part))
    except SplogError as error:
        session.problem = Problem(str(error))
        if part:
            UPLOADS.forget(part.key)
    st.rerun()


def claim(session: Session, uploaded: list[UploadedFile]) -> list[File]:
    """Take the files from Streamlit, which would hold its own copy until the session ends."""
    session.uploads_taken += 1  # a new key empties the widget
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        for file in uploaded:
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
    return [File(unicodedata.normalize("NFC", file.name), file.getvalue()) for file in uploaded]


def take(session: Session, files: list[File]) -> None:
    session.dismiss_problem()
    upload = None
    try:
        upload = UPLOADS.add(files)
        upload.source, notices = sources.of_upload(upload)
        # These stand if a click interrupts the reading, so that the files are not lost.
        remembered = session.remembered(upload.key)
        session.problem = Problem("Reading the upload was interrupted.", upload.key)
        trial = Pipeline(upload.source, upload.source.defaults, QUEUE, upload.source.findings)
        with work.showing_progress():
            require_documents(trial.counts())
            if not upload.source.is_project:
                suited = trial.suited()
                defaults = suited.settings
                with suppress(StepError):  # the page offers a way past it
                    defaults = sources.with_first_layout(suited)
                upload.source = replace(upload.source, defaults=defaults)
                remembered.history, remembered.bearings = (
                    History((Study(defaults),)),
                    Bearings(upload.source),
                )
    except SplogError as error:
        if upload and not upload.source:  # a damaged project, which no setting can save
            UPLOADS.forget(upload.key)
        kept = upload.key if upload and upload.source else None
        still = "" if sources.is_gone(session.key) else "\nThe corpus that you had is still loaded."
        session.problem = Problem(f"{error}{still}", kept)
    else:
        session.open(upload.key)
        session.problem = Problem("\n".join(notices)) if notices else None
    st.rerun()
