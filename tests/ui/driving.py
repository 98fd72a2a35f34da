"""The whole app without a browser."""

import re
from urllib.parse import parse_qsl

from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest

from splogcore.ui.shared import recipe_panel


def _app():
    import streamlit as st

    from splogcore.ui import embedding, frame
    from splogcore.ui.session import corpora, links
    from splogcore.ui.shared import corpus_picker, intake, word_dialog

    first = st.session_state.get("page", "map")
    paths = sorted(frame.PAGES, key=lambda path: (path or "map") != first)
    page = st.navigation([st.Page(frame.PAGES[path].script) for path in paths])
    session = links.start_run()
    session.turn_to(page.title.lower().removeprefix("map"))
    if files := st.session_state.pop("files", None):
        intake.take(session, files)
    if corpora.is_gone(session.key):
        corpus_picker.in_place_of_a_gone_upload(session)
    else:
        with embedding.meanwhile(session):
            word_dialog.draw(session)
            page.run()
    links.show(session)


class Visit:
    script = staticmethod(_app)

    def __init__(self, query, **state):
        self.app = AppTest.from_function(self.script, default_timeout=120)
        # Or each visit searches every installed package for components.
        self.app._bidi_component_manager = BidiComponentManager()
        self.app.query_params.update(query if isinstance(query, dict) else parse_qsl(query))
        self.run(**state)

    def run(self, **state):
        for name, value in state.items():
            self.app.session_state[name] = value
        assert not self.app.run().exception
        return self

    @property
    def session(self):
        return self.app.session_state.session

    @property
    def view(self):
        return self.session.last_view

    @property
    def link(self):
        return {name: "".join(values) for name, values in self.app.query_params.items()}

    @property
    def markup(self):
        parts = [element.proto.body for element in self.app.get("html")]
        parts += [element.proto.json for element in self.app.get("bidi_component")]
        return " ".join(parts)

    @property
    def text(self):
        bare = re.sub(r"<style.*?</style>|<[^>]+>", " ", self.markup, flags=re.DOTALL)
        return " ".join(bare.split())

    @property
    def has_failed(self):
        return any("splog-error" in element.proto.body for element in self.app.get("html"))

    def elsewhere(self, page):
        """Another browser, on this one's link."""
        return type(self)(self.link, page=page)

    def change(self, **changes):
        self.session.change(**changes)
        return self.run()

    def click(self, name, value):
        """In the sidebar's recipe."""
        recipe_panel.take_clicks(self.session, [(self.session.last_click + 1, name, value)])
        return self.run()

    def press(self, key):
        self.app.button(key).click()
        return self.run()

    def type(self, box, text):
        """Into the newest box whose key is `box`."""
        name = next(name for name in reversed(self.session.fields) if name.startswith(box))
        self.session.take_typed(name, self.session.fields[name].read(self.session.findings), text)
        return self.run()

    def forget(self, button="forget"):
        self.run(**{"forget-menu": True}).app.button(button).click()
        return self.run(**{"forget-menu": True})

    def set(self, kind, key, value):
        getattr(self.app, kind)(key=key).set_value(value)
        return self.run()


def _reading():
    import streamlit as st

    from splogcore.ui.corpus import growth_panel, reading_panel, receipt_panel
    from splogcore.ui.session import links
    from splogcore.ui.shared import changes_line, corpus_picker, intake

    session = links.start_run()
    if files := st.session_state.pop("files", None):
        intake.take(session, files)
    if arrival := st.session_state.pop("more", None):
        growth_panel.add(session, arrival)
    corpus_picker.draw(session, with_uploader=False)
    corpus_picker.about(session)
    corpus_picker.forget_menu(session)
    changes_line.draw(session)
    reading_panel.draw(session, session.study.corpus())
    receipt_panel.draw(session.study.corpus())
    links.show(session)


class ReadingVisit(Visit):
    """To only the Corpus page's panels on reading, which are drawn several times as fast."""

    script = staticmethod(_reading)
