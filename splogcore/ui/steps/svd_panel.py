"""U, Σ and V, and the matrix rebuilt from the first K of each."""

import numpy as np
import streamlit as st

from splogcore.analysis.steps.placing import Factors, factors_of, relative_errors
from splogcore.analysis.steps.stages import StepMatrices, written_out
from splogcore.figures.corpus_charts import error_plot
from splogcore.figures.steps.heat_map import HeatMap
from splogcore.figures.steps.workings import rebuilding_html
from splogcore.latent.space import Space
from splogcore.transform.matrix import without_dust
from splogcore.ui import messages, widgets
from splogcore.ui.session import links
from splogcore.ui.session.state import Session
from splogcore.ui.shared import pinning
from splogcore.ui.steps import cell_panel
from splogcore.ui.steps.cell_panel import Cell
from splogcore.ui.streamlit_internals import Container
from splogcore.values.messages import counted, percent

_VIEWS = {"rebuilt": "Rebuilt", "original": "Original", "difference": "Difference"}
_FACTOR_COLUMNS = 9
_ERROR = (
    "The error is the whole difference's size over the original's, each as the root of its sum of "
    "squares."
)


def draw(
    session: Session,
    space: Space,
    stages: StepMatrices,
    cell: Cell,
    matrix: Container,
    beside: Container,
) -> None:
    factors, errors = factors_of(space, cell.part), relative_errors(space)
    with matrix:
        rank, view = _controls(session, space.dimensions)
        original, rebuilt = written_out(stages.matrices[-1], *cell.part), factors.rebuilt(rank)
        reach = float(np.abs(original).max())
        difference = without_dust(original - rebuilt, reach)
        values = {"rebuilt": rebuilt, "original": original, "difference": difference}[view]
        error = float(errors[rank - 1])
        messages.sentence(
            f"With {counted(rank, 'dimension')} the error is {percent(error)}, and "
            f"{percent(1 - error**2)} of the sum of squares is kept."
        )
        cell_panel.draw_matrix(session, stages, cell, _VIEWS[view], values, _ERROR, reach=reach)
        pinning.chart(session, "errors", "Error by dimensions kept", error_plot(errors, rank), 150)
    with beside:
        st.html(rebuilding_html(factors, *cell.in_part, rank, difference[cell.in_part]))
    _factors(stages, cell, factors, rank)


def _controls(session: Session, dimensions: int) -> tuple[int, str]:
    with st.container():
        rank = links.page_value(session, "k", min(2, dimensions), range(1, dimensions + 1))
    with widgets.row(gap="medium"):
        if dimensions > 1:
            label = "K, the dimensions kept"
            st.slider(label, 1, dimensions, **widgets.page_bound(session, "k", rank))
        return rank, widgets.page_choice(session, "cells", "Show", _VIEWS, look="buttons")


def _factors(stages: StepMatrices, cell: Cell, factors: Factors, rank: int) -> None:
    shown = min(_FACTOR_COLUMNS, len(factors.sigma))
    names = [str(number) for number in range(1, shown + 1)]
    rows, terms = cell_panel.row_names(stages, cell.part), cell_panel.term_names(stages, cell.part)
    u = HeatMap("U", factors.u[:, :shown], rows, names, in_use=(len(rows), rank))
    sigma = HeatMap("Σ", factors.sigma[:shown, None], names, ["σ"], in_use=(rank, 1))
    v = HeatMap("V", factors.v[:, :shown], terms, names, in_use=(len(terms), rank))
    captions = f"{stages.counts.corpus.noun}s by dimensions", "", "terms by dimensions"
    figures = (
        f"<figure><figcaption><b>{table.title}</b> {caption}</figcaption>"
        f'<div class="splog-heat-box">{table.html()}</div></figure>'
        for table, caption in zip((u, sigma, v), captions, strict=True)
    )
    every = len(factors.sigma)
    some = f" Of {every:,}, the first {shown} are here." if shown < every else ""
    messages.sentence(
        f"The matrix is U Σ Vᵀ, with the singular values σ on the diagonal of Σ. Dimensions "
        f"beyond K are grey.{some}"
    )
    st.html(f'<div class="splog-factors">{"".join(figures)}</div>')
