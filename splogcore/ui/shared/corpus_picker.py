"""The top of the sidebar: which corpus, and a way to bring one."""

from typing import Any

import streamlit as st

from splogcore.reading.limits import MEGABYTE
from splogcore.ui import messages
from splogcore.ui.frame import CORPUS_PAGE
from splogcore.ui.serving.memory import UPLOADS, VISITORS
from splogcore.ui.session import projects, sources
from splogcore.ui.session.state import Session
from splogcore.ui.shared import intake, project_folder
from splogcore.ui.widgets import bound
from splogcore.values.frames import unused_name


def draw(session: Session, with_uploader: bool = True) -> None:
    keys = reversed([*VISITORS.corpora_of(session.visitor)])
    uploads = (UPLOADS.get(key, is_use=False) for key in keys)
    titles: dict[str, str] = {}
    own = [(one.key, one.source.title) for one in uploads if one and one.source]
    samples = [(key, source.title) for key, source in sources.public().items()]
    saved = project_folder.to_open(session)
    for key, title in [*own, *saved.items(), *samples]:
        titles[key] = unused_name(title, titles.values())

    def choose(key: str) -> None:
        if key in saved:
            st.session_state["to-open"] = key  # a callback can show no progress
        else:
            session.open(key)

    is_gone = session.key not in titles
    st.selectbox(
        "Corpus",
        list(titles),
        format_func=titles.__getitem__,
        index=None,
        required=True,
        placeholder="Choose a corpus",
        label_visibility="collapsed",
        # A widget whose choice is taken away would report another as if it had been chosen.
        **bound("corpus" + "-gone" * is_gone, None if is_gone else session.key, choose),
    )
    if key := st.session_state.pop("to-open", None):
        project_folder.open_saved(session, key)
    project_folder.brief(session, len(saved))
    if with_uploader:
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", key="bring"):
            intake.uploader(session, "Upload a corpus", label_visibility="collapsed")
            st.page_link(CORPUS_PAGE, label="More ways", help="A folder, pasted text, and more")


def in_place_of_a_gone_upload(session: Session) -> None:
    messages.error(sources.GONE)
    problem(session)
    with st.container(width=350):
        draw(session, with_uploader=False)
        intake.uploader(session, "Upload a corpus")


def about(session: Session) -> None:
    source = session.source
    with st.expander("About this corpus", type="compact"):
        if source.sample:
            st.text(source.sample.description)
            st.caption(source.sample.credit)
        if session.is_on_upload:
            st.caption(
                f"{'What you added' if source.sample else 'It'} is held in the server's memory, "
                f"{'' if projects.FOLDER else 'never on disk, '}for {UPLOADS.lifetime / 60:g} "
                "minutes after it was last used. Only someone with this page's link can see it"
                f"{', or with its file in the project folder' if projects.FOLDER else ''}. "
                f"The server holds {UPLOADS.budget // MEGABYTE:,} MB of uploads in all."
            )
        elif not source.sample:
            st.caption("It was named in the command that started this app.")
    if session.is_on_upload:
        label = "Forget it, but keep its file" if projects.FOLDER else "Forget this upload now"
        place: Any = st
        if session.has_unsaved_work and not projects.FOLDER:
            place, label = st.popover(label, size="small"), "Forget them too"
            place.caption("Its sets, pins and notes are not saved. The Findings page saves them.")
        place.button(label, "forget", size="small", on_click=_forget, args=(session,))


def _forget(session: Session) -> None:
    """With the corpus that it grew from, and those that grew from it."""
    projects.save_now()
    keys = UPLOADS.with_parts(UPLOADS.first_of(session.key))
    told = project_folder.what_stays(keys)
    for key in keys:
        session.open(key)
        session.forget_upload()
    session.remark = told


def problem(session: Session) -> None:
    """Why the last upload or link did not open, and what else there is to say of an upload."""
    intake.sheet_offer(session)
    project_folder.warning(session)
    if not session.problem:
        return
    messages.error(session.problem.message)
    with st.container(horizontal=True):
        upload = session.problem.upload
        if upload and st.button("Choose how to read it", size="small"):
            session.open(upload)
            st.switch_page(CORPUS_PAGE)
        st.button("Dismiss", size="small", on_click=session.dismiss_problem)
