"""Beside the map: the text and shares of one point, or a list of several."""

from html import escape

import numpy as np
import pandas as pd
import streamlit as st

from splogcore.latent.space import Space
from splogcore.latent.view import View
from splogcore.ui import messages
from splogcore.ui.map_component import selected_rows
from splogcore.ui.state import Session
from splogcore.values.arrays import Indices, Sparse, fingerprint_of
from splogcore.values.frames import as_text
from splogcore.values.wording import counted, percent, shortened

_WIDTH = 320
_LONGEST_TEXT = 250_000
_LARGEST_COUNTS = 20


def draw(session: Session, space: Space, view: View) -> None:
    rows = selected_rows(session, view)
    if not rows.size:
        return
    with st.container(width=_WIDTH, key="selection", gap="xsmall"):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            several = counted(len(rows), view.points.removesuffix("s"))
            messages.sentence(view.ids[rows[0]] if len(rows) == 1 else several, "title")
            st.button("Close", size="small", on_click=session.select, args=((),))
        row = int(rows[0]) if len(rows) == 1 else _listing(view, rows)
        if row is not None:
            _shares(space, view, row)
            (_document if view.points == "documents" else _term)(space, row)


def _listing(view: View, rows: Indices) -> int | None:
    """List the points, and return the one that the visitor opens."""
    lost = view.lost[rows]
    messages.sentence(f"On average {percent(lost.mean())} lost. Click one to open it.", "aside")
    event = st.dataframe(
        pd.DataFrame({"name": [view.ids[row] for row in rows], "lost": 100 * lost}),
        hide_index=True,
        height=messages.table_height(rows, 270),
        column_config={"lost": st.column_config.NumberColumn(format="%.1f%%", width=60)},
        on_select="rerun",
        selection_mode="single-cell",
        key=f"listing-{fingerprint_of(rows)}",
    )
    if not (cells := event["selection"]["cells"]):
        return None
    row = int(rows[cells[0][0]])
    messages.sentence(view.ids[row], "title")
    return row


def _shares(space: Space, view: View, row: int) -> None:
    others = counted(max(space.dimensions - 2, 0), "other kept dimension")
    parts = (
        ("shown", view.shown[row], "on this map"),
        ("hidden", view.hidden[row], f"in {others}"),
        ("discarded", view.discarded[row], f"beyond the {space.dimensions:,} kept"),
    )
    bar = "".join(f'<i class="{name}" style="width:{share:.3%}"></i>' for name, share, _ in parts)
    key = "".join(
        f'<li><i class="{name}"></i><b>{escape(percent(share, exact=True))} {name}</b> {where}</li>'
        for name, share, where in parts
    )
    st.html(f'<div class="splog-shares"><div aria-hidden="true">{bar}</div><ul>{key}</ul></div>')
    if view.erased[row]:
        messages.notices(["The recipe erased it, so its place says nothing about it."])


def _document(space: Space, row: int) -> None:
    counts = space.counts
    corpus, position = counts.corpus, counts.rows[row]
    facts = [
        f"{name}: {shortened(value, 200)}"
        for name, column in corpus.metadata.iloc[[position]].items()
        if (value := as_text(column).iloc[0])
    ]
    if facts:
        messages.sentence(" · ".join(facts), "aside")
    if text := corpus.texts[position]:
        messages.sentence(text[:_LONGEST_TEXT], "text")
    if len(text) > _LONGEST_TEXT:
        messages.sentence(f"The first {_LONGEST_TEXT:,} of {len(text):,} characters.", "aside")
    if corpus.table:
        _largest("Its largest counts", counts.terms, counts.matrix[[row]])


def _term(space: Space, row: int) -> None:
    column = space.counts.matrix[:, [row]].T.tocsr()
    uses = f"Counted {column.sum():,.10g} times in {counted(column.nnz, 'document')}. Most in:"
    _largest(uses, space.documents.ids, column)


def _largest(title: str, names: tuple[str, ...], cells: Sparse) -> None:
    top = np.argsort(-cells.data, kind="stable")[:_LARGEST_COUNTS]
    lines = (
        f"<tr><td>{escape(names[cells.indices[i]])}</td><td>{cells.data[i]:,.10g}</td></tr>"
        for i in top
    )
    messages.sentence(title, "aside")
    st.html(f'<table class="splog-counts">{"".join(lines)}</table>')
