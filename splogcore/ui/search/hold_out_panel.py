"""Leave documents out of the fit and place them afterwards, as one does with disputed texts."""

import pandas as pd
import streamlit as st

from splogcore.analysis.attribution import accuracy, nearest_groups
from splogcore.analysis.questions.shuffling import AUTO, NOTHING, Care
from splogcore.latent.space import Space
from splogcore.reading.filters import condition_text, parse_conditions
from splogcore.reading.parts import Condition
from splogcore.settings.kinds import COLUMN
from splogcore.study.stages import is_large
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
                messages.aside(
                    "A held-out document has no say in the terms or the axes. It is placed "
                    "afterwards, so it cannot bend the map toward itself. Choose some by their "
                    "metadata here, or select them on the Map page and press Hold out of the fit."
                )


def _choice(session: Session, metadata: pd.DataFrame, columns: list[str]) -> str:
    settings = session.settings
    conditions = parse_conditions(settings.hold_out)
    in_use = [one.column for one in conditions] + [settings.colour.removeprefix(COLUMN)]
    usual = next((name for name in in_use if name in columns), columns[0])

    def hold(chosen: list[str]) -> None:
        held = tuple(condition_text(Condition(column, "=", value)) for value in chosen)
        session.change(hold_out=held, colour=COLUMN + column)

    with widgets.row("hold-out-row", wrap=False):
        st.markdown("Hold out those whose", width="content")
        titles = {name: name for name in columns}
        column = widgets.page_choice(session, "by", "Column", titles, usual, width=190)
        st.markdown("is", width="content")
        values = as_text(metadata[column]).unique().tolist()
        if column == session.study.sets_column:
            values = [one.name for one in session.findings.sets]
        held = [value for value in values if Condition(column, "=", value) in conditions]
        state = bound("held-values", held, hold)
        widgets.some_values("Values to hold out", values, select_all=False, **state)
    return column


def _attributions(session: Session, space: Space, column: str) -> None:
    others = {AUTO: "(source, if Splog finds one)", NOTHING: "(nothing)"}
    others |= {
        name: name for name in space.counts.metadata.columns if name not in (column, *others)
    }
    apart = links.page_value(session, "apart", AUTO, others)
    everyone = session.study.run(
        nearest_groups, space, column, Care(apart), is_large=is_large(space.counts)
    )
    held_out = space.roster.held_out
    found, [check] = everyone[held_out], accuracy(everyone[~held_out]).itertuples()
    tally = [f"{n} nearest {name}" for name, n in found["nearest"].value_counts().items() if name]
    noun = space.counts.corpus.noun
    messages.title(f"Of {counted(len(found), noun)}: {listed(tally, 4) or 'none'}.")
    messages.aside(
        f"How far to trust it: tried on the {check.documents:,} labelled {noun}s, each left out of "
        f"its group, this rule gets {percent(check.balanced_accuracy)} right, averaged over the "
        f"{check.groups:,} groups. Guessing would get {percent(check.chance)}."
    )
    messages.notices(everyone.attrs["notices"])
    distance = st.column_config.NumberColumn("distance", format="%.2f")
    widgets.table(
        found.drop(columns="label"),
        340,
        column_config={"id": "name", "nearest_distance": distance, "next_distance": distance},
    )
    if len(others) > 2:
        label = "Leave each out with all that share its"
        about = "Passages of one book vouch for each other, so they go out together."
        widgets.page_choice(session, "apart", label, others, is_labelled=True, help=about)
