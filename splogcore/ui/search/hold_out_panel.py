"""Leave documents out of the fit and place them afterwards, as one does with disputed texts."""

import pandas as pd
import streamlit as st

from splogcore.analysis.attribution import accuracy, nearest_groups
from splogcore.analysis.questions.shuffling import AUTO, NOTHING, Care
from splogcore.latent.space import Space
from splogcore.reading.filters import condition_text, parse_conditions
from splogcore.reading.parts import Condition
from splogcore.settings.kinds import COLUMN
from splogcore.ui import messages, widgets
from splogcore.ui.session import links
from splogcore.ui.session.state import Session
from splogcore.ui.shared import advice_panel, map_component
from splogcore.ui.widgets import bound
from splogcore.ui.work import ShownMap
from splogcore.values.frames import as_text, grouping_columns
from splogcore.values.messages import counted, listed, percent


def draw(session: Session, picture: ShownMap) -> None:
    space, view, column = picture.space, picture.view, None
    metadata = picture.study.space().documents.metadata
    sets = metadata.columns.difference(space.counts.metadata.columns)
    if columns := list(dict.fromkeys([*grouping_columns(metadata), *sets])):
        column = _choice(session, metadata, columns)
    with st.container(key="notes"):
        advice_panel.draw(session, picture, diagnose=False)
    with st.container(horizontal=True, wrap=False, key="stage"):
        with st.container(key="svd-side"):
            map_component.draw(session, space, view)
        with st.container(key="results", gap="xsmall"):
            if column and view.held_out.any():
                _attributions(session, space, column)
            elif not view.held_out.any():
                messages.sentence(
                    "A held-out document has no say in the terms or the axes. It is placed "
                    "afterwards, so it cannot bend the map toward itself. Choose some by their "
                    "metadata here, or select them on the Map page and press Hold out of the fit.",
                    "aside",
                )


def _choice(session: Session, metadata: pd.DataFrame, columns: list[str]) -> str:
    settings = session.settings
    conditions = parse_conditions(settings.hold_out)
    in_use = [one.column for one in conditions] + [settings.colour.removeprefix(COLUMN)]
    usual = next((name for name in in_use if name in columns), columns[0])
    column = links.page_value(session, "by", usual, columns)
    values = as_text(metadata[column]).unique().tolist()
    if column == session.study.sets_column:
        values = [one.name for one in session.findings.sets]

    def hold(chosen: list[str]) -> None:
        held = tuple(condition_text(Condition(column, "=", value)) for value in chosen)
        session.change(hold_out=held, colour=COLUMN + column)

    with st.container(horizontal=True, wrap=False, vertical_alignment="center", key="hold-out-row"):
        st.markdown("Hold out those whose", width="content")
        st.selectbox(
            "Column",
            columns,
            label_visibility="collapsed",
            width=190,
            **widgets.page_bound(session, "by", column),
        )
        st.markdown("is", width="content")
        held = [value for value in values if Condition(column, "=", value) in conditions]
        st.multiselect(
            "Values to hold out",
            values,
            format_func=lambda value: value or "(blank)",
            label_visibility="collapsed",
            select_all=False,
            wrap=False,
            **bound("held-values", held, hold),
        )
    return column


def _attributions(session: Session, space: Space, column: str) -> None:
    others = [AUTO, NOTHING, *space.counts.metadata.columns.drop(column, errors="ignore")]
    apart = links.page_value(session, "apart", AUTO, others)
    everyone = session.study.run(nearest_groups, space, column, Care(apart))
    held_out = space.roster.held_out
    found, [check] = everyone[held_out], accuracy(everyone[~held_out]).itertuples()
    tally = [f"{n} nearest {name}" for name, n in found["nearest"].value_counts().items() if name]
    noun = space.counts.corpus.noun
    messages.sentence(f"Of {counted(len(found), noun)}: {listed(tally, 4) or 'none'}.", "title")
    messages.sentence(
        f"How far to trust it: tried on the {check.documents:,} labelled {noun}s, each left out of "
        f"its group, this rule gets {percent(check.balanced_accuracy)} right, averaged over the "
        f"{check.groups:,} groups. Guessing would get {percent(check.chance)}.",
        "aside",
    )
    messages.notices(everyone.attrs["notices"])
    distance = st.column_config.NumberColumn("distance", format="%.2f")
    st.dataframe(
        found.drop(columns="label"),
        hide_index=True,
        height=messages.table_height(found, 340),
        column_config={"id": "name", "nearest_distance": distance, "next_distance": distance},
    )
    if len(others) > 2:
        st.selectbox(
            "Leave each out with all that share its",
            others,
            format_func=lambda name: {
                AUTO: "(source, if Splog finds one)",
                NOTHING: "(nothing)",
            }.get(name, name),
            help="Passages of one book vouch for each other, so they go out together.",
            **widgets.page_bound(session, "apart", apart),
        )
