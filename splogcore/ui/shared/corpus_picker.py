"""The top of the sidebar: which corpus, and a way to bring one."""

import streamlit as st

from splogcore.reading.limits import MEGABYTE
from splogcore.ui import messages
from splogcore.ui.frame import CORPUS_PAGE
from splogcore.ui.serving.memory import UPLOADS, VISITORS
from splogcore.ui.session import sources
from splogcore.ui.session.state import Session
from splogcore.ui.shared import intake
from splogcore.ui.widgets import bound
from splogcore.values.frames import unused_name


def draw(session: Session, with_uploader: bool = True) -> None:
    keys = reversed([*VISITORS.corpora_of(session.visitor)])
    uploads = (UPLOADS.get(key, is_use=False) for key in keys)
    titles: dict[str, str] = {}
    for source in [
        *(one.source for one in uploads if one and one.source),
        *sources.public().values(),
    ]:
        titles[source.key] = unused_name(source.title, titles.values())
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
        **bound("corpus" + "-gone" * is_gone, None if is_gone else session.key, session.open),
    )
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
        elif session.is_on_upload:
            st.caption(
                "It is held in the server's memory, never on disk, for "
                f"{UPLOADS.lifetime / 60:g} minutes after it was last used. Only someone with "
                f"this page's link can see it. The server holds {UPLOADS.budget // MEGABYTE:,} MB "
                "of uploads in all."
            )
        else:
            st.caption("It was named in the command that started this app.")
    if session.is_on_upload:
        st.button("Forget this upload now", size="small", on_click=session.forget_upload)


def problem(session: Session) -> None:
    """Why the last upload or link did not open."""
    if not session.problem:
        return
    messages.error(session.problem.message)
    with st.container(horizontal=True):
        upload = session.problem.upload
        if upload and st.button("Choose how to read it", size="small"):
            session.open(upload)
            st.switch_page(CORPUS_PAGE)
        st.button("Dismiss", size="small", on_click=session.dismiss_problem)
