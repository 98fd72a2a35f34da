"""The preset and the six steps, drawn from their declarations."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from splogcore.settings.declared import preset_steps
from splogcore.transform.option import Step
from splogcore.transform.recipe import PRESETS
from splogcore.transform.steps import STEPS
from splogcore.ui import messages, widgets
from splogcore.ui.session.state import Session
from splogcore.ui.widgets import bound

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
                **bound("preset", preset, partial(_take_preset, session)),
            )
        explanation = PRESETS[preset].explanation if preset else "Your own mix of the six steps."
        messages.sentence(explanation, "aside")


def _take_preset(session: Session, name: str | None) -> None:
    if name:  # after quick toggles, the browser can send back the empty box of a mix
        session.change(**preset_steps(name))


def _step(session: Session, number: int, step: Step) -> None:
    chosen = getattr(session.settings, step.name)
    choices = partial(
        st.pills,
        step.title,
        step.names,
        required=True,
        size="small",
        label_visibility="collapsed",
        **widgets.bound_to(session, step.name, key=f"step-{step.name}"),
    )
    with _row():
        st.markdown(f"**{number}&ensp;{step.title}**", help=_help(step), width="content")
        if len(step.options) <= _FIT_BESIDE_TITLE:
            choices()
    if len(step.options) > _FIT_BESIDE_TITLE:
        choices()
    messages.sentence(step[chosen].explanation, "aside")
    if chosen == "power":
        with _row():
            messages.sentence("Exponent", "aside")
            widgets.setting(session, "exponent", step=0.25, width=150, label_visibility="collapsed")


def _row() -> DeltaGenerator:
    return st.container(
        horizontal=True, wrap=False, horizontal_alignment="distribute", vertical_alignment="center"
    )


def _help(step: Step) -> str:
    rows = [f"| {option.name} | {option.formula} |" for option in step.options[1:]]
    table = "\n".join(["| Choice | A cell becomes |", "|---|---|", *rows])
    return f"{step.purpose}\n\n{table}\n\n{_SYMBOLS.get(step.name, _ROWS_AND_COLUMNS)}"
