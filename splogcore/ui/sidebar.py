"""The sidebar of a page that works on the chosen corpus."""

import streamlit as st

from splogcore.ui import recipe_panel
from splogcore.ui.corpus import corpus_picker
from splogcore.ui.session.state import Session


def draw(session: Session, recipe: bool = True) -> None:
    with st.sidebar:
        corpus_picker.draw(session)
        if recipe:
            recipe_panel.draw(session)
        corpus_picker.about(session)
