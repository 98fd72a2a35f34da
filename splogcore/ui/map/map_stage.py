"""The map, with UMAP and the selection beside it when they are wanted."""

import streamlit as st

from splogcore.figures.map_marks import strongest_terms
from splogcore.ui.map import selection_panel, umap_panel
from splogcore.ui.session.state import Session
from splogcore.ui.shared import map_component
from splogcore.ui.work import Picture
from splogcore.values.errors import SplogError


def draw(session: Session, picture: Picture) -> None:
    settings, space, view = session.settings, picture.space, picture.view
    extras = {"marks": selection_panel.marks(session, picture)}
    if settings.with_terms and view.points == "documents":
        extras["terms"] = strongest_terms(space, view, session.selected.get("terms", ()))
    layout = umap_panel.layout_of(session, picture) if settings.with_umap else None
    with st.container(horizontal=True, wrap=False, key="stage"):
        with st.container(gap=None, key="svd-side"):
            with st.container():  # always there, or the map below it would be made anew
                if settings.with_umap:
                    is_ready = not (layout is None or isinstance(layout, SplogError))
                    umap_panel.heading(picture, "SVD", view.xy if is_ready else None)
            map_component.draw(session, space, view, "map", picture.identity, None, **extras)
        if settings.with_umap:
            with st.container(gap=None, key="umap-side"):
                umap_panel.draw(session, picture, layout)
        selection_panel.draw(session, picture)
