"""The open tabs: what they keep from expiring, and what they ask between runs of their pages."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any
from weakref import WeakValueDictionary

from splogcore.ui.serving import access
from splogcore.ui.serving.memory import UPLOADS, VISITORS
from splogcore.ui.session import projects
from splogcore.ui.session.folder import ProjectFolder
from splogcore.ui.session.state import Session
from splogcore.ui.streamlit_internals import is_connected
from splogcore.values.messages import SplogError, counted

OPEN: WeakValueDictionary[str, Session] = WeakValueDictionary()  # by Streamlit's id for each
_MOST_TABS_TO_FORESEE = 4
_REMEDY = "Splog keeps trying. Meanwhile, “Save the project” under Findings downloads a copy."


@contextmanager
def keeping() -> Iterator[Callable[[], None]]:
    """Save studies for as long as the server runs, and yield the function that sweeps."""
    folder = access.CURRENT.folder
    with projects.saving_in(ProjectFolder(folder)) if folder else nullcontext():
        yield sweep


def sweep() -> None:
    """Drop what has expired. Nothing does while a visitor's tab is connected, or a save is due."""
    present = {session.visitor for session in [*OPEN.values()] if is_connected(session.tab)}
    present |= {record.visitor for record in VISITORS.studies() if projects.is_waiting(record)}
    for visitor in present:
        for key in [*VISITORS.corpora_of(visitor)]:
            UPLOADS.get(key)
    UPLOADS.sweep()
    VISITORS.sweep()


def answer(visitor: str, sent: dict[str, Any]) -> dict[str, Any]:
    """The state of a tab's study, once what was typed into a `field`, if anything, is taken."""
    session = OPEN.get(str(sent.get("tab")))
    if not session or session.visitor != visitor:
        return {}
    if "step" in sent:
        # A class has no time to spare for maps that nobody may want.
        if not session.foresee or sum(map(is_connected, [*OPEN])) > _MOST_TABS_TO_FORESEE:
            return {"isBusy": True}
        return session.foresee(session, str(sent["step"]), str(sent.get("option")))
    if "field" not in sent:
        return state_of(session) if is_connected(session.tab) else {}
    try:
        text = session.take_typed(*(str(sent.get(part)) for part in ("field", "base", "text")))
    except SplogError as error:
        return state_of(session) | {"refusal": str(error)}
    return state_of(session) | {"text": text}


def state_of(session: Session) -> dict[str, Any]:
    """Say how saving stands, in the form that ui/assets/study.js takes."""
    failure, is_at_risk, is_pending = "", False, False
    if record := session.record:
        projects.check_file(record)
        failure, is_pending = record.file.failure, projects.is_waiting(record) or record.is_unsaved
        is_at_risk = bool(failure or record.file.is_overtaken) if projects.FOLDER else is_pending
    return {
        "tab": session.tab,
        "version": session.version,
        # When this changes, the page has something new to say, and is run again.
        "news": f"{session.projects_saved} {bool(record and record.grown_into)}",
        "isSaving": bool(projects.FOLDER),
        "isPending": is_pending,
        "isAtRisk": is_at_risk,
        "status": whether_saved(session),
        "failure": failure and f"Your latest work is not saved. {failure} {_REMEDY}",
    }


def whether_saved(session: Session) -> str:
    if not (record := session.record):
        return ""
    if not projects.FOLDER:
        if record.is_unsaved:
            return (
                "You have unsaved work. The server holds it only while it runs, and for "
                f"{counted(UPLOADS.minutes, 'minute')} after you close its last tab."
            )
        return "These findings are saved." if record.history.findings else ""
    file, place = record.file, projects.FOLDER.place(record.file.name)
    if file.failure:
        return f"Not saved in {place}."
    if projects.is_waiting(record):
        return f"Saving in {place} …"
    if file.is_overtaken:
        return (
            f"{place} has been changed from elsewhere, so what you see here may not be in it. "
            "Your next change saves this as a file of its own."
        )
    if not file.name:
        return f"From your next set, pin or note on, this study is saved in {place}."
    what = "The sets, pins and notes are" if session.is_aside else "All is"
    return f"{what} saved in {place}, as of {file.stamp}."
