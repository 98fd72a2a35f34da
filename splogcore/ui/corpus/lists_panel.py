"""Terms of one's own: those to ignore, to keep whole, or to count alone."""

from functools import partial

import streamlit as st

from splogcore.counting.own_terms import KEPT
from splogcore.counting.phrases import suggested_phrases
from splogcore.figures import snippets
from splogcore.settings.declared import SETTINGS
from splogcore.ui import clickable, messages, work
from splogcore.ui.session.state import Session
from splogcore.ui.widgets import bound
from splogcore.values.counts import Counts

_ABOUT_TERMS = (
    "A term on each line, found in any case. colour = color counts the first as the second."
)


def draw(session: Session, counts: Counts | None) -> None:
    settings = session.settings

    def keep(chosen: list[str]) -> None:
        session.change(keep=tuple(kind for kind in KEPT if kind in chosen))

    if settings.unit == "words":
        chosen = bound("keep", list(settings.keep), keep)
        st.pills("Also count", list(KEPT), selection_mode="multi", **chosen)
    with st.expander("Terms to ignore", key="ignore-editor"):
        lines_editor(session, "ignore", "One on each line")
    with st.expander("Terms to keep whole, or merge", key="terms-editor"):
        example = "C++\nclimate change\ncolour = color"
        lines_editor(session, "terms", "One on each line", example, _ABOUT_TERMS)
        if counts and counts.rules and settings.unit == "words":
            _phrases(session, counts)
    with st.expander("Count only these terms", key="only-editor"):
        lines_editor(session, "only", "One on each line, or none for all")


def lines_editor(
    session: Session, name: str, label: str, example: str = "", about: str | None = None
) -> None:
    """For a setting that is a list. What is refused stays in the box, above the reason."""
    kind, value = SETTINGS[name].kind, getattr(session.settings, name)
    key = f"refused-{name}-{session.key}"

    def change(text: str) -> None:
        st.session_state.pop(key, None)
        lines = tuple(dict.fromkeys(filter(str.strip, text.splitlines())))
        try:
            session.change(**{name: kind.parse(kind.spell(lines))})
        except ValueError as error:
            st.session_state[key] = value, text, f"Not applied. {error}"

    replaced, text, reason = st.session_state.get(key, (None, "", ""))
    if replaced != value:
        text, reason = "\n".join(value), ""
    st.text_area(label, placeholder=example, help=about, **bound(f"lines-{name}", text, change))
    if reason:
        messages.error(reason)


def _phrases(session: Session, counts: Counts) -> None:
    if not st.toggle("Suggest phrases", key="suggest-phrases"):
        return
    with work.showing_progress():
        phrases = session.study.run(suggested_phrases, counts)
    if not phrases:
        st.caption("No other phrase recurs often enough.")
        return

    def add(*chosen: str) -> None:
        new = (phrase for phrase in chosen if phrase in phrases)
        session.change(terms=tuple(dict.fromkeys([*session.settings.terms, *new])))

    st.caption("The corpus repeats these. Click one to keep it whole.")
    buttons = "".join(
        snippets.button(phrase, snippets.marks([phrase], are_words=False)) for phrase in phrases
    )
    clickable.draw("phrases", f'<p class="splog-chips">{buttons}</p>', add)
    st.button("Keep them all whole", key="all-phrases", on_click=partial(add, *phrases))
