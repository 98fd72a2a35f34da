"""Undo, Redo, and all that differs from the corpus's defaults, each with a way to drop it."""

from html import escape

import streamlit as st

from splogcore.figures import snippets
from splogcore.settings.changes import differences
from splogcore.settings.declared import FILTERS, TURNS, Stage, defaults_of, names_of
from splogcore.ui import clickable, messages
from splogcore.ui.session.state import Session
from splogcore.ui.shared import corpus_picker


def draw(session: Session) -> None:
    """List what differs from the usual. It is always a line high, or the map would jump."""
    # What leaves documents out is shown even where a project brought it.
    usual = session.source.defaults.changed(**defaults_of(*FILTERS, *names_of(Stage.SCREEN)))
    found = differences(session.settings, usual)

    def drop(name: str) -> None:
        if name in found:
            session.change(
                **found[name].dropping | (session.before_turn(name) if name in TURNS else {})
            )

    chips = "".join(
        snippets.button(
            name, f"{escape(text)}<i aria-label='drop'>×</i>", title=f"{about} Click to drop it."
        )
        for name, (text, about, _) in found.items()
    )
    with st.container(horizontal=True, wrap=False, gap="xsmall", key="changes"):
        has_history = len(session.history.entries) > 1
        for label, steps in (("Undo", -1), ("Redo", 1)) if has_history else ():
            st.button(
                label,
                key=label.lower(),
                icon=f":material/{label.lower()}:",
                type="tertiary",
                disabled=not session.history.can_move(steps),
                on_click=session.move,
                args=(steps,),
            )
        clickable.draw("differences", chips or _at_rest(session), drop)
    with st.container():
        messages.notices([session.remark] if session.remark else [])
        corpus_picker.problem(session)


def _at_rest(session: Session) -> str:
    """Fill the line while nothing differs: on the Map page, with what the corpus is."""
    sample = session.source.sample
    if session.page or not sample:
        return ""
    about, purpose = escape(sample.description), corpus_picker.PURPOSE
    return (
        f'<span class="purpose">{purpose}</span><span class="about" title="{about}">{about}</span>'
    )
