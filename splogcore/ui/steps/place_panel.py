"""The last step: how the picked cell helps to put a point on the visitor's map."""

import streamlit as st

from splogcore.analysis.steps.placing import placing
from splogcore.analysis.steps.stages import StepMatrices, written_out
from splogcore.figures.steps.workings import placing_html
from splogcore.latent.view import View
from splogcore.ui import frame, messages, work
from splogcore.ui.session.state import Session
from splogcore.ui.steps import cell_panel
from splogcore.ui.steps.cell_panel import Cell
from splogcore.values.messages import listed

_UMAP = (
    "These are the figures of the SVD's map. UMAP's have no such arithmetic: it finds each "
    "point's neighbours, then moves all the points about until neighbours sit together."
)
_HELD_OUT = "Held-out rows and copies have no say in where a term goes, so they count as 0 here."


def draw(session: Session, stages: StepMatrices, cell: Cell) -> None:
    _, space, view, _ = work.shown_map(session, by_words=True)
    placed = placing(stages, space, view, cell.row, cell.column)
    is_of_terms = view.points == "terms"
    line, other = ("column", stages.counts.corpus.noun) if is_of_terms else ("row", "term")
    messages.sentence(
        f"The SVD gives every {other} a weight on each axis. To place "
        f"{listed([placed.point], quoted=True)}, multiply each cell of its {line} by that "
        f"{other}'s weight, and add up. The picked cell is in bold.{_whose_axes(view)}"
    )
    has_held_out = is_of_terms and stages.counts.roster.unfitted.any()
    messages.notices(
        ([_UMAP] if session.settings.with_umap else []) + ([_HELD_OUT] if has_held_out else [])
    )
    st.html(placing_html(placed, other))
    if st.button("Show it on the map", key="show-on-map"):
        session.select((placed.point,), view.points)
        st.switch_page(frame.MAP_PAGE)
    values = written_out(stages.matrices[-1], *cell.part)
    cell_panel.draw_matrix(session, stages, cell, "What the SVD receives", values)


def _whose_axes(view: View) -> str:
    if view.wedges:
        return " On the wheel, the two axes are those of the point's own theme."
    across, up = (listed([name], quoted=True) for name in view.axis_names)
    return f" The axes are your map's: {across} across, and {up} up."
