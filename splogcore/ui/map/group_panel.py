"""Several points: what sets them apart, who they are, and what can be done with them."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from splogcore.analysis.words import distinctive_terms
from splogcore.export.document_tables import map_table
from splogcore.export.tables import table_writer
from splogcore.figures import snippets
from splogcore.latent.space import Space
from splogcore.latent.view import View
from splogcore.reading.filters import id_conditions
from splogcore.runtime.files import Writer
from splogcore.settings.declared import UNTURNED
from splogcore.study.study import Study
from splogcore.ui import messages
from splogcore.ui.map import point_panel
from splogcore.ui.session.state import Session
from splogcore.ui.shared import document_panel, downloads, keeping
from splogcore.ui.work import ShownMap
from splogcore.values.arrays import Indices, fingerprint_of
from splogcore.values.wording import percent

_DISTINCTIVE, _IN_A_NAME, _BEGINNING = 14, 3, 60


def draw(session: Session, picture: ShownMap, rows: Indices) -> None:
    space, view = picture.space, picture.view
    messages.sentence(
        f"This map shows {percent(view.shown[rows].mean())} of them, on average.", "aside"
    )
    is_of_rows = view.points == "documents"
    words = distinctive_terms(space, rows, _DISTINCTIVE)["term"].tolist() if is_of_rows else []
    _actions(session, picture, rows, ", ".join(words[:_IN_A_NAME]))
    if is_of_rows and 2 < len(rows) < len(view.ids):
        messages.sentence("What sets them apart", "aside")
        st.html(snippets.chips(words))
    if (row := _listing(space, view, rows)) is not None:
        messages.sentence(view.ids[row], "title")
        document_panel.facts(space, view, row)
        with st.container(horizontal=True, gap="xsmall"):
            only = (view.ids[row],), view.points
            st.button("Select only this one", size="small", on_click=session.select, args=only)
            keeping.for_document(session, space, view, row)
        point_panel.shares(space, view, row)
        if view.points == "documents":
            document_panel.text(session, space, row, {})


def _actions(session: Session, picture: ShownMap, rows: Indices, suggested_name: str) -> None:
    space, view = picture.space, picture.view
    ids, hidden = tuple(view.ids[row] for row in rows.tolist()), f"hidden_{view.points}"

    def hide() -> None:
        session.change(**{hidden: tuple(dict.fromkeys(getattr(session.settings, hidden) + ids))})
        session.select((), view.points)

    def refit(only: bool) -> None:
        held = view.held_out & is_chosen if only else view.held_out | is_chosen
        names = (view.ids[row] for row in np.flatnonzero(held).tolist())
        hold_out = id_conditions(space.counts.corpus.metadata, names)
        session.change(**UNTURNED, hold_out=hold_out, ids=ids if only else session.settings.ids)
        session.select((), view.points)

    is_chosen = np.isin(np.arange(len(view.ids)), rows)
    with st.container(horizontal=True, gap="xsmall"):
        turn = partial(session.change, toward=ids)
        st.button("Turn to show these", type="primary", size="small", on_click=turn)
        if view.noun == "document":
            keeping.keep_button(session, "selection", ids, suggested_name)
        st.button("Hide", size="small", on_click=hide)
        study = picture.study.changed(points=view.points)
        downloads.button("Download", "selection.csv", study, partial(_table, rows), size="small")
        if view.noun == "document":
            too_few = np.count_nonzero(is_chosen & ~view.held_out) < 2
            st.button(
                "Fit on these only",
                size="small",
                disabled=bool(too_few),
                on_click=refit,
                args=(True,),
            )
        if view.points == "documents":
            too_many = np.count_nonzero(~is_chosen & ~view.held_out) < 2
            st.button(
                "Hold out of the fit",
                size="small",
                disabled=bool(too_many),
                on_click=refit,
                args=(False,),
            )


def _table(rows: Indices, study: Study) -> Writer:
    view = study.view()
    frame = map_table(study, view.noun == "document" and any(study.corpus().texts))
    chosen = frame.iloc[view.roster.rows[rows] if view.roster else rows]
    return table_writer(chosen, ".csv", excel=True)


def _listing(space: Space, view: View, rows: Indices) -> int | None:
    """List the points, and return the one that the visitor opens."""
    messages.sentence("Click one to read it.", "aside")
    table = pd.DataFrame({"name": [view.ids[row] for row in rows], "lost": 100 * view.lost[rows]})
    if view.noun == "document" and view.ids[rows[0]].isdecimal():  # a number says nothing
        texts = (space.counts.corpus.texts[row] for row in space.roster.rows[rows].tolist())
        table["begins"] = [" ".join(text[:_BEGINNING].split()) for text in texts]
    event = st.dataframe(
        table,
        hide_index=True,
        height=messages.table_height(rows, 270),
        column_config={"lost": st.column_config.NumberColumn(format="%.1f%%", width=60)},
        on_select="rerun",
        selection_mode="single-cell",
        key=f"listing-{fingerprint_of(rows)}",
    )
    cells = event["selection"]["cells"]
    return int(rows[cells[0][0]]) if cells else None
