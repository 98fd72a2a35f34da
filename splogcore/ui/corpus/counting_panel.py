"""What counts as a term."""

from functools import partial
from typing import Any

import streamlit as st

from splogcore.counting.counter import default_min_docs
from splogcore.counting.languages import LANGUAGES
from splogcore.counting.rules import LONGEST_NGRAM, UNITS
from splogcore.counting.signatures import DEFAULT_WORDS, ROWS
from splogcore.saving.settings import STARTING_POINTS, Settings
from splogcore.ui import messages
from splogcore.ui.frame import MAP_PAGE
from splogcore.ui.session.state import Session, bound
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts, TermRules

_USUAL_NGRAMS = {"words": None, "characters": (3, 3)}


def starting_points(session: Session) -> None:
    chosen = session.settings.starting_point
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("**Start from**", width="content")
        st.segmented_control(
            "Start from",
            list(STARTING_POINTS),
            required=True,
            label_visibility="collapsed",
            **bound("starting-point", chosen, session.settings.start_from),
        )
        about = STARTING_POINTS[chosen].explanation if chosen else ""
        messages.sentence(about or "Each sets the counting and the recipe together.", "aside")
        st.page_link(MAP_PAGE, label="See the map →")


def language(session: Session, counts: Counts | None) -> None:
    settings = session.settings
    chosen = settings.counting.get("language")
    rules = counts.rules if counts is not None and not chosen else None
    guessed = f"{LANGUAGES[rules.language]} (guessed)" if rules else "Guess"
    st.selectbox(
        "Language",
        ["", *LANGUAGES],
        format_func=lambda code: LANGUAGES.get(code, guessed),
        help="Decides the stop words and the stemming.",
        **bound(
            f"language-{guessed}",
            chosen or "",
            lambda code: settings.set_counting("language", code or None),
        ),
    )


def draw(session: Session, corpus: Corpus, counts: Counts | None) -> None:
    if corpus.table:
        st.caption("This is a table of counts, so its columns are the terms.")
        return
    settings = session.settings
    rows = settings.counting.get("rows", "documents")
    st.segmented_control(
        "Each point is one of the", ROWS, required=True, **bound("rows", rows, settings.set_rows)
    )
    if rows != "documents":
        st.caption(f"Each is described by the {rows} that come just before it and just after it.")
    if rows == "letters":
        return
    unit = settings.counting.get("unit", "words") if rows == "documents" else "words"
    if unit == "words":
        _stop_words(settings, counts.rules if counts is not None else None)
        st.toggle(
            "Merge word forms",
            help="Stemming: tax, taxes and taxed count as one, shown as the commonest of them.",
            **_option(settings, "stem", False),
        )
    st.toggle("Count numbers", **_option(settings, "numbers", False))
    least, most = st.columns(2)
    least.number_input(
        "Minimum documents",
        min_value=1,
        **_option(settings, "min_docs", default_min_docs(corpus)),
    )
    most.number_input(
        "Most terms",
        min_value=1,
        value=None,
        step=100,
        placeholder=f"{DEFAULT_WORDS:,}" if rows == "words" else "No limit",
        **_option(settings, "max_terms", None),
    )
    if rows == "documents":
        _runs(settings, unit)


def _runs(settings: Settings, unit: str) -> None:
    def choose_unit(name: str) -> None:
        settings.set_counting("unit", None if name == "words" else name)
        settings.set_counting("ngrams", _USUAL_NGRAMS[name])

    st.segmented_control(
        "A term is a run of", UNITS, required=True, **bound("unit", unit, choose_unit)
    )
    _ngrams(settings)


def _ngrams(settings: Settings) -> None:
    shortest, longest = settings.counting.get("ngrams", (1, 1))

    def choose(ends: tuple[int, int]) -> None:
        settings.set_counting("ngrams", None if ends == (1, 1) else ends)

    left, right = st.columns(2)
    first = bound("shortest", shortest, lambda n: choose((n, max(n, longest))))
    left.number_input("Shortest run", 1, LONGEST_NGRAM, **first)
    last = bound("longest", longest, lambda n: choose((min(n, shortest), n)))
    right.number_input("Longest run", 1, LONGEST_NGRAM, help="N-grams: 2 adds pairs.", **last)


def _option(settings: Settings, name: str, default: object) -> dict[str, Any]:
    value = settings.counting.get(name, default)
    return bound(f"count-{name}", value, partial(settings.set_counting, name))


def _stop_words(settings: Settings, rules: TermRules | None) -> None:
    # Only "none" or a tuple is ever stored: to `count`, any other string could be a path.
    chosen = settings.counting.get("stop_words")
    change = partial(settings.set_counting, "stop_words")
    is_on = chosen != "none"
    switch = bound("stop-words-on", is_on, lambda on: change(None if on else "none"))
    st.toggle("Leave out stop words", help="Words such as the, of and which.", **switch)
    if not is_on:
        return
    st.toggle(
        "Keep negations",
        help="The English list always does.",
        **_option(settings, "keep_negations", False),
    )
    if rules or chosen is not None:
        words = rules.stop_words if rules else chosen or ()
        with st.expander("Edit the stop words", key="stop-word-editor"):
            st.text_area(
                "Stop words, separated by spaces",
                height=170,
                **bound(
                    "stop-words",
                    " ".join(words),
                    lambda text: change(tuple(text.replace(",", " ").split())),
                ),
            )
            if chosen is not None:
                st.button("Restore the language's list", on_click=change, args=(None,))
