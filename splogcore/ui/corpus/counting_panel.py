"""What counts as a term."""

from functools import partial

import streamlit as st

from splogcore.analysis.diagnoses import COPIES, clutter_in, matches_in
from splogcore.counting.cleaning import AUTO, NAMES, REMOVALS
from splogcore.counting.counter import default_min_docs
from splogcore.counting.languages import LANGUAGES
from splogcore.counting.names import CAPITALIZING_NOUNS
from splogcore.counting.notices import stop_words_used
from splogcore.counting.own_terms import KEPT
from splogcore.counting.rules import LONGEST_NGRAM
from splogcore.counting.signatures import DEFAULT_WORDS
from splogcore.counting.vocabulary import suggested_phrases
from splogcore.counting.word_forms import can_stem, has_dictionary
from splogcore.figures import snippets
from splogcore.figures.passages import examples
from splogcore.settings.declared import SETTINGS, Stage
from splogcore.settings.starting_points import merging
from splogcore.study.stages import has_much_text
from splogcore.ui import clickable, messages, widgets, work
from splogcore.ui.session.state import Session
from splogcore.ui.widgets import bound
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts, TermRules
from splogcore.values.messages import listed

_USUAL_NGRAMS = {"words": (1, 1), "characters": (3, 3), "pieces": (1, 1)}
_NAMES_LISTED = 20
_ABOUT_TERMS = (
    "A term on each line, found in any case. colour = color counts the first as the second."
)
_ABOUT_PATTERNS = (
    r"A regular expression on each line, as RE2 reads them. `\[.*?\]` is anything in square "
    "brackets, `^Q:.*` a line that starts with Q:, and `(?i)` at the start ignores case."
)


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
        _word_forms(session, counts.rules if counts is not None else None)
    widgets.plain_settings(session, Stage.COUNT)
    least, most = st.columns(2)
    with least:
        widgets.setting(session, "min_docs", settings.min_docs or default_min_docs(corpus))
    with most:
        usual = f"{DEFAULT_WORDS:,}" if rows == "words" else "No limit"
        widgets.setting(session, "max_terms", step=100, placeholder=usual, help=None)
    if rows == "documents":
        _runs(session)
    _lists_panel(session, counts)


def _word_forms(session: Session, rules: TermRules | None) -> None:
    """Draw one switch, which uses a dictionary wherever there is one."""

    def switch(is_on: bool) -> None:
        session.change(**merging(code) if is_on else {"stem": False, "lemmas": False})

    settings = session.settings
    code = rules.language if rules else settings.language or "en"
    is_on = settings.stem or settings.lemmas
    about = "Tax, taxes and taxed count as one. The uses of a word list the forms that it took in."
    st.toggle("Merge word forms", help=about, **bound("word-forms", is_on, switch))
    if is_on and has_dictionary(code) and can_stem(code):
        ways = {"lemmas": "By dictionary", "stem": "By stem"}
        chosen = "stem" if settings.stem else "lemmas"
        choice = bound("merging", chosen, lambda way: session.change(**{way: True}))
        widgets.choose("How to merge", ways, "buttons", **choice)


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


def _stop_words(session: Session, rules: TermRules | None) -> None:
    def change(words: str | tuple[str, ...]) -> None:
        session.change(stop_words=words)

    chosen, own = session.settings.stop_words, session.own_stop_words
    switch = bound("stop-words-on", chosen != "none", lambda on: change(own if on else "none"))
    st.toggle("Leave out stop words", help=SETTINGS["stop_words"].help, **switch)
    if chosen == "none":
        return
    if rules:
        messages.aside(stop_words_used(rules))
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


def _lists_panel(session: Session, counts: Counts | None) -> None:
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
    """Edit a setting that is a list. What is refused stays in the box, above the reason."""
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


def draw_cleaning(
    session: Session, corpus: Corpus, counts: Counts | None, widths: list[float]
) -> None:
    if corpus.table:
        st.caption("This is a table of counts, so it has no running text to clean.")
        return
    removed = counts.cleaning.removals if counts else session.settings.remove
    controls, found = st.columns(widths, gap="medium")
    with controls:
        _controls(session, removed, counts)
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


def _names(session: Session, names: tuple[str, ...]) -> None:
    def switch(is_on: bool) -> None:
        others = tuple(one for one in settings.remove if one != NAMES)
        session.change(remove=(*others, NAMES) if is_on else others)

    settings = session.settings
    about = "Words that the texts capitalize in mid-sentence, such as a novel's characters."
    st.toggle("Names", help=about, **bound("remove-names", NAMES in settings.remove, switch))
    if NAMES in settings.remove:
        found, kept = [name.capitalize() for name in names], list(settings.keep_names)
        messages.aside(f"Left out: {listed(found, _NAMES_LISTED) or 'none'}.")
        st.multiselect(
            "Count these all the same",
            list(dict.fromkeys([*kept, *found])),
            select_all=False,
            **bound("kept-names", kept, lambda chosen: session.change(keep_names=tuple(chosen))),
        )


def _controls(session: Session, removed: tuple[str, ...], counts: Counts | None) -> None:
    """Draw a switch for each removal. `removed` is what the setting came to."""

    def choose(is_auto: bool) -> None:
        automatic = (AUTO, NAMES) if NAMES in removed else (AUTO,)
        session.change(
            remove=automatic if is_auto else tuple(one for one in removed if one != AUTO)
        )

    def switch(code: str, is_on: bool) -> None:
        wanted = {*removed, code} if is_on else {*removed} - {code}
        session.change(remove=tuple(one for one in REMOVALS if one in wanted))

    is_auto = AUTO in session.settings.remove
    st.toggle("Let Splog choose", **widgets.bound("remove-auto", is_auto, choose))
    st.markdown("**Do not count**")
    for code in (code for code in REMOVALS if code != NAMES):
        bound = widgets.bound(f"remove-{code}", code in removed, partial(switch, code))
        st.toggle(REMOVALS[code].capitalize(), **bound)
    if counts and counts.rules and counts.rules.language not in CAPITALIZING_NOUNS:
        _names(session, counts.cleaning.names)
    lines_editor(session, "remove_pattern", "Patterns of your own", r"\[.*?\]", _ABOUT_PATTERNS)
    widgets.setting(session, "copies")
    widgets.setting(session, "drop_near_duplicates")
    st.caption("The texts stay as they are. Under Documents, the receipt names each dropped copy.")
