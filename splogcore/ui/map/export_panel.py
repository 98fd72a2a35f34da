"""Ways to take a map away. No file is made until its button is pressed."""

import re
from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

import pandas as pd
import streamlit as st

from splogcore.latent.space import Space
from splogcore.latent.view import View
from splogcore.reading.project_file import SUFFIX
from splogcore.saving.files import Writer, in_memory, zipped
from splogcore.saving.matrices import loadings_frame, matrix_market, projector_pair
from splogcore.saving.pictures import picture_writer
from splogcore.saving.project.format import project_writer
from splogcore.saving.reproducing import Origin
from splogcore.saving.results import Result, frame_with_texts
from splogcore.saving.tables import table_writer
from splogcore.saving.workbooks import cutting_notices, require_room
from splogcore.ui import messages, work
from splogcore.ui.session.sources import Source
from splogcore.ui.session.state import Session
from splogcore.values.errors import SplogError

_WIDTH, _CODE_HEIGHT, _CODE_LINES = 600, 280, 12
_MOST_CELLS = 3_000_000  # in a workbook, which is built in the memory that all visitors share
_PICTURES = {
    "PDF": (".pdf", "For a paper: vector, 180 mm wide."),
    "SVG": (".svg", "To edit: vector, with labels as text."),
    "PNG": (".png", "For a slide: 600 dots to the inch."),
    "Web page": (".html", "One file to zoom, hover and lasso. It works offline."),
}
_TABLE_FORMATS = {"Excel": ".xlsx", "CSV": ".csv", "Parquet": ".parquet"}


class _Table(NamedTuple):
    name: str  # of its file
    shape: tuple[int, int]
    make: Callable[[], pd.DataFrame]


def draw(session: Session, space: Space, view: View) -> None:
    with st.container(width=_WIDTH, key="export"):
        whole = work.fitted(session)
        if whole.is_partial or whole.space.dimensions != space.dimensions:
            st.caption("Exports need all the dimensions, which will be ready in a moment.")
            return
        # A copy, since a file is made after this run has ended.
        source, settings = session.source, deepcopy(session.settings)
        origin = Origin.of(source.inputs, settings.reading, source.is_project)
        result = Result(origin, work.corpus(session), settings, space, view)
        parts = {"Picture": _picture, "Tables": _tables, "Methods": _methods, "Code": _code}
        parts["Project"] = _project
        tabs = st.tabs(list(parts), key="export-tab", on_change="rerun")
        for tab, part in zip(tabs, parts.values(), strict=True):
            if tab.open:
                with tab:
                    part(result, _stem(source))


def _stem(source: Source) -> str:
    title = source.key if source.sample and not source.is_fixed else source.title
    return re.sub(r"\W+", "-", PurePosixPath(title).stem).strip("-")[:60] or "corpus"


def _download(
    label: str, name: str, writer: Callable[[], Writer], about: str | None = None, off: bool = False
) -> None:
    st.download_button(
        label,
        lambda: in_memory(writer()),
        name,
        "application/octet-stream",
        key=f"export-{label}",
        help=about,
        on_click="ignore",
        disabled=off,
    )


def _picture(result: Result, stem: str) -> None:
    st.caption(
        "All the points of the SVD map, with its colours, rings, axis words and legend. "
        "A label is written whole where there is room for it."
    )
    with st.container(horizontal=True):
        for label, (suffix, about) in _PICTURES.items():
            writer = partial(picture_writer, result.space, result.view, result.settings, suffix)
            _download(label, f"{stem}-map{suffix}", writer, about)


def _tables(result: Result, stem: str) -> None:
    space, view, counts = result.space, result.view, result.space.counts
    shape = len(view.ids), 7 + view.metadata.shape[1]
    tables = {"Coordinates, shares and metadata": _Table("map", shape, view.to_frame)}
    if view.noun == "document" and any(result.corpus.texts):
        with_texts = partial(frame_with_texts, space, view)
        tables["The same, with the texts"] = _Table("map-texts", shape, with_texts)
    loadings = len(counts.terms), space.dimensions + 1
    tables |= {
        "Term loadings": _Table("loadings", loadings, partial(loadings_frame, space)),
        "Spectrum": _Table("spectrum", (space.dimensions, 3), space.to_frame),
        "Counts": _Table("counts", (counts.matrix.nnz, 3), counts.to_frame),
    }
    with st.container(horizontal=True, vertical_alignment="center"):
        title = st.selectbox(
            "Table", list(tables), key="export-table", label_visibility="collapsed"
        )
        table = tables[title]
        refusal = _excels_refusal(*table.shape)
        for label, suffix in _TABLE_FORMATS.items():
            writer = partial(_table_writer, table, suffix)
            is_off = bool(refusal) and suffix == ".xlsx"
            _download(label, f"{stem}-{table.name}{suffix}", writer, off=is_off)
    # Only a user's own text can be too long for a cell.
    messages.notices(refusal or (cutting_notices(table.make()) if "map" in table.name else []))
    st.caption("For other programs, each a zip with the names of the rows:")
    with st.container(horizontal=True):
        writer = partial(_in_zip, "counts", partial(matrix_market, counts))
        _download("Matrix Market", f"{stem}-counts.zip", writer, "The counts, as a sparse matrix.")
        writer = partial(_in_zip, "vectors", partial(projector_pair, space, view.points))
        about = "Every kept dimension of the points, and their labels."
        _download("Embedding Projector", f"{stem}-projector.zip", writer, about)


def _excels_refusal(rows: int, columns: int) -> list[str]:
    try:
        require_room(rows, columns)
    except SplogError as error:
        return [str(error)]
    if rows * columns > _MOST_CELLS:
        return ["That is too many cells for the app to make a workbook of. Excel opens the CSV."]
    return []


def _table_writer(table: _Table, suffix: str) -> Writer:
    return table_writer(table.make(), suffix, excel=True)


def _in_zip(stem: str, files: Callable[[], Mapping[str, Writer]]) -> Writer:
    return zipped({stem + ending: writer for ending, writer in files().items()})


def _methods(result: Result, stem: str) -> None:
    st.caption("A draft for your methods section. Copy it with the button at its top right.")
    st.code(result.methods, language=None, wrap_lines=True)


def _code(result: Result, stem: str) -> None:
    languages = {"Python": (".py", "python"), "Command line": (".sh", "bash")}
    chosen = st.segmented_control(
        "Language",
        list(languages),
        default="Python",
        required=True,
        key="export-language",
        label_visibility="collapsed",
    )
    suffix, language = languages[chosen or "Python"]
    script = result.script(suffix, stem + SUFFIX)
    is_long = script.text.count("\n") > _CODE_LINES
    st.code(script.text, language, wrap_lines=True, height=_CODE_HEIGHT if is_long else "content")
    if script.needs_project:
        st.caption("This gives the map's coordinates. Save the project, and run it in that folder.")
        _save(result, stem)
    else:
        st.caption("This gives the map's coordinates. Run it beside any files that it names.")


def _project(result: Result, stem: str) -> None:
    st.caption(
        "One file with the documents, their metadata and every setting. Upload it here, or give "
        "it to any splog command, to get this map again. It holds the full texts, so share it "
        "only with people who may read them."
    )
    _save(result, stem)


def _save(result: Result, stem: str) -> None:
    writer = partial(project_writer, result.corpus, result.settings)
    _download("Save the project", stem + SUFFIX, writer)
