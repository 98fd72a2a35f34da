"""The preset and the six steps, drawn from their declarations."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from splogcore.saving.settings import preset_steps
from splogcore.transform.option import Step
from splogcore.transform.recipe import PRESETS
from splogcore.transform.steps import STEPS
from splogcore.ui import messages
from splogcore.ui.session.state import Session, bound

_FIT_BESIDE_TITLE = 3
_SYMBOLS = {
    "size": "c is a count, and n the document's total.",
    "distortion": "f is the count after step 1. There are N documents and V terms; "
    "a term occurs cf times in df documents.",
    "weight": "x is the cell after step 2, and c its count. Of N documents, a term occurs "
    "cf times in df.",
}
_ROWS_AND_COLUMNS = "x is the cell so far. Rows are documents, and columns are terms."


def draw(session: Session) -> None:
    _preset(session)
    for number, step in enumerate(STEPS, 1):
        with st.container(gap=None, key=f"step-box-{step.name}"):
            _step(session, number, step)


def _preset(session: Session) -> None:
    preset = session.settings.preset
    with st.container(gap=None, key="step-box-preset"):
        with _row():
            listing = "\n".join(f"- **{name}**: {p.explanation}" for name, p in PRESETS.items())
            st.markdown("**Preset**", help=listing, width="content")
            st.selectbox(
                "Preset",
                list(PRESETS),
                index=None,
                required=True,
                placeholder="your own",
                label_visibility="collapsed",
                width=190,
                **bound("preset", preset, lambda name: session.set("steps", preset_steps(name))),
            )
        explanation = PRESETS[preset].explanation if preset else "Your own mix of the six steps."
        messages.sentence(explanation, "aside")


def _step(session: Session, number: int, step: Step) -> None:
    chosen = session.settings.steps[step.name]
    choices = partial(
        st.pills,
        step.title,
        step.names,
        required=True,
        size="small",
        label_visibility="collapsed",
        **bound(f"step-{step.name}", chosen, partial(session.set_step, step.name)),
    )
    with _row():
        st.markdown(f"**{number}&ensp;{step.title}**", help=_help(step), width="content")
        if len(step.options) <= _FIT_BESIDE_TITLE:
            choices()
    if len(step.options) > _FIT_BESIDE_TITLE:
        choices()
    messages.sentence(step[chosen].explanation, "aside")
    if chosen == "power":
        exponent = session.settings.steps["exponent"]
        with _row():
            messages.sentence("Exponent", "aside")
            st.number_input(
                "Exponent",
                min_value=0.01,
                step=0.25,
                width=150,
                label_visibility="collapsed",
                **bound("exponent", exponent, partial(session.set_step, "exponent")),
            )


def _row() -> DeltaGenerator:
    return st.container(
        horizontal=True, wrap=False, horizontal_alignment="distribute", vertical_alignment="center"
    )


def _help(step: Step) -> str:
    rows = [f"| {option.name} | {option.formula} |" for option in step.options[1:]]
    table = "\n".join(["| Choice | A cell becomes |", "|---|---|", *rows])
    return f"{step.purpose}\n\n{table}\n\n{_SYMBOLS.get(step.name, _ROWS_AND_COLUMNS)}"
