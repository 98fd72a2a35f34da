"""Select points without the mouse: by name, by metadata, or from a sortable table."""

import numpy as np
import streamlit as st

from splogcore.latent.view import View
from splogcore.ui.session.state import Session
from splogcore.values.arrays import Indices, fingerprint_of
from splogcore.values.frames import as_text, grouping_columns
from splogcore.values.wording import counted

_MOST_LISTED = 20_000
_ORDERS = {"file": "In their own order", "lost": "Most lost first", "shown": "Best shown first"}


@st.dialog("Select points", width="large")
def dialog(session: Session, view: View) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        rows = _matching(view)
        order = st.selectbox("Order", list(_ORDERS), format_func=_ORDERS.__getitem__, width=190)
        most = st.number_input("At most", 1, value=None, placeholder="all", width=130)
    if order != "file":
        rows = rows[np.argsort(-getattr(view, order)[rows], kind="stable")]
    rows, action = rows[:most], st.container()
    share = st.column_config.NumberColumn(format="percent")
    event = st.dataframe(
        view.to_frame().drop(columns=["x", "y"]).iloc[rows[:_MOST_LISTED]],
        hide_index=True,
        height=380,
        column_config=dict.fromkeys(["shown", "hidden", "discarded"], share),
        on_select="rerun",
        key=f"finder-{fingerprint_of(rows)}",
    )
    if len(rows) > _MOST_LISTED:
        st.caption(f"The table lists the first {_MOST_LISTED:,}.")
    ticked = event["selection"]["rows"]
    chosen = rows[ticked] if ticked else rows
    label = f"Select {counted(len(chosen), f'ticked {view.noun}' if ticked else view.noun)}"
    if action.button(label, type="primary", disabled=not chosen.size, key="finder-select"):
        session.select(tuple(view.ids[row] for row in chosen.tolist()), view.points)
        st.rerun()


def _matching(view: View) -> Indices:
    wanted = st.text_input("Name holds", width=200, live=True).strip().casefold()
    matches = np.array([wanted in name.casefold() for name in view.ids])
    if columns := grouping_columns(view.metadata):
        labels = as_text(view.metadata[st.selectbox("Column", columns, width=170)])
        values = st.multiselect(
            "Is any of",
            labels.unique().tolist(),
            format_func=lambda value: value or "(blank)",
            placeholder="any value",
            wrap=False,
        )
        if values:
            matches &= labels.isin(values).to_numpy()
    return np.flatnonzero(matches)
