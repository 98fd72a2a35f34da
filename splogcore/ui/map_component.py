"""The map itself. st.plotly_chart would lose the zoom and the selection at every change."""

import numpy as np
import pandas as pd
import streamlit as st

from splogcore.figures.map_scene import map_scene, packed
from splogcore.latent.space import Space
from splogcore.latent.view import View
from splogcore.ui.state import Session
from splogcore.ui.view_controls import colour_of, label_of
from splogcore.values.arrays import Indices

_KEY = "map"
# Relative to the page, so that it also works behind a proxy.
_LOADER = """
const loaded = import(new URL("splog/map.js", location.href));
export default function (component) {
  loaded.then((map) => map.show(component));
  return () => loaded.then((map) => map.remove(component));
}
"""


def selected_rows(session: Session, view: View) -> Indices:
    ids = session.selected.get(view.points)
    if not ids:
        return np.empty(0, np.intp)
    rows: Indices = pd.Index(view.ids).get_indexer(pd.Index(ids))
    return rows[rows >= 0]


def draw(session: Session, space: Space, view: View) -> None:
    settings = session.settings
    roster = f"{space.counts.fingerprint} {view.points}"

    def pick() -> None:
        picked = st.session_state[_KEY].get("picked")
        # Indices mean nothing if the points were replaced while the click was on its way.
        if picked and picked["roster"] == roster:
            session.select(tuple(view.ids[row] for row in picked["rows"]))

    scene = map_scene(space, view, colour_of(settings, view), label_of(settings, view))
    scene |= {
        "roster": roster,
        "labels": settings.show_labels,
        "selected": packed(selected_rows(session, view), "<u4"),
    }
    component = st.components.v2.component("splog_map", js=_LOADER, isolate_styles=False)
    component(key=_KEY, data=scene, on_picked_change=pick)
