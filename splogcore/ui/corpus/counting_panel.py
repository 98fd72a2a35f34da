"""What counts as a term."""

import streamlit as st

from splogcore.counting.counter import default_min_docs
from splogcore.counting.languages import LANGUAGES
from splogcore.counting.notices import stop_words_used
from splogcore.counting.rules import LONGEST_NGRAM
from splogcore.counting.signatures import DEFAULT_WORDS
from splogcore.settings.declared import SETTINGS, Stage
from splogcore.settings.starting_points import STARTING_POINTS
from splogcore.ui import messages, widgets
from splogcore.ui.corpus import lists_panel
from splogcore.ui.frame import MAP_PAGE
from splogcore.ui.session.state import Session
from splogcore.ui.widgets import bound
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts, TermRules

_USUAL_NGRAMS = {"words": (1, 1), "characters": (3, 3), "pieces": (1, 1)}
_PLACED = (
    "language",
    "rows",
    "stop_words",
    "keep_negations",
    "stem",
    "min_docs",
    "max_terms",
    "unit",
    "ngrams",
    "hold_out",
    "term_separator",
    "ignore",
    "keep",
    "terms",
    "only",
    "copies",
    "remove",
    "remove_pattern",
)


def starting_points(session: Session) -> None:
    changes = {
        name: point.changes(_own_stop_words(session)) for name, point in STARTING_POINTS.items()
    }
    settings = session.settings
    chosen = next((name for name in changes if settings.changed(**changes[name]) == settings), None)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("**Start from**", width="content")
        st.segmented_control(
            "Start from",
            list(STARTING_POINTS),
            required=True,
            label_visibility="collapsed",
            **bound("starting-point", chosen, lambda name: session.change(**changes[name])),
        )
        about = STARTING_POINTS[chosen].explanation if chosen else ""
        messages.sentence(about or "Each sets the counting and the recipe together.", "aside")
        st.page_link(MAP_PAGE, label="See the map →")


def language(session: Session, counts: Counts | None) -> None:
    chosen = session.settings.language
    rules = counts.rules if counts is not None and not chosen else None
    guessed = f"{LANGUAGES[rules.language]} (guessed)" if rules else "Guess"
    choice = bound(
        f"language-{guessed}", chosen or "", lambda code: session.change(language=code or None)
    )
    widgets.setting(session, "language", titles={"": guessed, **LANGUAGES}, **choice)


def draw(session: Session, corpus: Corpus, counts: Counts | None) -> None:
    if corpus.table:
        st.caption("This is a table of counts, so its columns are the terms.")
        return
    settings, rows = session.settings, session.settings.rows
    widgets.setting(session, "rows", label="Each point is one of the", help=None)
    if rows != "documents":
        st.caption(f"Each is described by the {rows} that come just before it and just after it.")
    if rows == "letters":
        return
    if rows == "words" or settings.unit != "characters":
        _stop_words(session, counts.rules if counts is not None else None)
        widgets.setting(session, "stem")
    widgets.other_settings(session, Stage.COUNT, placed=_PLACED)
    least, most = st.columns(2)
    with least:
        widgets.setting(session, "min_docs", settings.min_docs or default_min_docs(corpus))
    with most:
        usual = f"{DEFAULT_WORDS:,}" if rows == "words" else "No limit"
        widgets.setting(session, "max_terms", step=100, placeholder=usual, help=None)
    if rows == "documents":
        _runs(session)
    lists_panel.draw(session, counts)


def _runs(session: Session) -> None:
    def choose_unit(unit: str) -> None:
        session.change(unit=unit, ngrams=_USUAL_NGRAMS[unit], term_separator="")

    widgets.setting(session, "unit", help=None, **bound("unit", session.settings.unit, choose_unit))
    if session.settings.unit == "pieces":
        about = "Text that is already cut is taken as it is. For keywords, give ; or the like."
        widgets.setting(session, "term_separator", placeholder="White space", help=about)
    (shortest, longest), (left, right) = session.settings.ngrams, st.columns(2)
    first = bound("shortest", shortest, lambda n: session.change(ngrams=(n, max(n, longest))))
    left.number_input("Shortest run", 1, LONGEST_NGRAM, **first)
    last = bound("longest", longest, lambda n: session.change(ngrams=(min(n, shortest), n)))
    right.number_input("Longest run", 1, LONGEST_NGRAM, help="N-grams: 2 adds pairs.", **last)


def _own_stop_words(session: Session) -> str | tuple[str, ...]:
    """The list that was last in use, so that an edited one outlives a spell with none."""
    entries, at = session.history
    earlier = (step.settings.stop_words for step in reversed(entries[: at + 1]))
    return next((words for words in earlier if words != "none"), "auto")


def _stop_words(session: Session, rules: TermRules | None) -> None:
    def change(words: str | tuple[str, ...]) -> None:
        session.change(stop_words=words)

    chosen, own = session.settings.stop_words, _own_stop_words(session)
    switch = bound("stop-words-on", chosen != "none", lambda on: change(own if on else "none"))
    st.toggle("Leave out stop words", help=SETTINGS["stop_words"].help, **switch)
    if chosen == "none":
        return
    if rules:
        messages.sentence(stop_words_used(rules), "aside")
    widgets.setting(session, "keep_negations")
    if rules or isinstance(chosen, tuple):
        text = " ".join(chosen if isinstance(chosen, tuple) or not rules else rules.stop_words)
        # Always a tuple: to `count`, a string could be a path.
        edit = bound("stop-words", text, lambda text: change(tuple(text.replace(",", " ").split())))
        with st.expander("Edit the stop words", key="stop-word-editor"):
            about = "list:auto or list:french stands for a whole list."
            st.text_area("Stop words, separated by spaces", height=170, help=about, **edit)
            if chosen != "auto":
                st.button("Restore the language's list", on_click=change, args=("auto",))
