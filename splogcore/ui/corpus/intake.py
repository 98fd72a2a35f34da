"""Take in files from a visitor, and switch to them only if they can be mapped."""

import unicodedata
from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from splogcore.latent.fitting import default_preset, require_documents
from splogcore.reading.archives import is_junk
from splogcore.reading.parts import File
from splogcore.reading.project_file import is_project, open_project
from splogcore.saving.project.format import with_settings
from splogcore.saving.settings import Settings, preset_steps
from splogcore.ui import work
from splogcore.ui.serving.memory import UPLOADS
from splogcore.ui.session import sources
from splogcore.ui.session.state import Problem, Session
from splogcore.values.errors import SplogError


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
    options = replace(session.settings.reading, metadata=file)
    try:
        with work.showing_progress():
            work.read(session.source, options)
        UPLOADS.charge(session.key, file)
        session.settings.reading = options
    except SplogError as error:
        session.problem = Problem(str(error))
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
    trial, problem = Session(), None
    try:
        saved, notices = _saved_settings(files)
        upload = UPLOADS.add(files)
        upload.settings = saved or upload.settings
        trial.open(upload.source.key)
        # This stands if a click interrupts the reading, so that the files are not lost.
        session.problem = Problem("Reading the upload was interrupted.", trial.key)
        with work.showing_progress():
            counts = work.counts(trial)
        require_documents(counts)
        if not saved:
            trial.settings.steps = preset_steps(default_preset(counts.corpus))
    except SplogError as error:
        problem = Problem(f"{error}\nThe corpus that you had is still loaded.", trial.key or None)
    if problem:
        session.problem = problem
    else:
        session.open(trial.key)
        session.problem = Problem("\n".join(notices)) if notices else None
    st.rerun()


def _saved_settings(files: list[File]) -> tuple[Settings | None, list[str]]:
    if not is_project([file.name for file in files]):
        return None, []
    return sources.within_the_apps_limits(with_settings(open_project(files[0])).settings)
