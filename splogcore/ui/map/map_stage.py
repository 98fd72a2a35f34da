"""The map, with UMAP and the selection beside it when they are wanted."""

import streamlit as st

from splogcore.figures.map_marks import strongest_terms
from splogcore.latent.view import View
from splogcore.ui.map import map_component, selection_panel, umap_panel
from splogcore.ui.session.state import Session
from splogcore.ui.work import Fit
from splogcore.values.errors import SplogError


def draw(session: Session, fit: Fit, view: View) -> None:
    settings, space = session.settings, fit.space
    extras = {"marks": selection_panel.marks(session, fit, view)}
    if settings.with_terms and view.points == "documents":
        extras["terms"] = strongest_terms(space, view, session.selected.get("terms", ()))
    with_umap = settings.with_umap
    layout = umap_panel.layout_of(session, fit, view) if with_umap else None
    if not with_umap:
        session.umap.keep_only(None)
    with st.container(horizontal=True, wrap=False, key="stage"):
        with st.container(gap=None, key="svd-side"):
            with st.container():  # always there, or the map below it would be made anew
                if with_umap:
                    is_ready = not (layout is None or isinstance(layout, SplogError))
                    umap_panel.heading(session, fit, view, "SVD", view.xy if is_ready else None)
            map_component.draw(session, space, view, "map", fit.identity, None, **extras)
        if with_umap:
            with st.container(gap=None, key="umap-side"):
                umap_panel.draw(session, fit, view, layout)
        selection_panel.draw(session, fit, view)
