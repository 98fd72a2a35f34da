"""The sidebar of a page that works on the chosen corpus."""

import streamlit as st

from splogcore.ui import corpus_picker, recipe_panel
from splogcore.ui.state import Session


def draw(session: Session, recipe: bool = True) -> None:
    with st.sidebar:
        corpus_picker.draw(session)
        if recipe:
            recipe_panel.draw(session)
        corpus_picker.about(session)
