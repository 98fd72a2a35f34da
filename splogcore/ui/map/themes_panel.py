"""Beside the wheel, its themes. Beside an opened theme, its typical documents and its parts."""

import itertools
from functools import partial
from html import escape

import pandas as pd
import streamlit as st

from splogcore.analysis.resampling import verdict
from splogcore.analysis.theme_tables import themes_table, typical_rows
from splogcore.export.tables import table_writer
from splogcore.figures import snippets, tables
from splogcore.figures.passages import excerpts
from splogcore.figures.tables import ABOUT, CELLS, cross_table
from splogcore.latent.themes import Theme, Themes
from splogcore.runtime.files import Writer
from splogcore.settings.declared import SETTINGS, UNTURNED, Stage
from splogcore.settings.kinds import Whole
from splogcore.study.study import Study
from splogcore.ui import clickable, messages, widgets
from splogcore.ui.map import afterwards, dialogs
from splogcore.ui.map.afterwards import repeats_in
from splogcore.ui.session.state import Session
from splogcore.ui.shared import downloads, keeping, pinning
from splogcore.ui.work import ShownMap
from splogcore.values.arrays import Floats
from splogcore.values.frames import grouping_columns
from splogcore.values.messages import counted, percent

TABLE, CROSSED = "The themes in full", "Themes against a column"
_WIDTH, _TYPICAL = 350, 5


def draw(session: Session, picture: ShownMap, themes: Themes) -> None:
    # With a key of its own, an opened theme is not met scrolled to where the list was.
    with st.container(width=_WIDTH, key=f"themes-{picture.study.settings.theme}", gap="xsmall"):
        if themes.whole:
            _opened(session, picture, themes.whole)
        else:
            _count(session, picture, len(themes.members))
        tested = afterwards.repeats(session, picture)
        said = tested and (tested.excuse or verdict(tested.values, themes.noun))
        messages.sentence(said or "Testing whether they repeat…", "aside verdict")
        with st.container(horizontal=True, gap="xsmall"):
            dialogs.button(TABLE, "Full table", size="small")
            is_bare = picture.space.documents.metadata.columns.empty
            dialogs.button(CROSSED, "Cross with a column", size="small", disabled=is_bare)
            if picture.space.counts.corpus.noun == "document":
                label = f"Keep the {themes.noun}s as sets" if themes.whole else "Keep as sets"
                about = "To name, merge and correct them, whatever the recipe."
                keep = partial(keeping.keep_themes, session, themes)
                st.button(label, "keep-themes", about, keep, size="small")
        html = tables.theme_list(_table_on_screen(session, picture), themes.noun)
        clickable.draw("theme-list", html, lambda number: session.change(theme=number))


def _table_on_screen(session: Session, picture: ShownMap) -> pd.DataFrame:
    study, tested = picture.study.up_to(Stage.TURN), afterwards.repeats(session, picture)
    return study.run(table_of_themes, study, tested and tested.values)


def table_of_themes(study: Study, repeats: Floats | None) -> pd.DataFrame:
    return themes_table(study.space(), study.found_themes(study.settings.theme), repeats)


def _count(session: Session, picture: ShownMap, count: int) -> None:
    kind, fitted = SETTINGS["themes"].kind, int((~picture.space.roster.unfitted).sum())
    assert isinstance(kind, Whole)
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        st.markdown(f"**{counted(count, 'theme')}**", width=90)
        if (most := min(kind.most_offered, fitted)) > kind.least:
            shown = widgets.bound_to(session, "themes", max(count, kind.least))
            st.slider("Themes", kind.least, most, label_visibility="collapsed", **shown)


def _opened(session: Session, picture: ShownMap, theme: Theme) -> None:
    def go_back(number: str) -> None:
        session.change(**UNTURNED | {"theme": number.strip(), "layout": "wheel"})

    space, counts = picture.space, picture.space.counts
    *above, _ = itertools.accumulate(theme.number.split("."), "{}.{}".format)
    trail = [
        snippets.button(" ", "← All themes"),
        *(snippets.button(n, f"Theme {n}") for n in above),
    ]
    title = f'<p class="splog-title">{tables.badge(theme.number)}{escape(theme.name)}</p>'
    clickable.draw(
        "theme-trail", f'<nav class="splog-trail">{" › ".join(trail)}</nav>{title}', go_back
    )
    st.html(snippets.chips(theme.words))
    share = percent(len(theme.rows) / len(counts.ids))
    size = counted(len(theme.rows), counts.corpus.noun)
    messages.sentence(f"{size}, {share} of the corpus. The most typical:", "aside")
    rows = typical_rows(theme, space, _TYPICAL)
    lines = picture.study.run(
        excerpts, counts, counts.roster.rows[rows], tuple(theme.words), "shown"
    )
    typical = ((row, counts.ids[row], "", line) for row, line in zip(rows, lines, strict=True))
    clickable.draw("typical", snippets.rows_of(typical), partial(_read, session, counts.ids))
    ids = tuple(counts.ids[row] for row in theme.rows.tolist())
    select = partial(_select, session, ids)
    with st.container(horizontal=True, gap="xsmall"):
        about = "To download, hide or refit them"
        st.button(f"Select all {len(ids):,}", size="small", on_click=select, help=about)
        if counts.corpus.noun == "document":
            keeping.keep_button(session, "theme", ids, theme.name)


def _read(session: Session, ids: tuple[str, ...], row: str) -> None:
    _select(session, (ids[int(row)],))


def _select(session: Session, ids: tuple[str, ...]) -> None:
    session.change(points="documents")
    session.select(ids, "documents")


def whole_table(session: Session, picture: ShownMap) -> None:
    table, number = _table_on_screen(session, picture), st.column_config.NumberColumn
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
    messages.sentence(marks + caution if "parent" in metadata else marks, "aside")
    st.html(cross_table(cross, cells))


def _cross_file(column: str, study: Study) -> Writer:
    return table_writer(study.themes(column), ".csv", excel=True)


def _table_file(study: Study) -> Writer:
    table = table_of_themes(study, repeats_in(study).values)
    return table_writer(table, ".csv", excel=True)
