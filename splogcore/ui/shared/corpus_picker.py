"""The top of the sidebar: which corpus, and a way to bring one."""

import streamlit as st

from splogcore.reading.limits import MEGABYTE
from splogcore.ui import messages, widgets
from splogcore.ui.frame import CORPUS_PAGE, PAGES
from splogcore.ui.serving.memory import UPLOADS, VISITORS
from splogcore.ui.session import corpora, forgetting, projects
from splogcore.ui.session.state import Session
from splogcore.ui.shared import intake, project_panel
from splogcore.ui.widgets import bound
from splogcore.values.frames import unused_name
from splogcore.values.messages import counted

PURPOSE = "Splog maps your texts, and shows how much of each the map leaves out."


def draw(session: Session, with_uploader: bool = True) -> None:
    keys = reversed([*VISITORS.corpora_of(session.visitor)])
    uploads = (UPLOADS.get(key, is_use=False) for key in keys)
    titles: dict[str, str] = {}
    own = [(one.key, one.source.title) for one in uploads if one and one.source]
    samples = [
        (key, source.title if key == corpora.GIVEN else f"Sample: {source.title}")
        for key, source in corpora.public().items()
    ]
    saved = project_panel.to_open(session)
    for key, title in [*own, *saved.items(), *samples]:
        titles[key] = unused_name(title, titles.values())

    def choose(key: str) -> None:
        if key in saved:
            project_panel.open_saved(session, key)
        else:
            session.open(key)

    is_gone = session.key not in titles
    is_new_here = with_uploader and not (session.page or own)
    if is_new_here:
        messages.sentence(PURPOSE, "purpose")
    if with_uploader:
        with st.container(key="bring"):
            intake.uploader(session, "Upload a corpus", label_visibility="collapsed")
    # A widget whose choice is taken away would report another as if it had been chosen.
    chosen = bound("corpus-gone", None, choose) if is_gone else bound("corpus", session.key, choose)
    widgets.choose(
        "Corpus", titles, index=None, required=True, placeholder="Choose a corpus", **chosen
    )
    project_panel.mention_saved(session, len(saved))
    if is_new_here:
        st.page_link(PAGES["lessons"].script, label="Or learn how it works, in the lessons →")


def in_place_of_a_gone_upload(session: Session) -> None:
    messages.error(corpora.GONE)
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
                f"{'What you added' if source.sample else 'It'} is held in the server's memory "
                f"while you have a tab open, and for {counted(UPLOADS.minutes, 'minute')} after. "
                "Only someone with this page's link can see it. "
                f"The server holds {UPLOADS.budget // MEGABYTE:,} MB of uploads in all."
            )
        elif not source.sample:
            st.caption("It was named in the command that started this app.")
        if projects.FOLDER:
            project_panel.status(session)


def forget_menu(session: Session) -> None:
    def forget(deletes_file: bool) -> None:
        st.session_state["forget-menu"] = False
        if session.key == key:
            forgetting.forget(session, deletes_file)

    if not forgetting.may_forget(session):
        return
    key = session.key
    label = "Forget this upload" if session.is_on_upload else "Forget my work on it"
    if not (menu := st.popover(label, size="small", key="forget-menu", on_change="rerun")).open:
        return
    with menu, st.container(width=340, gap="small"):
        for line in forgetting.consequences(session):
            messages.sentence(line)
        record = session.remembered()
        label = "Forget it, but keep the file" if record.file.name else "Forget it now"
        st.button(label, "forget", on_click=forget, args=(False,))
        if forgetting.may_delete(record):
            st.button("Forget it and delete the file", "forget-file", on_click=forget, args=(True,))


def problem(session: Session) -> None:
    """Say why the last upload or link did not open, and what else there is to say of an upload."""
    intake.sheet_offer(session)
    project_panel.warning(session)
    if not session.problem:
        return
    messages.error(session.problem.message)
    with st.container(horizontal=True):
        upload = session.problem.upload
        if upload and st.button("Choose how to read it", size="small"):
            session.open(upload)
            st.switch_page(CORPUS_PAGE)
        st.button("Dismiss", size="small", on_click=session.dismiss_problem)
