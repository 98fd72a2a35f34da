"""Beside the wheel, its themes. Beside an opened theme, its typical documents and its parts."""

import itertools
from functools import partial
from html import escape

import pandas as pd
import streamlit as st

from splogcore.analysis.theme_tables import themes_table, typical_rows, verdict
from splogcore.export.tables import table_writer
from splogcore.figures import snippets, tables
from splogcore.figures.cross_charts import CELLS, table_html
from splogcore.figures.passages import excerpts
from splogcore.figures.tables import ABOUT
from splogcore.findings.found import Findings
from splogcore.latent.naming import holders_of
from splogcore.latent.themes import Theme, Themes
from splogcore.runtime.files import Writer
from splogcore.settings.declared import SETTINGS, UNTURNED, Stage
from splogcore.settings.kinds import Whole
from splogcore.study.study import Study
from splogcore.ui import clickable, messages, typed, widgets
from splogcore.ui.map import dialogs
from splogcore.ui.serving.memory import QUEUE
from splogcore.ui.session import corpora
from splogcore.ui.session.state import Session
from splogcore.ui.shared import downloads, keeping, pinning
from splogcore.ui.work import ShownMap
from splogcore.values.arrays import fingerprint_of
from splogcore.values.frames import grouping_columns
from splogcore.values.messages import counted, percent

TABLE, CROSSED = "The themes in full", "Themes against a column"
_WIDTH, _TYPICAL = 350, 5


def draw(session: Session, picture: ShownMap, themes: Themes) -> None:
    # With a key of its own, an opened theme is not met scrolled to where the list was.
    with st.container(width=_WIDTH, key=f"themes-{picture.study.settings.theme}", gap="xsmall"):
        table = _table_on_screen(picture)
        if themes.whole:
            _opened(session, picture, themes.whole)
        else:
            _wedges(session, picture, themes)
        if themes.column:
            select = partial(_select_group, session, themes)
            clickable.draw("theme-list", tables.theme_list(themes, table), select)
            return
        messages.sentence(" ".join([*themes.about_names, verdict(themes)]), "aside verdict")
        with st.container(horizontal=True, gap="xsmall"):
            dialogs.button(TABLE, "Full table", size="small")
            is_bare = picture.space.documents.metadata.columns.empty
            dialogs.button(CROSSED, "Cross with a column", size="small", disabled=is_bare)
            if picture.space.counts.corpus.noun == "document":
                label = f"Keep the {themes.noun}s as sets" if themes.whole else "Keep as sets"
                about = "To name, merge and correct them, whatever the recipe."
                keep = partial(keeping.keep_themes, session, themes)
                st.button(label, "keep-themes", about, keep, size="small")
        html = tables.theme_list(themes, table)
        clickable.draw("theme-list", html, lambda number: session.change(theme=number))


def _table_on_screen(picture: ShownMap) -> pd.DataFrame:
    return picture.study.run(_table_of, picture.study.up_to(Stage.VIEW))


def _table_of(study: Study) -> pd.DataFrame:
    inside = study.settings.theme
    return themes_table(study.space(), study.found_themes(inside) if inside else study.wedges())


def _wedges(session: Session, picture: ShownMap, themes: Themes) -> None:
    """Choose what the wedges stand for, and if that is themes, how many."""
    titles = {"": counted(len(themes.members), "theme") if not themes.column else "Themes"}
    columns = [*grouping_columns(picture.space.documents.metadata), themes.column]
    titles |= {name: f"By {name}" for name in columns if name}
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        # The count is in the key, since a widget keeps the label that it was last shown with.
        chosen = widgets.bound_to(session, "wedges", themes.column, f"wedges-{titles['']}")
        st.selectbox(
            "Wedges",
            list(titles),
            format_func=titles.__getitem__,
            label_visibility="collapsed",
            width=140,
            **chosen,
        )
        if not themes.column:
            _count(session, picture, len(themes.members))


def _count(session: Session, picture: ShownMap, count: int) -> None:
    kind, fitted = SETTINGS["themes"].kind, int((~picture.space.roster.unfitted).sum())
    assert isinstance(kind, Whole)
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
    title = f'<p class="splog-title">{tables.badge(theme)}{escape(theme.name)}</p>'
    clickable.draw(
        "theme-trail", f'<nav class="splog-trail">{" › ".join(trail)}</nav>{title}', go_back
    )
    if not above:
        _name_box(session, picture, theme)
    st.html(snippets.chips(theme.words))
    share = percent(theme.mentions / counts.roster.size)
    size = counted(theme.mentions, "answer" if counts.corpus.has_sentences else counts.corpus.noun)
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
        st.button(
            f"Select its {counted(len(ids), counts.corpus.piece)}",
            size="small",
            on_click=select,
            help=about,
        )
        if counts.corpus.noun == "document":
            keeping.keep_button(session, "theme", ids, theme.name)


def _name_box(session: Session, picture: ShownMap, theme: Theme) -> None:
    key, settings = picture.study.source.key, picture.study.settings

    def read(findings: Findings) -> str:
        holder = holders_of(findings.theme_names, known_by).get(position)
        return holder.name if holder else ""

    def write(name: str) -> None:
        themes = Study.of(corpora.find(key), settings, QUEUE, session.findings).found_themes()
        session.note(lambda findings: findings.naming(themes, number, name))

    found, number = picture.study.found_themes(), theme.number
    known_by, position = found.known_by, [one.number for one in found.members].index(number)
    subject = fingerprint_of(theme.words)[:12]
    typed.box(session, "theme-name", "Name", subject, read, write, 1, "Rename this theme", subject)


def _select_group(session: Session, themes: Themes, number: str) -> None:
    _select(session, tuple(themes.ids[row] for row in themes.named(number).rows.tolist()))


def _read(session: Session, ids: tuple[str, ...], row: str) -> None:
    _select(session, (ids[int(row)],))


def _select(session: Session, ids: tuple[str, ...]) -> None:
    session.change(points="documents")
    session.select(ids, "documents")


def whole_table(session: Session, picture: ShownMap) -> None:
    table, number = _table_on_screen(picture), st.column_config.NumberColumn
    event = st.dataframe(
        table,
        hide_index=True,
        on_select="rerun",
        selection_mode="single-cell",
        height=messages.table_height(table, 480),
        placeholder="",
        column_order=[*table.columns.drop(["words", "examples"]), "words", "examples"],
        column_config={
            "share": number(format="percent", help="Its share of the documents"),
            "median_shown": number("shown", format="percent", help=ABOUT["median_shown"]),
            "beyond_chance": st.column_config.CheckboxColumn("holds", help=ABOUT["beyond_chance"]),
            "examples": "most typical",
        },
    )
    for row, _ in event["selection"]["cells"]:
        if number_picked := table["theme"].iloc[row]:
            themes = picture.study.found_themes(picture.study.settings.theme)
            st.html(snippets.words_after("Its words:", themes.named(number_picked).words))
    st.caption(f"**Shown.** {ABOUT['median_shown']}. **Holds.** {ABOUT['beyond_chance']}.")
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
        cross = picture.study.themes_by(column)
        title = f"Themes by {column}"
        pinning.table_button(
            session, "cross", title, partial(picture.study.themes, column), caption=cross.verdict
        )
    messages.sentence(f"{cross.verdict} ▲ marks the higher and ▽ the lower.", "aside")
    st.html(table_html(cross, cells, has_picks=False))


def _cross_file(column: str, study: Study) -> Writer:
    return table_writer(study.themes(column), ".csv", excel=True)


def _table_file(study: Study) -> Writer:
    return table_writer(study.themes(), ".csv", excel=True)
