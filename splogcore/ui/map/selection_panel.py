"""Beside the map: what is known of the selected point, pair or group."""

from typing import Any

import streamlit as st

from splogcore.analysis.neighbours import neighbours_of
from splogcore.analysis.resampling import landing_ellipse
from splogcore.figures import map_marks
from splogcore.latent.view import seen_like
from splogcore.ui import messages
from splogcore.ui.map import group_panel, pair_panel, point_panel
from splogcore.ui.session.state import Session
from splogcore.ui.shared.map_component import selected_rows
from splogcore.ui.work import ShownMap
from splogcore.values.arrays import Floats
from splogcore.values.wording import counted

_WIDTH = 350


def marks(session: Session, picture: ShownMap, layout: Floats | None = None) -> dict[str, Any]:
    """What the selection adds to a map of `picture`, or of its points in another `layout`."""
    space, view = picture.space, picture.view
    xy = view.xy if layout is None else layout
    rows = selected_rows(session, space, view)
    if len(rows) == 2:
        return map_marks.links(xy, xy[rows[0]], true=rows[1:])
    if len(rows) != 1 or picture.is_partial:
        return {}
    row = int(rows[0])
    near = neighbours_of(space, view.points, xy, row)
    # The wheel does not claim that points side by side are alike.
    false = near.false[:0] if view.wedges and layout is None else near.false
    found = map_marks.links(xy, xy[row], true=near.true, false=false)
    if layout is None and session.shows_resamples and point_panel.can_resample(space, view, row):
        found |= map_marks.ellipse_mark(landing_ellipse(space, view, row))
    return found


def draw(session: Session, picture: ShownMap) -> bool:
    """Returns whether anything is selected."""
    space, view = picture.space, picture.view
    if session.settings.with_terms and view.points != "terms" and session.selected.get("terms"):
        view = seen_like(view, space, "terms")
    rows = selected_rows(session, space, view)
    if not rows.size:
        return False
    with st.container(width=_WIDTH, key="selection", gap="xsmall"):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            title = view.ids[rows[0]] if len(rows) == 1 else counted(len(rows), view.noun)
            messages.sentence(title, "title")
            st.button("Close", size="small", on_click=session.select, args=((), view.points))
        if len(rows) == 1:
            point_panel.draw(session, picture._replace(view=view), int(rows[0]))
        else:
            if len(rows) == 2 and not picture.is_partial:
                pair_panel.draw(space, view, int(rows[0]), int(rows[1]))
            group_panel.draw(session, picture._replace(view=view), rows)
    return True
