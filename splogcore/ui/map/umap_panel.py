"""UMAP beside the SVD map. It is found behind the page, which stays in use meanwhile."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from splogcore.analysis.umap_layout import room_for_umap, umap_layout
from splogcore.latent.room import job_of
from splogcore.latent.space import Space
from splogcore.latent.themes import Themes
from splogcore.ui import messages, widgets
from splogcore.ui.map import selection_panel
from splogcore.ui.session import links
from splogcore.ui.session.state import Session
from splogcore.ui.shared import map_component
from splogcore.ui.work import UMAP, ShownMap, umap_key
from splogcore.values.arrays import Floats
from splogcore.values.messages import SplogError, counted, percent

_POLL_SECONDS = 1.0
_ALONE = "umap-alone"


def layout_of(session: Session, picture: ShownMap) -> Floats | SplogError | None:
    """Give UMAP's layout or its error, or None until it is ready."""
    cloud = picture.space.unlabelled, picture.view.points

    def find() -> Floats:
        map_component.true_neighbours(picture.study, *cloud)
        return picture.study.run(layout_by_umap, *cloud, is_large=True)

    if picture.is_partial:
        return None
    try:
        room_for_umap(len(picture.view.ids), picture.space.dimensions, _held(picture.space))
        is_known = picture.study.has_run(layout_by_umap, *cloud)
        return (
            find()
            if is_known or not session.jobs.is_waiting_for(UMAP, umap_key(session), find)
            else None
        )
    except SplogError as error:
        return error


def layout_by_umap(space: Space, points: str) -> Floats:
    return umap_layout(space.cloud(points).scores, _held(space))


def _held(space: Space) -> float:
    return job_of(space.counts).held(space.dimensions)


def heading(picture: ShownMap, name: str, xy: Floats | None) -> None:
    text = ""
    if xy is not None:
        kept = map_component.shares_kept(
            picture.study, picture.space, picture.view.points, xy
        ).mean()
        text = f" keeps {percent(kept)} of the true neighbours"
    about = (
        f"Of a point's 10 nearest in {counted(picture.space.dimensions, 'dimension')}, "
        "the share that are among its 10 nearest on this map."
    )
    st.html(f'<p class="splog-heading" title="{about}"><b>{name}</b>{escape(text)}</p>')


def is_alone(session: Session) -> bool:
    return links.page_value(session, _ALONE, False, [False, True])


def draw(
    session: Session, picture: ShownMap, layout: Floats | SplogError | None, parts: Sequence[Themes]
) -> None:
    is_ready = not (layout is None or isinstance(layout, SplogError))
    with st.container(horizontal=True, wrap=False, key="umap-heading"):
        heading(picture, "UMAP", None if isinstance(layout, SplogError) else layout)
        if is_ready:
            st.toggle("Full width", **widgets.page_bound(session, _ALONE, is_alone(session)))
    if isinstance(layout, SplogError):
        messages.error(str(layout))
    elif layout is not None:
        map_component.draw(
            session,
            picture.space,
            picture.view,
            "umap",
            layout=layout,
            parts=parts,
            is_home=True,
            with_legend=is_alone(session),
            marks=selection_panel.marks(session, picture, layout),
        )
    elif not picture.is_partial:
        _progress(session)


@st.fragment(run_every=_POLL_SECONDS)
def _progress(session: Session) -> None:
    if not (job := session.jobs.get(UMAP)) or not job.is_alive():
        st.rerun()
    st.html(
        f'<div class="splog-waiting" role="status"><progress value="{job.done:.2f}"></progress>'
        f"<p>{escape(job.stage or 'Starting UMAP')}</p><p>You can go on using the page.</p></div>"
    )
