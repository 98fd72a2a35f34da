"""The strip of steps, and the matrix as one of them leaves it."""

import streamlit as st

from splogcore.analysis.steps.arithmetic import distortion_curve
from splogcore.analysis.steps.profile import (
    CENTRING,
    exact_rank,
    profile_of,
    splog_gap,
    terms_below_absent,
)
from splogcore.analysis.steps.stages import StepMatrices, stages_of, written_out
from splogcore.figures import snippets
from splogcore.figures.corpus_charts import curve_plot, histogram_plot
from splogcore.figures.steps.workings import facts_html, gap_facts, profile_facts
from splogcore.latent.fitting import require_documents
from splogcore.study.study import Study
from splogcore.transform.steps import STEPS
from splogcore.ui import messages, widgets
from splogcore.ui.session.state import Session
from splogcore.ui.shared import pinning
from splogcore.ui.steps import cell_panel
from splogcore.ui.steps.cell_panel import Cell
from splogcore.ui.streamlit_internals import Container
from splogcore.values.messages import counted, listed

SVD, MAP = "svd", "map"
_STEPS = {step.name: step for step in STEPS}
_TITLES = {
    "counts": "Counts",
    **{step.name: f"{number} {step.title}" for number, step in enumerate(STEPS, 1)},
    SVD: "SVD",
    MAP: "x, y",
}


def strip(session: Session) -> str:
    """Offer the stages, with the steps that are off in grey."""
    off = [name for name in _STEPS if getattr(session.settings, name) == "none"]
    titles = _TITLES | {name: f":gray[{_TITLES[name]}]" for name in off}
    return widgets.page_choice(session, "step", "Step", titles, look="buttons", width="stretch")


def stages(study: Study) -> StepMatrices:
    """Give the matrix after each step. These need no SVD, so they are quick for any corpus."""
    require_documents(study.counts())
    return study.run(stages_of, study.counts(), study.settings.recipe)


def draw(session: Session, stages: StepMatrices, cell: Cell, stage: str, beside: Container) -> None:
    study, so_far = session.study, stages.as_far_as(stage)
    messages.sentence(_introduction(stages, stage))
    profile = study.run(profile_of, so_far, stage)
    values = written_out(stages.after(stage), *cell.part)
    means = profile.row_means[cell.part.rows], profile.column_means[cell.part.columns]
    is_cut = values.shape != stages.counts.matrix.shape
    more = "Each mean is of a whole row or column." if is_cut else ""
    cell_panel.draw_matrix(session, stages, cell, _TITLES[stage], values, more, means=means)
    facts = st.empty()
    if stage == "distortion":
        with beside:
            _curve(session, stages, cell)
        if stages.recipe.distortion in CENTRING:
            _gap(session, stages, cell)
    messages.title("The values in the whole matrix")
    pinning.chart(
        session, "histogram", f"{_TITLES[stage]}: all values", histogram_plot(profile), 230
    )
    if profile.is_sampled:
        messages.aside("The grey bars are estimated from a random sample.")
    # Last, since it can take a moment.
    facts.html(facts_html(profile_facts(profile, study.run(_rank, so_far, stage))))


def _rank(stages: StepMatrices, stage: str) -> int | None:
    return exact_rank(stages.fitted(stages.after(stage)))


def _introduction(stages: StepMatrices, stage: str) -> str:
    if stage == "counts":
        noun = stages.counts.corpus.noun
        return f"The map starts as this table: a row for each {noun}, a column for each term."
    option = _STEPS[stage][getattr(stages.recipe, stage)]
    if stages.is_off(stage):
        return f"This step is off, so nothing changes. {option.explanation}"
    return f"{_STEPS[stage].title}: {option.name}. {option.explanation}"


def _curve(session: Session, stages: StepMatrices, cell: Cell) -> None:
    curve = distortion_curve(stages, cell.row, cell.column)
    pinning.chart(
        session, "curve", f"The curve of {stages.recipe.distortion}", curve_plot(curve), 300
    )
    name = stages.counts.ids[cell.row] if curve.along == "row" else stages.counts.terms[cell.column]
    beyond = f" Off to the right: {counted(curve.beyond, 'larger value')}." if curve.beyond else ""
    messages.aside(
        f"The dots and the three means are of the non-zero f in the {curve.along} of "
        f"{listed([name], quoted=True)}. The ring is the picked cell.{beyond}"
    )


def _gap(session: Session, stages: StepMatrices, cell: Cell) -> None:
    gap = session.study.run(splog_gap, stages)
    messages.title(f"How far {stages.recipe.distortion} is from exact double demeaning")
    st.html(facts_html(gap_facts(gap, stages.counts.terms)))
    if lower := terms_below_absent(stages, cell.row):
        name = listed([stages.counts.ids[cell.row]], quoted=True)
        some = f", with {len(lower) - 8:,} more," if len(lower) > 8 else ""
        text = f"These{some} occur in {name}, yet end below every term that does not:"
        st.html(snippets.words_after(text, lower[:8]))
