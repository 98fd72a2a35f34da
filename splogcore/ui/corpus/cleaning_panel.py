"""What not to count, beside examples of what each choice takes from this corpus."""

from functools import partial

import streamlit as st

from splogcore.analysis.clutter import COPIES, clutter_in, matches_in
from splogcore.counting.cleaning import AUTO, REMOVALS
from splogcore.figures.cleaning import examples
from splogcore.study.stages import has_much_text
from splogcore.ui import messages, widgets, work
from splogcore.ui.corpus.lists_panel import lines_editor
from splogcore.ui.session.state import Session
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts

_ABOUT_PATTERNS = (
    r"A regular expression on each line, as RE2 reads them. `\[.*?\]` is anything in square "
    "brackets, `^Q:.*` a line that starts with Q:, and `(?i)` at the start ignores case."
)


def draw(session: Session, corpus: Corpus, counts: Counts | None, widths: list[float]) -> None:
    if corpus.table:
        st.caption("This is a table of counts, so it has no running text to clean.")
        return
    removed = counts.cleaning.removals if counts else session.settings.remove
    controls, found = st.columns(widths, gap="medium")
    with controls:
        _controls(session, removed)
    with found, work.showing_errors(session), work.showing_progress():
        run = partial(session.study.run, is_large=has_much_text(corpus))
        if counts and (patterns := counts.cleaning.patterns):
            st.html(examples(run(matches_in, corpus, patterns)))
        clutter = run(clutter_in, corpus, "markup" in removed)
        for one in clutter:
            state = "Not counted" if one.code in removed else "Still counted"
            if one.code == COPIES and session.settings.copies == "once":
                state = "Long ones have one say"
            st.html(examples(one, f"<span>{state}</span>"))
        if not clutter:
            messages.sentence("None of these was found in the documents.")


def _controls(session: Session, removed: tuple[str, ...]) -> None:
    """`removed` is what the setting came to. To flip one switch is to choose for oneself."""

    def choose(is_auto: bool) -> None:
        session.change(remove=(AUTO,) if is_auto else tuple(one for one in removed if one != AUTO))

    def switch(code: str, is_on: bool) -> None:
        wanted = {*removed, code} if is_on else {*removed} - {code}
        session.change(remove=tuple(one for one in REMOVALS if one in wanted))

    is_auto = AUTO in session.settings.remove
    st.toggle("Let Splog choose", **widgets.bound("remove-auto", is_auto, choose))
    st.markdown("**Do not count**")
    for code, name in REMOVALS.items():
        bound = widgets.bound(f"remove-{code}", code in removed, partial(switch, code))
        st.toggle(name.capitalize(), **bound)
    lines_editor(session, "remove_pattern", "Patterns of your own", r"\[.*?\]", _ABOUT_PATTERNS)
    widgets.setting(session, "copies")
    widgets.setting(session, "drop_near_duplicates")
    st.caption("The texts stay as they are. Under Documents, the receipt names each dropped copy.")
