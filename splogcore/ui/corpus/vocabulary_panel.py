"""The terms that counting kept: a table to search, and Zipf's curve."""

from functools import partial

import pandas as pd
import streamlit as st

from splogcore.counting.vocabulary import containing, vocabulary_of
from splogcore.figures.corpus_charts import zipf_plot
from splogcore.figures.screen_charts import CONFIG, plotly_figure
from splogcore.ui import messages, widgets
from splogcore.ui.session.state import Session
from splogcore.ui.shared import word_dialog
from splogcore.values.arrays import fingerprint_of
from splogcore.values.counts import Counts
from splogcore.values.messages import counted

_TALLEST = 460  # pixels


def draw(session: Session, counts: Counts) -> None:
    rows = counted(len(counts.roster.rows), counts.corpus.noun)
    sizes = f"{counted(len(counts.terms), 'term')} in {rows}."
    messages.title(sizes)
    messages.notices(counts.notices)
    vocabulary = vocabulary_of(counts)
    table, curve = st.columns([1.1, 1])
    with table:
        query = st.text_input(
            "Find a term", placeholder="Find a term", label_visibility="collapsed"
        )
        found = containing(vocabulary, query, counts.rules.language if counts.rules else "en")
        if found.empty:
            st.caption("No term holds that. It may be left out, too rare, or merged with another.")
        else:
            _table(session, counts, found, query)
    with curve:
        figure = zipf_plot(vocabulary, found if query.strip() else found[:0])
        st.plotly_chart(plotly_figure(figure, 400), config=CONFIG)
        st.caption(
            "Zipf's law expects the dashed line: twice the rank, half the count. "
            "Leaving out stop words flattens the top."
        )


def _table(session: Session, counts: Counts, found: pd.DataFrame, query: str) -> None:
    if not counts.rules:
        widgets.table(found, _TALLEST)
        return
    # Rows are picked by position, so other rows need another table.
    key = f"vocabulary-{fingerprint_of(counts.fingerprint, query)}"
    ticked = word_dialog.word_table(session, key, found, has_ticks=True, tallest=_TALLEST)
    chosen = tuple(found["term"].iloc[ticked])
    st.button(
        f"Ignore {counted(len(chosen), 'term')}" if chosen else "Tick terms to ignore them",
        key="ignore-ticked",
        disabled=not chosen,
        on_click=partial(session.change, ignore=session.settings.ignore + chosen),
    )
