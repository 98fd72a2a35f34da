"""Keep or leave out documents by their metadata."""

from functools import partial

import pandas as pd
import streamlit as st

from splogcore.reading.filters import condition_text, parse_conditions
from splogcore.ui.session.state import Session
from splogcore.ui.shared import condition_picker
from splogcore.ui.shared.keeping import keep_button
from splogcore.values.corpus import Corpus
from splogcore.values.wording import listed


def draw(session: Session, corpus: Corpus | None) -> None:
    where = session.settings.where
    for position, condition in enumerate(parse_conditions(where)):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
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
