"""The home page: the recipe, the map, and whatever is selected on it."""

import streamlit as st

from splogcore.figures.map_scene import sampling_notice
from splogcore.figures.reading_aid import how_to_read
from splogcore.ui import (
    corpus_picker,
    map_component,
    messages,
    recipe_panel,
    selection_panel,
    state,
    view_controls,
    work,
)

session = state.current()
with st.sidebar:
    corpus_picker.draw(session)
    recipe_panel.draw(session)
    corpus_picker.about(session)

toolbar = st.container()
notes = st.container(key="notes")
with notes:
    corpus_picker.problem(session)

with messages.showing_errors(session, stop=True), work.showing_progress():
    fit = work.fitted(session)
    view = work.view(session, fit)

with toolbar:
    view_controls.draw(session, fit, view)
with notes:
    messages.sentence(how_to_read(view))
    messages.notices([*sampling_notice(view), *work.notices(fit.space, view)])

with st.container(horizontal=True, wrap=False, key="stage"):
    map_component.draw(session, fit, view)
    selection_panel.draw(session, fit.space, view)

with messages.showing_errors(session):
    work.finish(session, fit)
