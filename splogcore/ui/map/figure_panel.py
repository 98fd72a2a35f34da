"""The map as it is on the screen, to download or to pin."""

from functools import partial

import streamlit as st

from splogcore.figures.pictures import MapPicture
from splogcore.figures.places import wants_places
from splogcore.figures.reading_aid import caption_of
from splogcore.figures.screen import Screen
from splogcore.findings.pins import Exhibit
from splogcore.runtime.files import Writer
from splogcore.settings.declared import Stage
from splogcore.study.stages import is_large
from splogcore.study.study import Study
from splogcore.ui import messages, widgets
from splogcore.ui.map import umap_panel
from splogcore.ui.session.state import Session
from splogcore.ui.shared import downloads, screens
from splogcore.ui.shared.pinning import pin_button
from splogcore.ui.work import ShownMap

_FORMATS = {
    "PDF": (".pdf", "For a paper: vector, 180 mm wide."),
    "SVG": (".svg", "To edit: vector, with labels as text."),
    "PNG": (".png", "For a slide: 600 dots to the inch."),
    "Web page": (".html", "One file to zoom, hover and lasso. It works offline."),
}


def draw(session: Session, picture: ShownMap, stem: str) -> None:
    key = _foremost(session, picture)
    if _has_umap(picture) and key == "map" and st.toggle("UMAP's map, in its place"):
        key = "umap"
    study, screen = _as_numbered(session, picture, key), screens.current(session, key)
    # Live, or a press straight after typing would fetch the figure without its title.
    widgets.setting(
        session, "title", help=None, placeholder="Title", label_visibility="collapsed", live="0.5s"
    )
    with st.container(horizontal=True):
        for label, (suffix, about) in _FORMATS.items():
            write = partial(_writer, key, screen, suffix)
            downloads.button(label, f"{stem}-{key}{suffix}", study, write, help=about)
    with st.spinner("Drawing the preview"):
        exhibit = _snapshot(study, key, screen)
    with st.container(key="figure-preview", horizontal_alignment="center"):
        st.image(exhibit.picture_address)
    messages.sentence(f"For a caption: {exhibit.caption}", "aside")


def pin(session: Session, picture: ShownMap) -> None:
    def exhibit() -> Exhibit:
        key = _foremost(session, picture)
        untitled = _as_numbered(session, picture, key).changed(title="")  # a pin has its own
        return _snapshot(untitled, key, screens.current(session, key))

    pin_button(session, "map", session.settings.title or f"Map of {session.source.title}", exhibit)


def _has_umap(picture: ShownMap) -> bool:
    work = umap_panel.layout_by_umap, picture.space.unlabelled, picture.view.points
    return picture.study.settings.with_umap and picture.study.has_run(*work)


def _foremost(session: Session, picture: ShownMap) -> str:
    return "umap" if _has_umap(picture) and umap_panel.is_alone(session) else "map"


def _as_numbered(session: Session, picture: ShownMap, key: str) -> Study:
    """The themes that name the places of a large map keep the numbers that they have on screen."""
    if not wants_places(picture.view, picture.view.xy if key == "umap" else None):
        return picture.study
    return session.steadier.numbered(picture.study, session.settings)


def _picture(study: Study, key: str, screen: Screen, can_zoom: bool = False) -> MapPicture:
    work = umap_panel.layout_by_umap, study.space().unlabelled, study.settings.points
    return study.picture(study.run(*work) if key == "umap" else None, screen, can_zoom)


def _writer(key: str, screen: Screen, suffix: str, study: Study) -> Writer:
    return _picture(study, key, screen, can_zoom=suffix == ".html").writer(suffix)


def _snapshot(study: Study, key: str, screen: Screen) -> Exhibit:
    return study.run(
        _exhibit, study.up_to(Stage.SCREEN), key, screen, is_large=is_large(study.counts())
    )


def _exhibit(study: Study, key: str, screen: Screen) -> Exhibit:
    picture = _picture(study, key, screen)
    return Exhibit(picture.drawing(), caption=caption_of(picture.view, picture.look))
