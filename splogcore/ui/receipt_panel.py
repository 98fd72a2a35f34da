"""What was read, what was set aside, and the documents as they came out."""

import pandas as pd
import streamlit as st

from splogcore.ui import messages
from splogcore.values.corpus import Corpus
from splogcore.values.frames import with_metadata
from splogcore.values.wording import shortened

_NAMED_IN_FULL = 8
_PREVIEW_DOCUMENTS, _PREVIEW_CHARACTERS = 1000, 1000


def draw(corpus: Corpus) -> None:
    receipt = corpus.receipt
    messages.sentence(receipt.summary, "title")
    if len(receipt.set_aside) > _NAMED_IN_FULL:
        aside = pd.DataFrame(receipt.set_aside, columns=["set aside", "why"])
        st.dataframe(aside, hide_index=True, height=180)
    else:
        lines = [f"Set aside {name}: {reason}" for name, reason in receipt.set_aside]
        messages.notices(lines, in_sight=_NAMED_IN_FULL)
    messages.notices(receipt.notices)
    _preview(corpus)


def _preview(corpus: Corpus) -> None:
    head = slice(_PREVIEW_DOCUMENTS)
    texts = [shortened(text, _PREVIEW_CHARACTERS) for text in corpus.texts[head]]
    frame = with_metadata({"id": corpus.ids[head], "text": texts}, corpus.metadata.iloc[head])
    st.dataframe(
        frame,
        hide_index=True,
        height=min(480, 35 * len(frame) + 38),
        placeholder="",
        column_config={"text": st.column_config.TextColumn(width=380)},
    )
    which = "The documents" if len(frame) == len(corpus) else f"The first {len(frame):,} documents"
    st.caption(f"{which} as read. Double-click a text to see more of its start.")
