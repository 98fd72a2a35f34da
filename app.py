"""Navigation. Start the app with `splog`, or with `streamlit run app.py`."""

import streamlit as st

from splogcore.ui import frame, server


def main() -> None:
    pages = [
        st.Page(frame.MAP_PAGE, title="Map", default=True),
        st.Page(frame.CORPUS_PAGE, title="Corpus", url_path="corpus"),
    ]
    page = st.navigation(pages, position="top")
    frame.draw(page.title)
    page.run()


# With a callable, a deep link to a cold server still comes through main().
app = st.App(
    main, routes=server.routes(), lifespan=server.lifespan, on_script_error=frame.apologize
)
