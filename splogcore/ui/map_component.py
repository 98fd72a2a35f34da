"""The map itself. st.plotly_chart would lose the zoom and the selection at every change."""

import time

import numpy as np
import pandas as pd
import streamlit as st

from splogcore.figures.map_scene import drawn_rows, map_scene, packed, point_texts
from splogcore.latent.view import View
from splogcore.ui.state import Session
from splogcore.ui.view_controls import colour_of, label_of
from splogcore.ui.work import Fit
from splogcore.values.arrays import Indices, fingerprint_of

_KEY = "map"
_MANY_POINTS, _PAINT_SECONDS = 2_500, 0.25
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


def draw(session: Session, fit: Fit, view: View) -> None:
    settings = session.settings
    roster = f"{fit.space.counts.fingerprint} {view.points}"
    drawn = drawn_rows(len(view.ids))

    def pick() -> None:
        picked = st.session_state[_KEY].get("picked")
        # Indices mean nothing if the points were replaced while the click was on its way.
        if picked and picked["roster"] == roster:
            session.select(tuple(view.ids[row] for row in drawn[picked["rows"]].tolist()))

    def resend_names() -> None:
        session.names_sent = ""

    colour, label = colour_of(settings, view), label_of(settings, view)
    names_key = fingerprint_of(roster, colour, label)
    scene = map_scene(fit.space, view, colour) | {
        "picture": fingerprint_of(fit.identity, view.axes, view.points, view.scale, view.flip),
        "roster": roster,
        "labels": settings.show_labels,
        "selected": packed(np.flatnonzero(np.isin(drawn, selected_rows(session, view))), "<u4"),
        # Names outweigh the rest and no recipe changes them. A browser that lacks them asks.
        "namesKey": names_key,
        "texts": None if session.names_sent == names_key else point_texts(view, colour, label),
    }
    component = st.components.v2.component("splog_map", js=_LOADER, isolate_styles=False)
    component(key=_KEY, data=scene, on_picked_change=pick, on_lacking_change=resend_names)
    session.names_sent = names_key


def let_it_paint(view: View) -> None:
    """The browser would redraw every widget sent meanwhile before it painted a large map."""
    if len(view.ids) > _MANY_POINTS:
        time.sleep(_PAINT_SECONDS)
