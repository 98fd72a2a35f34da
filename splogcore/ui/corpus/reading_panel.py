"""Each guess that the reader made, with a control to override it."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from splogcore.reading.decoding import ENCODINGS
from splogcore.reading.formats.delimited import SEPARATORS
from splogcore.reading.parts import ReadOptions
from splogcore.ui.corpus import filter_panel, intake
from splogcore.ui.session.state import Session, bound
from splogcore.values.corpus import Corpus, Guess
from splogcore.values.wording import listed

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
    "words": "A number of words",
}
_USUAL_WORDS = 200


def draw(session: Session, corpus: Corpus | None) -> None:
    """`corpus` is None when the present options fail; then every control is offered."""
    source = session.source
    if corpus is not None:
        session.last_guesses = corpus.receipt.guesses
    guesses = session.last_guesses  # so that the control that caused a failure can undo it
    options = session.settings.reading
    is_read = source.is_fixed or source.is_project  # so there are no guesses left to change
    if not is_read:
        _columns(session, guesses)
    if corpus is None or not corpus.table:
        _split(session)
    if options.drop_duplicates or (corpus is not None and corpus.receipt.duplicates):
        drop = bound(
            "drop", options.drop_duplicates, lambda on: session.change_reading(drop_duplicates=on)
        )
        st.toggle("Drop exact duplicates", **drop)
    with st.expander("Keep or leave out", key="filters"):
        filter_panel.draw(session, corpus)
    if source.is_upload:
        with st.expander("Add metadata", key="metadata"):
            _metadata(session)
    if source.is_upload and not is_read:
        with st.expander("File format", expanded=corpus is None and not guesses):
            _file_format(session, guesses, failed=corpus is None)
    if options != (guessed := ReadOptions(metadata=options.metadata)):
        st.button("Undo my choices", on_click=session.set, args=("reading", guessed))


def _metadata(session: Session) -> None:
    if file := session.settings.reading.metadata:
        st.text(f"Joined: {file.name}")
        st.button("Remove it", on_click=session.change_reading, kwargs={"metadata": None})
    else:
        intake.metadata_uploader(session, "A table with a column of ids or file names")


def _columns(session: Session, guesses: tuple[Guess, ...]) -> None:
    if (sheets := _made(guesses, "sheet")) or session.settings.reading.sheet:
        _override(session, "sheet", "Sheet", sheets, _choices(sheets))
    if text := _made(guesses, "text_columns"):
        chosen = session.settings.reading.text_columns
        choices = _choices(text)
        st.multiselect(
            "Text columns",
            list(dict.fromkeys([*choices, *chosen])),
            help="Several are joined into one text. With none, the wordiest column is used.",
            **bound(
                "text-columns",
                list(chosen) or _values(text),
                lambda columns: session.change_reading(text_columns=tuple(columns)),
            ),
        )
    if ids := _made(guesses, "id_column"):
        _override(session, "id_column", "Id column (none numbers the rows)", ids, _choices(ids))


def _split(session: Session) -> None:
    split = session.settings.reading.split
    sample = session.source.sample
    split = split or (sample.split if sample else None)

    def choose(unit: str) -> None:
        session.change_reading(split={_GUESS: None, "words": _USUAL_WORDS}.get(unit, unit))

    st.selectbox(
        "Cut into passages",
        list(_SPLITS),
        format_func=_SPLITS.__getitem__,
        help="Each passage keeps its document's metadata, and names it in the column parent.",
        **bound("split", "words" if isinstance(split, int) else split or _GUESS, choose),
    )
    if isinstance(split, int):
        words = bound("split-words", split, lambda number: session.change_reading(split=number))
        st.number_input("Words to a passage", min_value=5, step=50, **words)


def _file_format(session: Session, guesses: tuple[Guess, ...], failed: bool) -> None:
    options = session.settings.reading
    layout = next(name for name, way in _LAYOUTS.items() if replace(options, **way) == options)
    st.selectbox(
        "The table holds",
        list(_LAYOUTS),
        **bound("layout", layout, lambda name: session.change_reading(**_LAYOUTS[name])),
    )
    for option, label, choices in (
        ("encoding", "Encoding", ENCODINGS),
        ("separator", "Separator", tuple(SEPARATORS)),
        ("header_row", "Header row (0 for none)", tuple(range(51))),
    ):
        if (made := _made(guesses, option)) or failed:
            _override(session, option, label, made, list(choices))


def _override(
    session: Session, option: str, label: str, made: list[Guess], choices: list[Any]
) -> None:
    chosen = getattr(session.settings.reading, option)
    guessed = f"{listed(_values(made), 3)} (guessed)" if made and chosen is None else "Guess"

    def choose(value: Any) -> None:
        # Another sheet or header has other columns.
        stale: dict[str, Any] = (
            {"text_columns": (), "id_column": None} if option != "id_column" else {}
        )
        session.change_reading(**stale, **{option: None if value == _GUESS else value})

    st.selectbox(
        label,
        list(dict.fromkeys([_GUESS, *choices, *([] if chosen is None else [chosen])])),
        format_func=partial(_label, guessed),
        # The guess is in the key, since a widget keeps the label that it was last shown with.
        **bound(f"read-{option}-{guessed}", _GUESS if chosen is None else chosen, choose),
    )


def _label(guessed: str, value: object) -> str:
    return guessed if value == _GUESS else str(value)


def _made(guesses: tuple[Guess, ...], option: str) -> list[Guess]:
    return [guess for guess in guesses if guess.option == option]


def _values(guesses: list[Guess]) -> list[str]:
    return list(dict.fromkeys(guess.value for guess in guesses))


def _choices(guesses: list[Guess]) -> list[str]:
    return list(dict.fromkeys(choice for guess in guesses for choice in guess.choices))
