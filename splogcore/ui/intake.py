"""Take in files from a visitor, and switch to them only if they can be mapped."""

from typing import Any

import streamlit as st

from splogcore.latent.fitting import default_preset, require_documents
from splogcore.reading.archives import is_junk
from splogcore.reading.parts import File
from splogcore.ui import work
from splogcore.ui.memory import UPLOADS
from splogcore.ui.settings import preset_steps
from splogcore.ui.state import Problem, Session
from splogcore.values.errors import SplogError


def uploader(session: Session, label: str, folder: bool = False, **details: Any) -> None:
    # A new key empties the widget, and with it Streamlit's own copy of the files.
    uploaded = st.file_uploader(
        label,
        accept_multiple_files="directory" if folder else True,
        key=f"upload-{folder}-{session.uploads_taken}",
        **details,
    )
    if uploaded:
        names = [file.name.partition("/")[2] if folder else file.name for file in uploaded]
        files = [
            File(name or file.name, file.getvalue())
            for name, file in zip(names, uploaded, strict=True)
        ]
        take(session, [file for file in files if not is_junk(file.name)] or files)


def take(session: Session, files: list[File]) -> None:
    session.dismiss_problem()
    trial, problem = Session(), None
    try:
        key = UPLOADS.add(files).source.key
        trial.open(key)
        # Should a click interrupt the reading, the next run's dismissal lets go of this copy.
        session.problem = Problem("The upload was interrupted.", key)
        with work.showing_progress():
            counts = work.counts(trial)
        require_documents(counts)
        trial.settings.steps = preset_steps(default_preset(counts.corpus))
    except SplogError as error:
        problem = Problem(f"{error}\nThe corpus that you had is still loaded.", trial.key or None)
    if problem:
        session.problem = problem
    else:
        session.open(trial.key)
    session.uploads_taken += 1
    st.rerun()
