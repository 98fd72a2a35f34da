"""Ways to take a map away. No file is made until its button is pressed."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import BinaryIO, NamedTuple

import pandas as pd
import streamlit as st

from splogcore.export.data_files import loadings_frame, map_table, matrix_market, projector_pair
from splogcore.export.methods import methods_paragraph
from splogcore.export.reproducing import SCRIPTS
from splogcore.export.subsets import subset_writer
from splogcore.export.tables import table_writer
from splogcore.export.workbooks import cutting_notices, room_for_workbook
from splogcore.figures.look import caption_of
from splogcore.figures.pictures import MapPicture
from splogcore.figures.places import wants_places
from splogcore.figures.screen import Screen
from splogcore.findings.pins import Exhibit
from splogcore.reading.parts import PROJECT_SUFFIX
from splogcore.runtime import memory
from splogcore.runtime.files import Writer, zipped
from splogcore.settings.declared import Stage
from splogcore.study.stages import is_large
from splogcore.study.study import Study
from splogcore.ui import messages, widgets
from splogcore.ui.map import umap_panel
from splogcore.ui.session.state import Session
from splogcore.ui.shared import downloads, project_panel, screens
from splogcore.ui.shared.pinning import pin_button
from splogcore.ui.work import ShownMap
from splogcore.values.messages import SplogError

_WIDTH, _CODE_HEIGHT, _CODE_LINES = 600, 280, 12
_CELL_BYTES = 60  # a download is built in the memory that all visitors share
_TABLE_FORMATS = {"Excel": ".xlsx", "CSV": ".csv", "Parquet": ".parquet"}
_FORMATS = {
    "PDF": (".pdf", "For a paper: vector, 180 mm wide."),
    "SVG": (".svg", "To edit: vector, with labels as text."),
    "PNG": (".png", "For a slide: 600 dots to the inch."),
    "Web page": (".html", "One file to zoom, hover and lasso. It works offline."),
}


class _Table(NamedTuple):
    name: str  # of its file
    shape: tuple[int, int]
    make: Callable[[Study], pd.DataFrame]

    def room_as(self, suffix: str) -> memory.Room:
        """Refuse a table that is too large to make in this format."""
        need = _CELL_BYTES * self.shape[0] * self.shape[1]
        room = memory.taking(need, "That table", dict, "Save it with the splog command")
        if suffix == ".xlsx":
            room_for_workbook(*self.shape)
        return room

    def writer(self, suffix: str, study: Study) -> Writer:
        def write(stream: BinaryIO) -> Sequence[str] | None:
            with self.room_as(suffix):
                return table_writer(self.make(study), suffix, excel=True)(stream)

        return write


def draw(session: Session, picture: ShownMap) -> None:
    with st.container(width=_WIDTH, key="export"):
        if picture.is_partial:
            st.caption("Exports need all the dimensions, which will be ready in a moment.")
            return
        parts = {
            "Picture": _figure,
            "Tables": _tables,
            "Methods": _methods,
            "Code": _code,
            "Project": _project,
        }
        tabs = st.tabs(list(parts), key="export-tab", on_change="rerun")
        for tab, part in zip(tabs, parts.values(), strict=True):
            if tab.open:
                with tab:
                    part(session, picture)


def _tables(session: Session, picture: ShownMap) -> None:
    study, stem = picture.study, downloads.stem_of(session.source)
    space, view, counts = study.space(), study.view(), study.word_counts()
    shape = len(view.ids), 7 + view.metadata.shape[1]
    tables = {"Coordinates, shares and metadata": _Table("map", shape, map_table)}
    if view.noun == "document" and any(counts.corpus.texts):
        tables["The same, with the texts"] = _Table(
            "map-texts", shape, partial(map_table, with_texts=True)
        )
    loadings = len(counts.terms), space.dimensions + 1
    tables |= {
        "Term loadings": _Table("loadings", loadings, lambda p: loadings_frame(p.space())),
        "Spectrum": _Table("spectrum", (space.dimensions, 3), lambda p: p.space().to_frame()),
        "Counts": _Table("counts", (counts.matrix.nnz, 3), lambda p: p.word_counts().to_frame()),
    }
    with widgets.row():
        titles = {title: title for title in tables}
        table, refusals = tables[widgets.choose("Table", titles, key="export-table")], {}
        for label, suffix in _TABLE_FORMATS.items():
            try:
                table.room_as(suffix)
            except SplogError as error:
                refusals[suffix] = str(error)
            name, write = f"{stem}-{table.name}{suffix}", partial(table.writer, suffix)
            downloads.button(label, name, study, write, disabled=suffix in refusals)
    if refusals:
        messages.notices([refusals[".xlsx"]])
    elif "map" in table.name:  # only a user's own text can be too long for a cell
        messages.notices(cutting_notices(table.make(study)))
    st.caption("For other programs, each a zip with the names of the rows:")
    with st.container(horizontal=True):
        about = "The counts, as a sparse matrix."
        downloads.button("Matrix Market", f"{stem}-counts.zip", study, _counts, help=about)
        about = "Every kept dimension of the points, and their labels."
        downloads.button(
            "Embedding Projector", f"{stem}-projector.zip", study, _vectors, help=about
        )


def _counts(study: Study) -> Writer:
    return _in_zip("counts", matrix_market(study.word_counts()))


def _vectors(study: Study) -> Writer:
    return _in_zip("vectors", projector_pair(study.space(), study.settings.points))


def _in_zip(stem: str, files: Mapping[str, Writer]) -> Writer:
    return zipped({stem + ending: writer for ending, writer in files.items()})


def _methods(session: Session, picture: ShownMap) -> None:
    st.caption("A draft for your methods section. Copy it with the button at its top right.")
    st.code(methods_paragraph(picture.study), language=None, wrap_lines=True)


def _code(session: Session, picture: ShownMap) -> None:
    study, stem = picture.study, downloads.stem_of(session.source)
    titles = {".py": "Python", ".sh": "Command line"}
    suffix = widgets.choose("Language", titles, "buttons", default=".py", key="export-language")
    language = "python" if suffix == ".py" else "bash"
    script = SCRIPTS[suffix](study, data := f"{stem}-data{PROJECT_SUFFIX}")
    is_long = script.text.count("\n") > _CODE_LINES
    st.code(script.text, language, wrap_lines=True, height=_CODE_HEIGHT if is_long else "content")
    if script.needs_project:
        st.caption(
            "This gives the map's coordinates. Run it beside its data: a project of only the "
            "documents that any filter keeps."
        )
        downloads.button("Save its data", data, study, subset_writer)
    else:
        st.caption("This gives the map's coordinates. Run it beside any files that it names.")


def _project(session: Session, picture: ShownMap) -> None:
    st.caption(
        "One file with the documents, every setting and your findings. Upload it here, or give "
        "it to any splog command, to get this map again. It holds the full texts, so share it "
        "only with people who may read them."
    )
    with st.container(horizontal=True):
        project_panel.draw(session)


def _figure(session: Session, picture: ShownMap) -> None:
    key, stem = _foremost(session, picture), downloads.stem_of(session.source)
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
    messages.aside(f"For a caption: {exhibit.caption}")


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
    """Give the study with the numbers that the themes have where they name a large map's places."""
    if not wants_places(picture.view, picture.view.xy if key == "umap" else None):
        return picture.study
    return session.steadier.numbered(picture.study, session.settings)


def _picture(study: Study, key: str, screen: Screen, can_zoom: bool = False) -> MapPicture:
    cloud = study.space().unlabelled, study.settings.points
    layout = study.run(umap_panel.layout_by_umap, *cloud) if key == "umap" else None
    return study.picture(layout, screen, can_zoom)


def _writer(key: str, screen: Screen, suffix: str, study: Study) -> Writer:
    return _picture(study, key, screen, can_zoom=suffix == ".html").writer(suffix)


def _snapshot(study: Study, key: str, screen: Screen) -> Exhibit:
    return study.run(
        _exhibit, study.up_to(Stage.SCREEN), key, screen, is_large=is_large(study.counts())
    )


def _exhibit(study: Study, key: str, screen: Screen) -> Exhibit:
    picture = _picture(study, key, screen)
    return Exhibit(picture.drawing(), caption=caption_of(picture.view, picture.look))
