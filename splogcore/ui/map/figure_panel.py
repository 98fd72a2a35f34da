"""The map as it is on the screen, to download or to pin."""

from functools import partial

import streamlit as st

from splogcore.export.pictures import MapPicture
from splogcore.export.results import map_picture
from splogcore.figures.places import wants_places
from splogcore.figures.reading_aid import caption_of
from splogcore.figures.screen import Screen
from splogcore.findings.pins import Exhibit
from splogcore.runtime.files import Writer
from splogcore.study.stages import Pipeline, is_large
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
    pipeline, screen = _as_numbered(session, picture, key), screens.current(session, key)
    # Live, or a press straight after typing would fetch the figure without its title.
    widgets.setting(
        session, "title", help=None, placeholder="Title", label_visibility="collapsed", live="0.5s"
    )
    with st.container(horizontal=True):
        for label, (suffix, about) in _FORMATS.items():
            write = partial(_writer, key, screen, suffix)
            downloads.button(label, f"{stem}-{key}{suffix}", pipeline, write, help=about)
    with st.spinner("Drawing the preview"):
        exhibit = _snapshot(pipeline, key, screen)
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
    return picture.pipeline.settings.with_umap and picture.pipeline.has_run(*work)


def _foremost(session: Session, picture: ShownMap) -> str:
    return "umap" if _has_umap(picture) and umap_panel.is_alone(session) else "map"


def _as_numbered(session: Session, picture: ShownMap, key: str) -> Pipeline:
    """The themes that name the places of a large map keep the numbers that they have on screen."""
    if not wants_places(picture.view, picture.view.xy if key == "umap" else None):
        return picture.pipeline
    return session.steadier.numbered(picture.pipeline, session.settings)


def _picture(pipeline: Pipeline, key: str, screen: Screen, can_zoom: bool = False) -> MapPicture:
    work = umap_panel.layout_by_umap, pipeline.space(), pipeline.settings.points
    return map_picture(pipeline, pipeline.run(*work) if key == "umap" else None, screen, can_zoom)


def _writer(key: str, screen: Screen, suffix: str, pipeline: Pipeline) -> Writer:
    return _picture(pipeline, key, screen, can_zoom=suffix == ".html").writer(suffix)


def _snapshot(pipeline: Pipeline, key: str, screen: Screen) -> Exhibit:
    colours, is_long = tuple(pipeline.set_colours.values()), is_large(pipeline.counts())
    return pipeline.run(
        _exhibit, pipeline, key, screen, pipeline.settings, colours, is_large=is_long
    )


def _exhibit(pipeline: Pipeline, key: str, screen: Screen, *looks: object) -> Exhibit:
    """The `looks` are for the cache's key: there a pipeline stands only for its fit and sets."""
    picture = _picture(pipeline, key, screen)
    return Exhibit(picture.light_svg(), caption=caption_of(picture.view, picture.look))
