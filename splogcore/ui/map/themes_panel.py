"""Beside the wheel, its themes. Beside an opened theme, its typical documents and its parts."""

import itertools
from functools import partial
from html import escape

import pandas as pd
import streamlit as st

from splogcore.analysis.theme_tables import themes_table, typical_rows, verdict
from splogcore.figures import snippets, tables
from splogcore.figures.cross_charts import CELLS, table_html
from splogcore.figures.tables import ABOUT
from splogcore.findings.found import Findings
from splogcore.latent.naming import holders_of
from splogcore.latent.themes import Theme, Themes
from splogcore.settings.declared import SETTINGS, UNTURNED, Stage
from splogcore.settings.kinds import Whole
from splogcore.study.study import Study
from splogcore.ui import clickable, dialogs, messages, typed, widgets
from splogcore.ui.serving.memory import QUEUE
from splogcore.ui.session import corpora
from splogcore.ui.session.state import Session
from splogcore.ui.shared import document_panel, downloads, keeping, pinning
from splogcore.ui.work import ShownMap
from splogcore.values.arrays import fingerprint_of
from splogcore.values.frames import grouping_columns
from splogcore.values.messages import counted, percent

TABLE, CROSSED = "The themes in full", "Themes against a column"
_WIDTH, _TYPICAL = 350, 5


def draw(session: Session, picture: ShownMap, themes: Themes) -> None:
    def select(number: str) -> None:
        session.show_documents(themes.ids[row] for row in themes.named(number).rows.tolist())

    # With a key of its own, an opened theme is not met scrolled to where the list was.
    with st.container(width=_WIDTH, key=f"themes-{picture.study.settings.theme}", gap="xsmall"):
        table = _table_on_screen(picture)
        if themes.whole:
            _opened(session, picture, themes.whole)
        else:
            _wedges(session, picture, themes)
        if themes.column:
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
    with widgets.row(wrap=False):
        # The count is in the key, since a widget keeps the label that it was last shown with.
        chosen = widgets.bound_to(session, "wedges", themes.column, f"wedges-{titles['']}")
        widgets.choose("Wedges", titles, width=140, **chosen)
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
    messages.aside(f"{size}, {share} of the corpus. The most typical:")
    typical = document_panel.excerpt_rows(
        picture.study, counts, typical_rows(theme, space, _TYPICAL), theme.words
    )
    clickable.draw("typical", typical, lambda row: session.show_documents([counts.ids[int(row)]]))
    ids = tuple(counts.ids[row] for row in theme.rows.tolist())
    with st.container(horizontal=True, gap="xsmall"):
        label = f"Select its {counted(len(ids), counts.corpus.piece)}"
        about, select = "To download, hide or refit them", partial(session.show_documents, ids)
        st.button(label, size="small", on_click=select, help=about)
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


def whole_table(session: Session, picture: ShownMap) -> None:
    table, number = _table_on_screen(picture), st.column_config.NumberColumn
    event = widgets.table(
        table,
        480,
        on_select="rerun",
        selection_mode="single-cell",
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
        downloads.table("Download the table", "themes.csv", picture.study, Study.themes)
        pinning.table_button(session, "themes", "The themes", lambda: table, ("examples",))


def against_a_column(session: Session, picture: ShownMap) -> None:
    metadata = picture.space.documents.metadata
    with widgets.row():
        columns = list(dict.fromkeys([*grouping_columns(metadata), *metadata.columns]))
        column = st.selectbox("Column", columns, label_visibility="collapsed", width=220)
        cells = widgets.choose("Cells", CELLS, "buttons", default="counts")
        crossed = partial(Study.themes, by=column)
        downloads.table("Download the counts", "themes-by-column.csv", picture.study, crossed)
        cross = picture.study.themes_by(column)
        title = f"Themes by {column}"
        pinning.table_button(
            session, "cross", title, partial(picture.study.themes, column), caption=cross.verdict
        )
    messages.aside(f"{cross.verdict} ▲ marks the higher and ▽ the lower.")
    st.html(table_html(cross, cells, has_picks=False))
