"""The map, with UMAP, the selection or the themes beside it when they are wanted."""

from typing import Any

import streamlit as st

from splogcore.figures.map_scene import strongest_terms
from splogcore.ui import messages
from splogcore.ui.map import foresight, selection_panel, themes_panel, umap_panel
from splogcore.ui.map.afterwards import Extras
from splogcore.ui.session.state import Session
from splogcore.ui.shared import map_component, screens
from splogcore.ui.work import ShownMap
from splogcore.values.messages import SplogError


def draw(session: Session, picture: ShownMap, later: Extras) -> None:
    settings, space, view = session.settings, picture.space, picture.view
    if later.numbers is not None and not view.themes:
        view = picture.study.changed(theme_numbers=later.numbers).view(with_themes_too=True)
        picture = picture._replace(view=view)
    extras: dict[str, Any] = {
        "marks": selection_panel.marks(session, picture),
        "parts": later.parts,
        "is_home": True,
        "foresight": foresight.basis_of(session, picture, not picture.is_partial),
    }
    if settings.with_terms and view.points == "documents":
        extras["terms"] = strongest_terms(space, view, session.selected.get("terms", ()))
    layout = umap_panel.layout_of(session, picture) if settings.with_umap else None
    is_ready = not (layout is None or isinstance(layout, SplogError))
    is_alone = is_ready and umap_panel.is_alone(session)
    with st.container(horizontal=True, wrap=False, key="stage"):
        with st.container(key="screen-listener"):
            screens.listen(session, is_watched=bool(st.session_state.get("export-menu")))
        if not is_alone:
            with st.container(gap=None, key="svd-side"):
                with st.container():  # always there, or the map below it would be made anew
                    messages.notices(picture.study.path()[1])
                    if settings.with_umap:
                        name = "The wheel" if view.wedges else "SVD"
                        umap_panel.heading(picture, name, view.xy if is_ready else None)
                map_component.draw(
                    session, space, view, "map", picture.identity, chance=later.chance, **extras
                )
        if settings.with_umap:
            with st.container(gap=None, key="umap-side"):
                umap_panel.draw(session, picture, layout, later.parts)
        is_selecting = selection_panel.draw(session, picture)
        if (
            view.themes
            and (view.wedges or view.opened)
            and not (is_selecting or settings.with_umap)
        ):
            themes_panel.draw(session, picture, view.themes)
