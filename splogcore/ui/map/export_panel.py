"""Ways to take a map away. No file is made until its button is pressed."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import BinaryIO, NamedTuple

import pandas as pd
import streamlit as st

from splogcore.export.document_tables import map_table
from splogcore.export.matrices import loadings_frame, matrix_market, projector_pair
from splogcore.export.methods import methods_paragraph
from splogcore.export.reproducing import SCRIPTS
from splogcore.export.subsets import subset_writer
from splogcore.export.tables import table_writer
from splogcore.export.workbooks import cutting_notices, room_for_workbook
from splogcore.reading.parts import PROJECT_SUFFIX
from splogcore.runtime import memory
from splogcore.runtime.files import Writer, zipped
from splogcore.study.study import Study
from splogcore.ui import messages
from splogcore.ui.map import figure_panel
from splogcore.ui.session.state import Session, current
from splogcore.ui.shared import downloads, project_panel
from splogcore.ui.work import ShownMap
from splogcore.values.errors import SplogError

_WIDTH, _CODE_HEIGHT, _CODE_LINES = 600, 280, 12
_CELL_BYTES = 60  # a download is built in the memory that all visitors share
_TABLE_FORMATS = {"Excel": ".xlsx", "CSV": ".csv", "Parquet": ".parquet"}


class _Table(NamedTuple):
    name: str  # of its file
    shape: tuple[int, int]
    make: Callable[[Study], pd.DataFrame]

    @property
    def need(self) -> int:
        return _CELL_BYTES * self.shape[0] * self.shape[1]


def draw(session: Session, picture: ShownMap) -> None:
    with st.container(width=_WIDTH, key="export"):
        if picture.is_partial:
            st.caption("Exports need all the dimensions, which will be ready in a moment.")
            return
        parts = {"Tables": _tables, "Methods": _methods, "Code": _code, "Project": _project}
        first, *tabs = st.tabs(["Picture", *parts], key="export-tab", on_change="rerun")
        if first.open:
            with first:
                figure_panel.draw(session, picture, downloads.stem_of(session.source))
        for tab, part in zip(tabs, parts.values(), strict=True):
            if tab.open:
                with tab:
                    part(picture.study, downloads.stem_of(session.source))


def _tables(study: Study, stem: str) -> None:
    space, view, counts = study.space(), study.view(), study.counts()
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
        "Counts": _Table("counts", (counts.matrix.nnz, 3), lambda p: p.counts().to_frame()),
    }
    with st.container(horizontal=True, vertical_alignment="center"):
        title = st.selectbox(
            "Table", list(tables), key="export-table", label_visibility="collapsed"
        )
        table = tables[title]
        too_large = _budgets_refusal(table)
        refusal = too_large or _excels_refusal(*table.shape)
        for label, suffix in _TABLE_FORMATS.items():
            name, write = f"{stem}-{table.name}{suffix}", partial(_table_writer, table, suffix)
            is_refused = bool(refusal if suffix == ".xlsx" else too_large)
            downloads.button(label, name, study, write, disabled=is_refused)
    # Only a user's own text can be too long for a cell.
    messages.notices(refusal or (cutting_notices(table.make(study)) if "map" in table.name else []))
    st.caption("For other programs, each a zip with the names of the rows:")
    with st.container(horizontal=True):
        about = "The counts, as a sparse matrix."
        downloads.button("Matrix Market", f"{stem}-counts.zip", study, _counts, help=about)
        about = "Every kept dimension of the points, and their labels."
        downloads.button(
            "Embedding Projector", f"{stem}-projector.zip", study, _vectors, help=about
        )


def _excels_refusal(rows: int, columns: int) -> list[str]:
    try:
        room_for_workbook(rows, columns)
    except SplogError as error:
        return [str(error)]
    return []


def _budgets_refusal(table: _Table) -> list[str]:
    otherwise = "Save it with the splog command"
    is_small = memory.fits(table.need)
    return [] if is_small else [str(memory.refusal(table.need, "That table", None, otherwise))]


def _table_writer(table: _Table, suffix: str, study: Study) -> Writer:
    def write(stream: BinaryIO) -> Sequence[str] | None:
        with memory.holding(table.need):
            return table_writer(table.make(study), suffix, excel=True)(stream)

    return write


def _counts(study: Study) -> Writer:
    return _in_zip("counts", matrix_market(study.counts()))


def _vectors(study: Study) -> Writer:
    return _in_zip("vectors", projector_pair(study.space(), study.settings.points))


def _in_zip(stem: str, files: Mapping[str, Writer]) -> Writer:
    return zipped({stem + ending: writer for ending, writer in files.items()})


def _methods(study: Study, stem: str) -> None:
    st.caption("A draft for your methods section. Copy it with the button at its top right.")
    st.code(methods_paragraph(study), language=None, wrap_lines=True)


def _code(study: Study, stem: str) -> None:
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


def _project(study: Study, stem: str) -> None:
    st.caption(
        "One file with the documents, every setting and your findings. Upload it here, or give "
        "it to any splog command, to get this map again. It holds the full texts, so share it "
        "only with people who may read them."
    )
    with st.container(horizontal=True):
        project_panel.draw(current())
