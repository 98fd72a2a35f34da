"""Each guess that the reader made, with a control to override it."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from splogcore.reading.decoding import ENCODINGS
from splogcore.reading.filters import condition_text, parse_conditions
from splogcore.reading.formats.delimited import SEPARATORS
from splogcore.reading.joining import JOIN_ON
from splogcore.reading.parts import DATE_ORDERS
from splogcore.reading.tables.metadata import DATE_ORDER, ORDER_NAMES
from splogcore.reading.tables.text_columns import is_list_of_numbers
from splogcore.settings.declared import SETTINGS, Stage
from splogcore.study.study import Study
from splogcore.ui import widgets
from splogcore.ui.corpus import growth_panel
from splogcore.ui.serving.memory import UPLOADS
from splogcore.ui.session.corpora import GIVEN
from splogcore.ui.session.state import Session
from splogcore.ui.shared import condition_picker, intake
from splogcore.ui.shared.keeping import keep_button
from splogcore.ui.widgets import bound
from splogcore.values.corpus import Corpus, Guess
from splogcore.values.messages import listed

_GUESS = "\0guess"  # no column or sheet has this name
_LAYOUTS: dict[str, dict[str, Any]] = {
    "Guess": {"matrix": None, "transpose": False},
    "Text": {"matrix": False, "transpose": False},
    "Counts, documents down the side": {"matrix": True, "transpose": False},
    "Counts, terms down the side": {"matrix": True, "transpose": True},
}
_SPLITS = {
    _GUESS: "Only if there is one text",
    "none": "Keep texts whole",
    "paragraphs": "Paragraphs",
    "lines": "Lines",
    "sentences": "Sentences",
    "words": "A number of words",
}
_USUAL_WORDS = 200


def draw(session: Session, corpus: Corpus | None) -> None:
    """Draw the options for reading. If they fail, `corpus` is None and all are offered."""
    source = session.source
    if corpus is not None:
        session.last_guesses = corpus.receipt.guesses
    guesses = session.last_guesses  # so that the control that caused a failure can undo it
    is_read = source.key == GIVEN or source.is_project  # so there are no guesses left to change
    if not is_read:
        _columns(session, guesses)
    _date_order(session)
    if corpus is None or not corpus.table:
        _split(session)
    if session.settings.drop_duplicates or (corpus is not None and corpus.receipt.duplicates):
        widgets.setting(session, "drop_duplicates", help=None)
    widgets.plain_settings(session, Stage.READ)
    with st.expander("Keep or leave out", key="filters"):
        _filter_panel(session, corpus)
    if corpus is not None:
        growth_panel.draw(session)
    if session.is_on_upload:
        with st.expander("Add metadata", key="metadata"):
            _metadata(session, guesses)
        with st.expander("Add vectors of your own", key="own-vectors"):
            _vectors(session, corpus)
    if session.is_on_upload and not (is_read or source.sample):
        with st.expander("File format", expanded=corpus is None and not guesses):
            _file_format(session, guesses, failed=corpus is None)


def _metadata(session: Session, guesses: tuple[Guess, ...]) -> None:
    if name := session.settings.metadata:
        st.text(f"Joined: {session.source.path_of(name)}")
        made = _guesses_for(guesses, JOIN_ON)[-1:]
        _override(session, JOIN_ON, made, _choices(made))
        st.button("Remove it", on_click=session.change, kwargs={"metadata": None, JOIN_ON: None})
    elif waiting := session.waiting_sheet:
        _choose_join(session, waiting)
    else:
        # A metadata.csv among the files is joined without being asked for.
        if made := [] if session.source.is_project else _guesses_for(guesses, JOIN_ON):
            _override(session, JOIN_ON, made, _choices(made))
        intake.sheet_offer(session, may_decline=False)
        label = "A table that shares a column, or names the files"
        if sheet := intake.one_file(session, "metadata", label):
            intake.join(session, sheet)


def _vectors(session: Session, corpus: Corpus | None) -> None:
    if name := session.settings.vectors:
        st.text(f"In use: {session.source.path_of(name)}")
        off = {"vectors": None, "features": None}
        st.button("Remove them", on_click=session.change, kwargs=off)
        return
    if corpus is not None and corpus.vectors:
        st.text(f"Stored with the corpus: {corpus.vectors.name}")
        st.caption("To leave them aside, map by words. Others that you add take their place.")
    first = {} if corpus is None else corpus.metadata.iloc[0]
    if columns := [name for name, cell in first.items() if is_list_of_numbers(cell)]:
        choice = bound("vector-column", None, lambda name: session.change(vectors=name, model=None))
        st.selectbox("From a column of lists", columns, index=None, **choice)
    label = "A .npy in the order of the rows, or a table of ids and numbers"
    if file := intake.one_file(session, "vectors", label):
        intake.attach(session, file, "vectors", Study.counts, model=None, features=None)


def _choose_join(session: Session, waiting: Guess) -> None:
    def choose(join_on: str | None) -> None:
        session.waiting_sheet = None
        session.dismiss_problem()
        if join_on:
            session.change(metadata=waiting.file, join_on=join_on)
        else:
            UPLOADS.forget(waiting.file.partition("/")[0])

    st.text(f"Not yet joined: {session.source.path_of(waiting.file)}")
    titles, chosen = {name: name for name in waiting.choices}, bound("waiting-sheet", None, choose)
    widgets.setting(
        session, JOIN_ON, titles=titles, index=None, placeholder="Choose a column", **chosen
    )
    st.button("Remove it", on_click=choose, args=(None,))


def _columns(session: Session, guesses: tuple[Guess, ...]) -> None:
    def read_from(columns: list[str]) -> None:
        session.change(text_column=tuple(columns))

    if (sheets := _guesses_for(guesses, "sheet")) or session.settings.sheet:
        _override(session, "sheet", sheets, _choices(sheets))
    if text := _guesses_for(guesses, "text_columns"):
        chosen = session.settings.text_column
        columns = list(dict.fromkeys([*_choices(text), *chosen]))
        state = bound("text-columns", list(chosen) or _values(text), read_from)
        st.multiselect("Text columns", columns, help=SETTINGS["text_column"].help, **state)
    if ids := _guesses_for(guesses, "id_column"):
        _override(session, "id_column", ids, _choices(ids))


def _split(session: Session) -> None:
    split = session.settings.split
    sample = session.source.sample
    split = split or (sample.split if sample else None)

    def choose(unit: str) -> None:
        session.change(split={_GUESS: None, "words": _USUAL_WORDS}.get(unit, unit))

    unit = bound("split", "words" if isinstance(split, int) else split or _GUESS, choose)
    widgets.setting(session, "split", titles=_SPLITS, **unit)
    if isinstance(split, int):
        words = widgets.bound_to(session, "split", split)
        st.number_input("Words to a passage", min_value=min(5, split), step=50, **words)


def _file_format(session: Session, guesses: tuple[Guess, ...], failed: bool) -> None:
    now = session.settings
    # A link can transpose a table without saying that it holds counts.
    layout = next((n for n, way in _LAYOUTS.items() if now.changed(**way) == now), [*_LAYOUTS][-1])
    chosen = bound("layout", layout, lambda name: session.change(**_LAYOUTS[name]))
    st.selectbox("The table holds", list(_LAYOUTS), **chosen)
    choices = {"encoding": ENCODINGS, "separator": SEPARATORS, "header_row": range(51)}
    for name, values in choices.items():
        if (made := _guesses_for(guesses, name)) or failed:
            _override(session, name, made, values)


def _override(session: Session, name: str, made: list[Guess], choices: Iterable[Any]) -> None:
    def choose(value: Any) -> None:
        session.change(**{name: None if value == _GUESS else value})

    chosen = getattr(session.settings, name)
    guessed = f"{listed(_values(made), 3)} (guessed)" if made and chosen is None else "Guess"
    titles = {_GUESS: guessed} | {one: str(one) for one in [*choices, chosen] if one is not None}
    # The guess is in the key, since a widget keeps the label that it was last shown with.
    choice = bound(f"read-{name}-{guessed}", _GUESS if chosen is None else chosen, choose)
    widgets.setting(session, name, titles=titles, **choice)


def _guesses_for(guesses: tuple[Guess, ...], option: str) -> list[Guess]:
    return [guess for guess in guesses if guess.option == option]


def _values(guesses: list[Guess]) -> list[str]:
    return list(dict.fromkeys(guess.value for guess in guesses))


def _choices(guesses: list[Guess]) -> list[str]:
    return list(dict.fromkeys(choice for guess in guesses for choice in guess.choices))


def _date_order(session: Session) -> None:
    """Offer the date order, if a column is in doubt or an order has been chosen."""

    def choose(order: str) -> None:
        session.change(date_order=order or None)

    now = session.settings
    doubts = [one for one in session.last_guesses if one.option == DATE_ORDER and one.choices]
    if not (now.date_order or doubts):
        return
    offered = {now.date_order, *(order for one in doubts for order in one.choices)}
    titles = {"": "Not chosen"} | {
        order: ORDER_NAMES[order].capitalize() for order in DATE_ORDERS if order in offered
    }
    if not now.date_order:
        titles[""] = f"{ORDER_NAMES[doubts[0].value].capitalize()} (as read)"
    about = "3/4 is 3 April with the day first, and 4 March with the month first."
    chosen = bound(f"date-order-{titles['']}", now.date_order or "", choose)
    widgets.setting(session, DATE_ORDER, titles=titles, look="menu", help=about, **chosen)


def _filter_panel(session: Session, corpus: Corpus | None) -> None:
    where = session.settings.where
    for position, condition in enumerate(parse_conditions(where)):
        with widgets.row(wrap=False):
            st.text(condition_picker.in_words(condition), width="stretch")
            remove = partial(session.change, where=where[:position] + where[position + 1 :])
            st.button("Remove", size="small", key=f"unfilter-{position}", on_click=remove)
    if corpus is None:
        return
    columns = {name: corpus.metadata[name] for name in corpus.metadata.columns}
    if names := [one.name for one in session.findings.sets]:
        column = session.study.sets_column
        columns[column] = pd.Series(names, dtype="str", name=column)
    if not columns:
        st.caption("These documents have no metadata to go by.")
    else:
        _new_condition(session, columns)
    if where or session.settings.ids:
        name = listed([condition_picker.in_words(one) for one in parse_conditions(where)], 2)
        keep_button(session, "filter", corpus.ids, name)


def _new_condition(session: Session, columns: dict[str, pd.Series]) -> None:
    column = st.selectbox("Keep documents whose", list(columns))
    draft = st.session_state.get("filter-draft", ())
    redraft = partial(st.session_state.__setitem__, "filter-draft")
    new = condition_picker.pick(columns[column], "filter", draft, redraft)

    # Not in a callback, which would miss a number that was typed just before the click.
    if st.button("Keep only these", disabled=not new):
        # New values, or a new end of a range, take the place of the last. Each `is not` adds up.
        taken = {(one.column, one.relation[0]) for one in parse_conditions(new)} - {(column, "!")}
        old = parse_conditions(session.settings.where)
        kept = [condition_text(one) for one in old if (one.column, one.relation[0]) not in taken]
        session.change(where=tuple(dict.fromkeys([*kept, *new])))
        redraft(())
        st.rerun()
