"""Leave documents out of the fit and place them afterwards, as one does with disputed texts."""

import numpy as np
import streamlit as st

from splogcore.analysis.attribution import nearest_groups
from splogcore.figures.map_scene import COLUMN
from splogcore.latent.space import Space
from splogcore.latent.view import View
from splogcore.reading.filters import parse_conditions, spelled
from splogcore.reading.parts import Condition
from splogcore.ui import messages, work
from splogcore.ui.map import advice_panel, map_component
from splogcore.ui.session import links
from splogcore.ui.session.state import Session, bound
from splogcore.values.frames import as_text, grouping_columns
from splogcore.values.wording import counted, listed


def draw(session: Session, space: Space) -> None:
    column = None
    if columns := grouping_columns(space.counts.metadata):
        column = _choice(session, space, columns)
    with st.container(key="notes"):
        view = work.document_view(session, space)
        advice_panel.draw(session, space, view, diagnose=False)
    with st.container(horizontal=True, wrap=False, key="stage"):
        with st.container(key="svd-side"):
            map_component.draw(session, space, view)
        with st.container(key="results", gap="xsmall"):
            if column and view.held_out.any():
                _attributions(space, view, column)
            elif not view.held_out.any():
                messages.sentence(
                    "A held-out document has no say in the terms or the axes. It is placed "
                    "afterwards, so it cannot bend the map toward itself. Choose some by their "
                    "metadata here, or select them on the Map page and press Hold out of the fit.",
                    "aside",
                )


def _choice(session: Session, space: Space, columns: list[str]) -> str:
    settings = session.settings
    conditions = parse_conditions(settings.counting.get("hold_out"))
    in_use = [one.column for one in conditions] + [settings.colour.removeprefix(COLUMN)]
    usual = next((name for name in in_use if name in columns), columns[0])
    column = links.page_value(session, "by", usual, columns)
    values = as_text(space.counts.metadata[column]).unique().tolist()

    def hold(chosen: list[str]) -> None:
        held = tuple(spelled(Condition(column, "=", value)) for value in chosen)
        settings.set_counting("hold_out", held or None)
        settings.colour = COLUMN + column

    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        st.markdown("Hold out those whose", width="content")
        st.selectbox(
            "Column",
            columns,
            label_visibility="collapsed",
            width=190,
            **links.page_widget(session, "by", column),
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


def _attributions(space: Space, view: View, column: str) -> None:
    labels, rows = view.metadata[column], np.flatnonzero(view.held_out)
    found = nearest_groups(space, labels, rows)
    tally = [f"{n} nearest {name}" for name, n in found["nearest"].value_counts().items() if name]
    messages.sentence(f"Of {counted(len(rows), view.noun)}: {listed(tally, 4)}.", "title")
    known = np.flatnonzero(~view.held_out & (as_text(labels) != "").to_numpy())
    right = (
        nearest_groups(space, labels, known)["nearest"].to_numpy()
        == as_text(labels).to_numpy()[known]
    )
    messages.sentence(
        f"By distance from each group's mean, in {counted(space.dimensions, 'dimension')}. As a "
        f"check, the same rule puts {right.sum():,} of the {len(known):,} fitted ones in their own "
        "group.",
        "aside",
    )
    distance = st.column_config.NumberColumn("distance", format="%.2f")
    found.insert(0, "name", [view.ids[row] for row in rows.tolist()])
    st.dataframe(
        found,
        hide_index=True,
        height=messages.table_height(rows, 460),
        column_config={"nearest_distance": distance, "next_distance": distance},
    )
