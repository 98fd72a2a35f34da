"""The matrix on its way from counts to map, one step at a time."""

import streamlit as st

from splogcore.figures import SCRIPTS
from splogcore.ui import messages, sections, work
from splogcore.ui.session import state
from splogcore.ui.shared import changes_line, sidebar
from splogcore.ui.steps import cell_panel, place_panel, step_panel, svd_panel
from splogcore.values.vectors import WORDS

session = state.current()
sections.learn(session)
sidebar.draw(session)
st.html(SCRIPTS / "steps.css")
stage = step_panel.strip(session)
changes_line.draw(session)

with work.showing_errors(session), work.showing_progress():
    with st.container():
        study = work.counted_study(session)
        if study.features() != WORDS:
            messages.notices(
                ["This page follows the words alone, so its places are not those of your map."]
            )
            study = study.changed(features=WORDS)
    stages = step_panel.stages(study)
    with st.container():
        cell = cell_panel.chosen(session, stages)
    with st.container(horizontal=True, gap="medium", key="matrix-and-cell"):
        matrix, beside = st.container(key="matrix"), st.container(key="cell", width=320)
    with beside:
        cell_panel.draw(session, stages, cell, stage)
    if stage == step_panel.SVD:
        svd_panel.draw(session, study.space(), stages, cell, matrix, beside)
    elif stage == step_panel.MAP:
        with matrix:
            place_panel.draw(session, stages, cell)
    else:
        with matrix:
            step_panel.draw(session, stages, cell, stage, beside)
