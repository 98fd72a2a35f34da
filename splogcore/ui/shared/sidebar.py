"""The sidebar of a page that works on the chosen corpus."""

from functools import partial

import streamlit as st

from splogcore.settings.declared import preset_steps
from splogcore.transform.option import Step
from splogcore.transform.recipe import PRESETS
from splogcore.transform.steps import STEPS
from splogcore.ui import messages, widgets
from splogcore.ui.session.state import Session
from splogcore.ui.shared import corpus_picker
from splogcore.ui.widgets import bound

_SYMBOLS = {
    "size": "c is a count, and n the document's total.",
    "distortion": "f is the count after step 1. There are N documents and V terms; "
    "a term occurs cf times in df documents.",
    "weight": "x is the cell after step 2, and c its count. Of N documents, a term occurs "
    "cf times in df.",
}
_ROWS_AND_COLUMNS = "x is the cell so far. Rows are documents, and columns are terms."


def draw(session: Session, recipe: bool = True) -> None:
    with st.sidebar:
        corpus_picker.draw(session)
        if recipe:
            _recipe(session)
        corpus_picker.about(session)


def _recipe(session: Session) -> None:
    """Every page run sends it, so the style sheet lays it out and not containers."""
    with st.container(gap=None, key="recipe"):
        _preset(session)
        for number, step in enumerate(STEPS, 1):
            _step(session, number, step)


def _preset(session: Session) -> None:
    preset = session.settings.preset
    st.selectbox(
        "Preset",
        list(PRESETS),
        index=None,
        required=True,
        placeholder="your own",
        help="\n".join(f"- **{name}**: {p.explanation}" for name, p in PRESETS.items()),
        **bound("preset", preset, partial(_take_preset, session)),
    )
    explanation = PRESETS[preset].explanation if preset else "Your own mix of the six steps."
    messages.sentence(explanation, "aside")


def _take_preset(session: Session, name: str | None) -> None:
    if name:  # after quick toggles, the browser can send back the empty box of a mix
        session.change(**preset_steps(name))


def _step(session: Session, number: int, step: Step) -> None:
    chosen = getattr(session.settings, step.name)
    st.pills(
        f"{number}\N{EN SPACE}{step.title}",
        step.names,
        required=True,
        size="small",
        help=_help(step),
        **widgets.bound_to(session, step.name, key=f"step-{step.name}"),
    )
    messages.sentence(step[chosen].explanation, "aside")
    if chosen == "power":
        widgets.setting(session, "exponent", step=0.25, help=None)


def _help(step: Step) -> str:
    rows = [f"| {option.name} | {option.formula} |" for option in step.options[1:]]
    table = "\n".join(["| Choice | A cell becomes |", "|---|---|", *rows])
    return f"{step.purpose}\n\n{table}\n\n{_SYMBOLS.get(step.name, _ROWS_AND_COLUMNS)}"
