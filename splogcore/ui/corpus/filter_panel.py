"""Keep or leave out documents by their metadata."""

from functools import partial

import pandas as pd
import streamlit as st

from splogcore.reading.filters import parse_conditions, spelled
from splogcore.reading.parts import Condition
from splogcore.ui.session.state import Session
from splogcore.values.corpus import Corpus
from splogcore.values.frames import as_text

_RELATIONS = {
    "=": "is",
    "!=": "is not",
    ">=": "is at least",
    "<=": "is at most",
    ">": "is over",
    "<": "is under",
}
_MOST_VALUES = 5000


def draw(session: Session, corpus: Corpus | None) -> None:
    where = session.settings.where
    for position, (column, relation, value) in enumerate(parse_conditions(where)):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            st.text(f"{column} {_RELATIONS[relation]} {value or '(blank)'}", width="stretch")
            remove = partial(session.change, where=where[:position] + where[position + 1 :])
            st.button("Remove", size="small", key=f"unfilter-{position}", on_click=remove)
    if corpus is None:
        return
    if corpus.metadata.columns.empty:
        st.caption("These documents have no metadata to go by.")
    else:
        _new_condition(session, corpus.metadata)


def _new_condition(session: Session, metadata: pd.DataFrame) -> None:
    conditions = parse_conditions(session.settings.where)
    column = st.selectbox("Keep documents whose", list(metadata.columns))
    is_text = pd.api.types.is_string_dtype(metadata[column])
    relation = st.selectbox(
        "Relation",
        list(_RELATIONS)[: 2 if is_text else None],
        format_func=_RELATIONS.__getitem__,
        label_visibility="collapsed",
    )
    cells = metadata[column].drop_duplicates().sort_values()
    label, key = "Values", f"filter-{column}-{relation}-{len(conditions)}"
    if relation in ("=", "!="):
        values = st.multiselect(
            label,
            as_text(cells).tolist()[:_MOST_VALUES],
            format_func=lambda value: value or "(blank)",
            label_visibility="collapsed",
            wrap=False,  # or it shrinks on losing focus, and the button moves from under a click
            accept_new_options=len(cells) > _MOST_VALUES,
            key=key,
        )
    else:
        bound = st.selectbox(
            label,
            as_text(cells.dropna()).tolist()[:_MOST_VALUES],
            index=None,
            label_visibility="collapsed",
            accept_new_options=True,
            key=key,
        )
        values = [bound] if bound else []
    # A new choice of values narrows the last one; beside it, it would only repeat it.
    kept = [old for old in conditions if not (old[:2] == (column, "=") and relation == "=")]
    where = tuple(map(spelled, kept + [Condition(column, relation, value) for value in values]))
    st.button("Keep only these", disabled=not values, on_click=partial(session.change, where=where))
