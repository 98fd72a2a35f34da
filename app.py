"""Navigation. Start the app with `splog`, or with `streamlit run app.py`.

The functions import what they need, so that the server answers before all that is loaded.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

import streamlit as st
from starlette.middleware import Middleware

from splogcore.ui.serving import access, head_start, server


def main() -> None:
    head_start.LOADED.wait()
    from splogcore.ui.serving.memory import QUEUE

    with QUEUE.answering():
        draw()


def draw() -> None:
    from splogcore.ui import embedding, frame, joining
    from splogcore.ui.session import corpora, links
    from splogcore.ui.shared import corpus_picker, word_dialog

    page = frame.navigation()
    session = links.start_run()
    session.turn_to(page.url_path)
    frame.draw(session)
    if corpora.is_gone(session.key):
        corpus_picker.in_place_of_a_gone_upload(session)
    else:
        with embedding.meanwhile(session):
            word_dialog.draw(session)
            page.run()
    links.show(session)
    joining.draw(session)


def prepare_first_map() -> None:
    from splogcore.ui.session import corpora

    corpora.prepare()


def keeping() -> AbstractContextManager[Callable[[], None]]:
    from splogcore.ui.session import tabs

    return tabs.keeping()


def answer_a_tab(visitor: str, sent: dict[str, Any]) -> dict[str, Any]:
    from splogcore.ui.session import tabs

    return tabs.answer(visitor, sent)


def apologize(error: Exception) -> bool:
    from splogcore.ui import frame

    return frame.apologize(error)


# With a callable, a deep link to a cold server still comes through main().
app = st.App(
    main,
    routes=server.routes(prepare_first_map, answer_a_tab),
    middleware=[Middleware(access.Gate)],
    lifespan=partial(server.lifespan, keeping),
    on_script_error=apologize,
)
