"""The Lessons page: a question on the left, and the experiment that answers it on the right."""

import streamlit as st

from splogcore.figures import SCRIPTS
from splogcore.ui import sections, widgets
from splogcore.ui.frame import ASSETS
from splogcore.ui.lessons import class_panel, lesson_panel, lesson_place
from splogcore.ui.session import state
from splogcore.ui.shared import corpus_picker

session = state.current()
sections.learn(session)
st.html(ASSETS / "lessons.css")
st.html(SCRIPTS / "chart.css")
toolbar = widgets.row("lesson-bar")
with st.container(key="notes"):
    corpus_picker.problem(session)
    place = lesson_place.current(session)
with toolbar:
    lesson_place.draw(session, place)
    class_panel.menu(session)
if shown := lesson_panel.draw(session, place):
    with toolbar:
        lesson_place.open_in_map(session, shown)
