"""UMAP beside the SVD map. It is found behind the page, which stays in use meanwhile."""

from html import escape

import streamlit as st

from splogcore.analysis.umap_layout import umap_layout
from splogcore.latent.view import View
from splogcore.ui import messages
from splogcore.ui.map import map_component, nearness, selection_panel
from splogcore.ui.serving.memory import RESULTS
from splogcore.ui.session.state import Session
from splogcore.ui.work import Fit
from splogcore.values.arrays import Floats
from splogcore.values.errors import SplogError
from splogcore.values.wording import counted, percent

_POLL_SECONDS = 1.0


def layout_of(session: Session, fit: Fit, view: View) -> Floats | SplogError | None:
    """None until it is ready."""
    space, points, source = fit.space, view.points, session.key
    key = source, space.fingerprint, "umap", points

    def attempt() -> Floats:
        nearness.true_neighbours(source, space, points)
        return umap_layout(space.cloud(points).scores)

    session.umap.keep_only(key)
    try:
        if (finished := session.umap.take(key)) is not None or RESULTS.holds(key):
            return RESULTS.get(key, lambda: attempt() if finished is None else finished)
    except SplogError as error:
        session.settings.with_umap = False
        return error
    if not fit.is_partial:
        # In no lane: UMAP has a queue of its own, and a process to run in.
        session.umap.start(key, lambda: RESULTS.get(key, attempt))
    return None


def heading(session: Session, fit: Fit, view: View, name: str, xy: Floats | None) -> None:
    text = ""
    if xy is not None:
        kept = nearness.kept(session, fit.space, view.points, xy).mean()
        text = f" keeps {percent(kept)} of the true neighbours"
    about = (
        f"Of a point's 10 nearest in {counted(fit.space.dimensions, 'dimension')}, "
        "the share that are among its 10 nearest on this map."
    )
    st.html(f'<p class="splog-heading" title="{about}"><b>{name}</b>{escape(text)}</p>')


def draw(session: Session, fit: Fit, view: View, layout: Floats | SplogError | None) -> None:
    heading(session, fit, view, "UMAP", None if isinstance(layout, SplogError) else layout)
    if isinstance(layout, SplogError):
        messages.error(str(layout))
    elif layout is not None:
        marks = selection_panel.marks(session, fit, view, layout)
        map_component.draw(session, fit.space, view, "umap", layout=layout, marks=marks)
    elif not fit.is_partial:
        _progress(session)


@st.fragment(run_every=_POLL_SECONDS)
def _progress(session: Session) -> None:
    if (progress := session.umap.progress) is None:
        st.rerun()
    stage, done = progress
    st.html(
        f'<div class="splog-waiting" role="status"><progress value="{done:.2f}"></progress>'
        f"<p>{escape(stage or 'Starting UMAP')}</p><p>You can go on using the page.</p></div>"
    )
