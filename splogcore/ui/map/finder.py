"""Select points without the mouse: by name, by metadata, or from a sortable table."""

from functools import partial

import numpy as np
import streamlit as st

from splogcore.reading.filters import each_value, values_to_offer
from splogcore.ui import dialogs, widgets
from splogcore.ui.session.state import Session
from splogcore.ui.shared.map_component import rows_named
from splogcore.ui.work import ShownMap
from splogcore.values.arrays import Indices, fingerprint_of
from splogcore.values.frames import as_text, grouping_columns
from splogcore.values.messages import counted

_MOST_LISTED = 20_000
_SHARES = {
    "shown": "the share of it that is on this map.",
    "hidden": "the share in the other kept dimensions, which another view could show.",
    "discarded": "the share beyond the kept dimensions, which no view shows.",
}
_ORDERS = {"file": "In their own order", "lost": "Most lost first", "shown": "Best shown first"}


def dialog(session: Session, picture: ShownMap) -> None:
    view = picture.view
    hidden = rows_named(
        picture.space, view.points, getattr(session.settings, f"hidden_{view.points}")
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        rows = np.setdiff1d(_matching(picture), hidden)
        order = widgets.choose("Order", _ORDERS, is_labelled=True, width=190)
        most = st.number_input("At most", 1, value=None, placeholder="all", width=130)
    if order != "file":
        rows = rows[np.argsort(-getattr(view, order)[rows], kind="stable")]
    rows, action = rows[:most], st.container()
    share = partial(st.column_config.NumberColumn, format="percent")
    event = widgets.table(
        view.points_frame().drop(columns=["x", "y"]).iloc[rows[:_MOST_LISTED]],
        height=380,
        column_config={name: share(help=about) for name, about in _SHARES.items()},
        on_select="rerun",
        key=f"finder-{fingerprint_of(rows)}",
    )
    st.caption(" ".join(f"**{name.title()}**: {about}" for name, about in _SHARES.items()))
    if len(rows) > _MOST_LISTED:
        st.caption(f"The table lists the first {_MOST_LISTED:,}.")
    ticked = event["selection"]["rows"]
    chosen = rows[ticked] if ticked else rows
    label = f"Select {counted(len(chosen), f'ticked {view.noun}' if ticked else view.noun)}"
    if action.button(label, type="primary", disabled=not chosen.size, key="finder-select"):
        session.select(tuple(view.ids[row] for row in chosen.tolist()), view.points)
        dialogs.close()


def _matching(picture: ShownMap) -> Indices:
    view = picture.view
    wanted = st.text_input("Name contains", width=200, live=True).strip().casefold()
    matches = np.array([wanted in name.casefold() for name in view.ids])
    if columns := grouping_columns(view.metadata):
        column = st.selectbox("Column", columns, width=170)
        labels = as_text(view.metadata[column])
        offered = [*values_to_offer(labels), *labels[labels == ""][:1]]
        values = widgets.some_values(
            "Is any of", offered, placeholder="any value", label_visibility="visible"
        )
        if values:
            parts = each_value(labels)
            has_part = labels.index.isin(parts.index[parts.isin(values)])
            matches &= labels.isin(values).to_numpy() | has_part
    return np.flatnonzero(matches)
