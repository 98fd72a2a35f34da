"""What counts as a term, and the terms that result."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from splogcore.counting.counter import default_min_docs
from splogcore.counting.languages import LANGUAGES
from splogcore.ui import messages
from splogcore.ui.state import Session, bound
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts
from splogcore.values.wording import counted


def draw(session: Session, corpus: Corpus, counts: Counts | None) -> None:
    if corpus.table:
        st.caption("This is a table of counts, so its columns are the terms.")
        return
    options = session.settings.counting

    def option(name: str, default: object) -> dict[str, Any]:
        return bound(
            f"count-{name}", options.get(name, default), partial(options.__setitem__, name)
        )

    lists = {"auto": "By the language of the text", "none": "None: keep every word", **LANGUAGES}
    st.selectbox(
        "Stop words", list(lists), format_func=lists.__getitem__, **option("stop_words", "auto")
    )
    st.number_input(
        "Minimum documents", min_value=1, **option("min_docs", default_min_docs(corpus))
    )
    st.number_input(
        "Most terms", min_value=1, value=None, placeholder="No limit", **option("max_terms", None)
    )
    st.toggle("Count numbers", **option("numbers", False))


def vocabulary(counts: Counts) -> None:
    messages.sentence(
        f"{counted(len(counts.terms), 'term')} in {counted(len(counts.rows), 'document')}.", "title"
    )
    messages.notices(counts.notices)
    frame = pd.DataFrame({"term": counts.terms, "count": counts.matrix.sum(axis=0)})
    st.dataframe(frame.sort_values("count", ascending=False), hide_index=True)
