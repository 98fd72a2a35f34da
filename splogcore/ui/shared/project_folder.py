"""What the pages say of the project folder, and the way to open what it holds."""

import streamlit as st

from splogcore.reading.project_file import SUFFIX
from splogcore.ui import messages
from splogcore.ui.serving.launch import LOOPBACK
from splogcore.ui.session import projects, sources
from splogcore.ui.session.state import Problem, Session
from splogcore.ui.shared import intake
from splogcore.values.errors import SplogError
from splogcore.values.wording import counted, listed


def status(session: Session) -> None:
    """For the Findings page. With no folder, it tells of one, unless the server is shared."""
    if projects.FOLDER:
        st.fragment(_status, run_every=2)(session)
    elif st.get_option("server.address") in LOOPBACK:
        st.caption(
            "To have your work saved as you go, and listed the next time, start Splog with "
            "`splog app --projects FOLDER`."
        )


def _status(session: Session) -> None:
    if not (projects.FOLDER and (kept := _kept(session))):
        return
    place = projects.FOLDER.path / kept.name
    if kept.failure:
        text = f"Not saved in {place}. {kept.failure}"
    elif kept.is_behind:
        text = f"Saving in {place} …"
    elif kept.stamp:
        text = f"All is saved in {place}, as of {_when(kept.stamp)}."
    else:
        text = f"From your first set, pin or note on, this study is saved in {place}."
    messages.sentence(text, "aside")


def brief(session: Session, others: int) -> None:
    """Under the list of corpora, until there is a file for this one."""
    kept = _kept(session)
    if others and not (kept and (kept.name or kept.is_behind)):
        st.caption(f"This list has {counted(others, 'saved project')} from your folder.")


def warning(session: Session) -> None:
    if not (kept := _kept(session)):
        return
    if kept.failure:
        messages.error(f"Your latest changes are not in the project folder. {kept.failure}")
    elif kept.left:
        with st.container(horizontal=True, vertical_alignment="center"):
            messages.sentence(
                f"{kept.left} was changed from elsewhere, and is left as it is. "
                f"Your work here is now saved as {kept.name}."
            )
            st.button("Noted", size="small", on_click=setattr, args=(kept, "left", ""))


def to_open(session: Session) -> dict[str, str]:
    """Titles by file name. Those that this visitor has open are listed as their corpora."""
    if not projects.FOLDER:
        return {}
    in_use = projects.FOLDER.names_open(session.visitor)
    return {
        name: f"{name.removesuffix(SUFFIX)} (saved {_when(stamp)})"
        for name, stamp in projects.FOLDER.listing().items()
        if name not in in_use
    }


def open_saved(session: Session, name: str) -> None:
    if not (folder := projects.FOLDER):
        return
    try:
        file, stamp = folder.read(name)
    except SplogError as error:
        session.problem = Problem(str(error))
        st.rerun()

    def keep(key: str) -> None:
        kept = projects.Kept(key, session.remembered(key), name=name, stamp=stamp)
        folder.opened(session.visitor, kept)

    intake.take(session, [file], on_held=keep)


def what_stays(keys: list[str]) -> str:
    """When these uploads are forgotten."""
    if not (projects.FOLDER and (names := projects.FOLDER.names_of(keys))):
        return ""
    return (
        f"The server has forgotten it, but the full texts are still in {projects.FOLDER.path}, "
        f"as {listed(names)}. To be rid of them, delete that there."
    )


def _kept(session: Session) -> projects.Kept | None:
    """Asking is also what has a study saved."""
    if not projects.FOLDER or sources.is_gone(session.key):
        return None
    return projects.FOLDER.watch(session.visitor, session.key, session.remembered())


def _when(stamp: projects.Stamp) -> str:
    return f"{stamp.time.day} {stamp.time:%b %Y, %H:%M}"
