"""What was read, what was set aside, and the documents as they came out."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from splogcore.ui import messages, widgets
from splogcore.values.corpus import Corpus
from splogcore.values.frames import with_metadata
from splogcore.values.messages import counted, shortened

_NAMED_IN_FULL = 8
_PREVIEW_DOCUMENTS, _PREVIEW_CHARACTERS = 1000, 1000


def draw(corpus: Corpus) -> None:
    receipt = corpus.receipt
    messages.title(receipt.summary)
    if receipt.how_read:
        messages.aside(receipt.how_read)
    is_long = len(receipt.set_aside) > _NAMED_IN_FULL
    _lines(receipt.set_aside_lines(), 3 if is_long else _NAMED_IN_FULL)
    if is_long:
        _listing("All that was set aside, and why", receipt.set_aside, ["name", "why"])
    _lines(receipt.notices, 3)
    if rows := receipt.unmatched_rows:
        _listing(f"{counted(len(rows), 'metadata row')} not matched", rows, ["row"])
    if pairs := receipt.duplicates:
        _listing(counted(len(pairs), "exact duplicate"), pairs, ["document", "same as"])
    _joined_columns(corpus)
    _preview(corpus)


def _joined_columns(corpus: Corpus) -> None:
    """Show a text that is made of several columns. The preview has room only for its start."""
    if len(columns := corpus.receipt.text_columns) < 2:
        return
    parts = [text.split("\n\n") for text in corpus.texts[:_PREVIEW_DOCUMENTS]]
    example = min(parts, key=lambda some: abs(len(some) - len(columns)))
    shown = " + ".join(f"“{shortened(part, 70)}”" for part in example[: len(columns)])
    messages.sentence(f"Each text is column {', then '.join(columns)}. For example: {shown}")


def _listing(title: str, rows: Sequence[object], columns: list[str]) -> None:
    with st.expander(title):
        frame = pd.DataFrame(list(rows), columns=columns)
        widgets.table(frame, 250)


def _preview(corpus: Corpus) -> None:
    head = slice(_PREVIEW_DOCUMENTS)
    texts = [shortened(text, _PREVIEW_CHARACTERS) for text in corpus.texts[head]]
    frame = with_metadata({"id": corpus.ids[head], "text": texts}, corpus.metadata.iloc[head])
    widgets.table(
        frame,
        470,
        column_config={
            "id": st.column_config.TextColumn(width=140),
            "text": st.column_config.TextColumn(width=300),
        },
    )
    which = "The documents" if len(frame) == len(corpus) else f"The first {len(frame):,} documents"
    hint = "Their counts are under Terms." if corpus.table else "Double-click a text to read more."
    st.caption(f"{which} as read. {hint}")


def _lines(lines: Sequence[str], in_sight: int) -> None:
    for line in lines[:in_sight]:
        messages.notices([line])
    messages.notices(lines[in_sight:])
