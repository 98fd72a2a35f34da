"""The sidebar of a page that works on the chosen corpus."""

import streamlit as st

from splogcore.ui.session.state import Session
from splogcore.ui.shared import corpus_picker, recipe_panel


def draw(session: Session, recipe: bool = True) -> None:
    with st.sidebar:
        corpus_picker.draw(session)
        if recipe:
            recipe_panel.draw(session)
        corpus_picker.forget_menu(session)
