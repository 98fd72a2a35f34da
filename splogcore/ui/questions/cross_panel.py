"""How many, and who?"""

import numpy as np
import streamlit as st

from splogcore.analysis.questions.crosses import Cross
from splogcore.figures import SCRIPTS, cross_charts
from splogcore.figures.screen_charts import chart_scene
from splogcore.reading.tables.numbers import numbers_in
from splogcore.study.questions import HowMany
from splogcore.study.study import Study
from splogcore.ui import clickable, messages
from splogcore.ui.questions import answering
from splogcore.ui.session.state import Session
from splogcore.ui.shared import group_picker, word_dialog
from splogcore.values.corpus import Corpus
from splogcore.values.frames import THEME, own_column

_BY, _MEAN = "by:", "mean:"
_LINE_EMS, _MARGIN_EMS = 1.9, 7


def draw(session: Session, study: Study) -> None:
    metadata = study.counts().metadata
    themes, shared = own_column(THEME, metadata.columns), study.run(_columns, study.counts().corpus)
    groups = {themes: "The themes"}
    if session.findings.sets:
        groups = {study.sets_column: "My sets"} | groups
    groups |= {name: name for name in shared}
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        rows = answering.choice(session, "count", "Count", groups)
        ways = {"": "Nothing more"}
        ways |= {
            _BY + name: f"By {title.lower() if name not in shared else title}"
            for name, title in groups.items()
            if name != rows
        }
        ways |= {_MEAN + name: f"Mean {name}" for name in shared if shared[name] and name != rows}
        way = answering.choice(session, "against", "Against", ways)
        care = answering.care(session, shared, is_offered=bool(way))
    by, mean = (way.removeprefix(one) if way.startswith(one) else "" for one in (_BY, _MEAN))
    asked, study = HowMany(rows, by, mean, care), group_picker.numbered(session, study, [rows, by])

    def open_cell(pick: str) -> None:
        row, column = map(int, pick.split())
        members, name = found.rows.rows_of(row), found.rows.values[row]
        if isinstance(found, Cross) and found.by and column >= 0:
            members = np.intersect1d(members, found.by.rows_of(column))
            name += f", {found.by.values[column]}"
        word_dialog.open_documents(session, [found.ids[member] for member in members], name)

    with answering.answered(session, study, asked) as found:
        if plots := cross_charts.plots(found):
            st.html(SCRIPTS / "chart.css")
            height = _LINE_EMS * min(len(found.rows.values), cross_charts.MOST_ROWS) + _MARGIN_EMS
            scene = {"drawing": chart_scene(plots), "look": "cross", "height": f"{height}em"}
            clickable.charts("cross-chart", scene, open_cell)
        messages.aside(f"{cross_charts.key_of(found)} Click a figure to read its texts.")
        clickable.draw("cross", cross_charts.table_html(found), open_cell)


def _columns(corpus: Corpus) -> dict[str, bool]:
    """List the columns that could part the documents, and whether each holds numbers."""
    metadata = corpus.metadata
    numbers = {str(name): numbers_in(cells) is not None for name, cells in metadata.items()}
    shared = answering.shared_columns(metadata)
    return {name: is_it for name, is_it in numbers.items() if is_it or name in shared}
