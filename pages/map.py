"""The home page: the recipe, the map, and whatever is selected on it."""

import streamlit as st

from splogcore.figures.look import how_to_read
from splogcore.ui import messages, work
from splogcore.ui.map import afterwards, map_stage, view_controls
from splogcore.ui.session import state
from splogcore.ui.shared import advice_panel, changes_line, map_component, sidebar

session = state.current()

# After a toggle the sidebar is on the screen already, so the map is sent ahead of it.
is_toggle, session.is_toggle = session.is_toggle, False
if not is_toggle:
    sidebar.draw(session)
toolbar = st.container()
changes_line.draw(session)

picture = None
with st.container(key="notes"), work.showing_errors(session):
    with work.showing_progress():
        picture = work.shown_map(session, may_be_partial=True)
    messages.sentence(how_to_read(picture.view, session.settings.with_terms))
    later = afterwards.extras(session, picture)
    messages.sentence(later.about_chance(picture.view), "aside chance")
    advice_panel.draw(session, picture)

if picture:
    map_stage.draw(session, picture, later)
    if is_toggle:
        map_component.let_it_paint(picture.view)
    with toolbar:
        view_controls.draw(session, picture)
if is_toggle:
    sidebar.draw(session)
if picture:
    with work.showing_errors(session):
        work.finish(session, picture)
    afterwards.watch(session)
