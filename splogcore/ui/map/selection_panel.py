"""Beside the map: what is known of the selected point, pair or group."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from splogcore.analysis.neighbours import Apart, neighbours_of, pair_of
from splogcore.analysis.resampling import landing_ellipse
from splogcore.analysis.words import distinctive_terms, shared
from splogcore.export.data_files import map_table
from splogcore.figures import map_scene, snippets
from splogcore.latent.space import Space
from splogcore.latent.view import View, seen_like
from splogcore.reading.filters import id_conditions
from splogcore.settings.declared import UNTURNED
from splogcore.study.study import Study
from splogcore.ui import messages, widgets
from splogcore.ui.map import point_panel
from splogcore.ui.session.state import Session
from splogcore.ui.shared import document_panel, downloads, keeping
from splogcore.ui.shared.map_component import selected_rows
from splogcore.ui.work import ShownMap
from splogcore.values.arrays import Floats, Indices, fingerprint_of
from splogcore.values.messages import counted, distinctly_abridged, percent

_WIDTH = 350
_SHARED = 14
_DISTINCTIVE, _IN_A_NAME, _BEGINNING = 14, 3, 60


def marks(session: Session, picture: ShownMap, layout: Floats | None = None) -> dict[str, Any]:
    """What the selection adds to a map of `picture`, or of its points in another `layout`."""
    space, view = picture.space, picture.view
    xy = view.xy if layout is None else layout
    rows = selected_rows(session, space, view)
    if len(rows) == 2:
        return map_scene.links(xy, xy[rows[0]], true=rows[1:])
    if len(rows) != 1 or picture.is_partial:
        return {}
    row = int(rows[0])
    near = neighbours_of(space, view.points, xy, row)
    # The wheel does not claim that points side by side are alike.
    false = near.false[:0] if view.wedges and layout is None else near.false
    found = map_scene.links(xy, xy[row], true=near.true, false=false)
    if layout is None and session.shows_resamples and point_panel.can_resample(space, view, row):
        found |= map_scene.ellipse_mark(landing_ellipse(space, view, row))
    return found


def draw(session: Session, picture: ShownMap) -> bool:
    """Describe the selected points. Returns whether there are any."""
    space, view = picture.space, picture.view
    if session.settings.with_terms and view.points != "terms" and session.selected.get("terms"):
        view = seen_like(view, space, "terms")
    rows = selected_rows(session, space, view)
    if not rows.size:
        return False
    with st.container(width=_WIDTH, key="selection", gap="xsmall"):
        with widgets.row(wrap=False):
            title = view.ids[rows[0]] if len(rows) == 1 else counted(len(rows), view.noun)
            messages.title(title)
            st.button("Close", size="small", on_click=session.select, args=((), view.points))
        if len(rows) == 1:
            point_panel.draw(session, picture._replace(view=view), int(rows[0]))
        else:
            if len(rows) == 2 and not picture.is_partial:
                _pair(space, view, int(rows[0]), int(rows[1]))
            _group(session, picture._replace(view=view), rows)
    return True


def _pair(space: Space, view: View, first: int, second: int) -> None:
    messages.aside(" and ".join(distinctly_abridged([view.ids[first], view.ids[second]], 60)))
    places = "On this map", f"In {counted(space.dimensions, 'dimension')}", "In all of them"
    rows = map(_cells, places, pair_of(space, view, first, second))
    st.html(snippets.table(("", "Angle", "Cosine", "Distance"), rows))
    if view.scale != "share":
        messages.aside("These are measured on the share scale.")
    others = space.noun("documents" if view.points == "terms" else "terms")
    messages.aside(f"The {others}s that they share, weightiest first")
    names = shared(space, view.points, first, second, _SHARED)
    st.html(snippets.chips(names, are_words=view.points == "documents"))


def _cells(place: str, apart: Apart) -> tuple[str, ...]:
    angle = ("–", "–") if apart.cosine is None else (f"{apart.degrees:.0f}°", f"{apart.cosine:.2f}")
    return place, *angle, f"{apart.distance:.3f}"


def _group(session: Session, picture: ShownMap, rows: Indices) -> None:
    space, view = picture.space, picture.view
    messages.aside(f"This map shows {percent(view.shown[rows].mean())} of them, on average.")
    is_of_rows = view.points == "documents"
    words = distinctive_terms(space, rows, _DISTINCTIVE)["term"].tolist() if is_of_rows else []
    _actions(session, picture, rows, ", ".join(words[:_IN_A_NAME]))
    if is_of_rows and 2 < len(rows) < len(view.ids):
        messages.aside("What sets them apart")
        st.html(snippets.chips(words))
    if (row := _listing(space, view, rows)) is not None:
        messages.title(view.ids[row])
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

    def refit_button(label: str, only: bool) -> None:
        fitted = (is_chosen == only) & ~view.held_out
        st.button(label, size="small", disabled=bool(fitted.sum() < 2), on_click=refit, args=[only])

    is_chosen = np.isin(np.arange(len(view.ids)), rows)
    with st.container(horizontal=True, gap="xsmall"):
        turn = partial(session.change, toward=ids)
        st.button("Turn to show these", type="primary", size="small", on_click=turn)
        if view.noun == "document":
            keeping.keep_button(session, "selection", ids, suggested_name)
        st.button("Hide", size="small", on_click=hide)
        study = picture.study.changed(points=view.points)
        downloads.table("Download", "selection.csv", study, partial(_table, rows), size="small")
        if view.noun == "document":
            refit_button("Fit on these only", only=True)
        if view.points == "documents":
            refit_button("Hold out of the fit", only=False)


def _table(rows: Indices, study: Study) -> pd.DataFrame:
    view = study.view()
    frame = map_table(study, view.noun == "document" and any(study.corpus().texts))
    return frame.iloc[view.roster.rows[rows] if view.roster else rows]


def _listing(space: Space, view: View, rows: Indices) -> int | None:
    """List the points, and return the one that the visitor opens."""
    messages.aside("Click one to read it.")
    table = pd.DataFrame({"name": [view.ids[row] for row in rows], "lost": 100 * view.lost[rows]})
    if view.noun == "document" and view.ids[rows[0]].isdecimal():  # a number says nothing
        texts = (space.counts.corpus.texts[row] for row in space.roster.rows[rows].tolist())
        table["begins"] = [" ".join(text[:_BEGINNING].split()) for text in texts]
    event = widgets.table(
        table,
        270,
        column_config={"lost": st.column_config.NumberColumn(format="%.1f%%", width=60)},
        on_select="rerun",
        selection_mode="single-cell",
        key=f"listing-{fingerprint_of(rows)}",
    )
    cells = event["selection"]["cells"]
    return int(rows[cells[0][0]]) if cells else None
