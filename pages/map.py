"""The home page: the recipe, the map, and whatever is selected on it."""

import streamlit as st

from splogcore.figures.reading_aid import how_to_read
from splogcore.ui import messages, sidebar, work
from splogcore.ui.corpus import corpus_picker
from splogcore.ui.map import advice_panel, map_component, map_stage, view_controls
from splogcore.ui.session import state

session = state.current()

# After a toggle the sidebar is on the screen already, so the map is sent ahead of it.
is_toggle = session.take_toggle()
if not is_toggle:
    sidebar.draw(session)
toolbar = st.container()
notes = st.container(key="notes")
with notes:
    corpus_picker.problem(session)

fit = None
with notes, messages.showing_errors(session), work.showing_progress():
    fit = work.fitted(session)

if fit:
    with notes:
        view = work.view(session, fit.space)
        messages.sentence(how_to_read(view, session.settings.with_terms))
        advice_panel.draw(session, fit.space, view)
    map_stage.draw(session, fit, view)
    if is_toggle:
        map_component.let_it_paint(view)
    with toolbar:
        view_controls.draw(session, fit, view)
else:
    advice_panel.reminders(session, has_failed=True)
if is_toggle:
    sidebar.draw(session)
if fit:
    with messages.showing_errors(session):
        work.finish(session, fit)
