"""The whole table of themes, and the themes crossed with a column."""

from functools import partial

import streamlit as st

from splogcore.export.tables import table_writer
from splogcore.figures import snippets
from splogcore.figures.theme_tables import ABOUT, CELLS, cross_table
from splogcore.runtime.files import Writer
from splogcore.settings.declared import Stage
from splogcore.study.study import Study
from splogcore.ui import messages
from splogcore.ui.map import themes_panel
from splogcore.ui.map.afterwards import repeats_in
from splogcore.ui.session.state import Session
from splogcore.ui.shared import downloads, pinning
from splogcore.ui.work import ShownMap
from splogcore.values.frames import grouping_columns


def whole_table(session: Session, picture: ShownMap) -> None:
    table, number = themes_panel.table(session, picture), st.column_config.NumberColumn
    event = st.dataframe(
        table,
        hide_index=True,
        on_select="rerun",
        selection_mode="single-cell",
        height=messages.table_height(table, 480),
        placeholder="",
        column_order=[
            "theme",
            "name",
            "documents",
            "share",
            "median_shown",
            "repeats",
            "words",
            "examples",
        ],
        column_config={
            "share": number(format="percent", help="Its share of the documents"),
            "median_shown": number("shown", format="percent", help=ABOUT["median_shown"]),
            "repeats": number(format="%.2f", help=ABOUT["repeats"]),
            "examples": "most typical",
        },
    )
    for row, _ in event["selection"]["cells"]:
        themes = picture.study.found_themes(picture.study.settings.theme)
        st.html(snippets.words_after("Its words:", themes.named(table["theme"].iloc[row]).words))
    st.caption(f"**Shown.** {ABOUT['median_shown']}. **Repeats.** {ABOUT['repeats']}.")
    with st.container(horizontal=True):
        downloads.button("Download the table", "themes.csv", picture.study, _table_file)
        pinning.table_button(session, "themes", "The themes", lambda: table, ("examples",))


def against_a_column(session: Session, picture: ShownMap) -> None:
    metadata = picture.space.documents.metadata
    with st.container(horizontal=True, vertical_alignment="center"):
        columns = list(dict.fromkeys([*grouping_columns(metadata), *metadata.columns]))
        column = st.selectbox("Column", columns, label_visibility="collapsed", width=220)
        cells = st.segmented_control(
            "Cells",
            list(CELLS),
            default="counts",
            required=True,
            format_func=CELLS.__getitem__,
            label_visibility="collapsed",
        )
        write = partial(_cross_file, column)
        downloads.button("Download the counts", "themes-by-column.csv", picture.study, write)
        cross = picture.study.run(Study.themes_by, picture.study.up_to(Stage.TURN), column)
        title = f"Themes by {column}"
        pinning.table_button(session, "cross", title, cross.to_frame, caption=cross.summary)
    caution = " Passages of one text count as unrelated, which flatters a column that they share."
    marks = f"{cross.summary} ▲ marks the higher and ▽ the lower."
    messages.sentence(marks + caution * ("parent" in metadata), "aside")
    st.html(cross_table(cross, cells))


def _cross_file(column: str, study: Study) -> Writer:
    return table_writer(study.themes(column), ".csv", excel=True)


def _table_file(study: Study) -> Writer:
    table = themes_panel.table_of_themes(study, repeats_in(study).values)
    return table_writer(table, ".csv", excel=True)
