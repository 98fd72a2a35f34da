"""Navigation. Start the app with `splog`, or with `streamlit run app.py`."""

import streamlit as st

from splogcore.ui import frame
from splogcore.ui.serving import server, visitors
from splogcore.ui.session import links, sources
from splogcore.ui.shared import corpus_picker


def main() -> None:
    pages = [
        st.Page(frame.MAP_PAGE, title="Map", default=True),
        st.Page(frame.CORPUS_PAGE, title="Corpus", url_path="corpus"),
        st.Page(frame.SEARCH_PAGE, title="Search", url_path="search"),
        st.Page(frame.COMPARE_PAGE, title="Compare", url_path="compare"),
        st.Page(frame.STEPS_PAGE, title="Steps", url_path="steps"),
        st.Page(frame.LESSONS_PAGE, title="Lessons", url_path="lessons"),
    ]
    page = st.navigation(pages, position="top")
    session = links.start_run()
    session.page = page.url_path
    frame.draw(session, page.title)
    if sources.is_gone(session.key):
        corpus_picker.in_place_of_a_gone_upload(session)
    else:
        page.run()
    links.show(session)


# With a callable, a deep link to a cold server still comes through main().
app = st.App(
    main,
    routes=server.routes(),
    middleware=[visitors.TOKENS],
    lifespan=server.lifespan,
    on_script_error=frame.apologize,
)
