"""One document: its metadata, and its text or its counts."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from splogcore.analysis.words import counts_of
from splogcore.figures import snippets
from splogcore.figures.passages import as_counted, excerpts
from splogcore.latent.space import Space
from splogcore.latent.view import View
from splogcore.study.study import Study
from splogcore.ui import messages
from splogcore.ui.session.state import Session
from splogcore.values.arrays import Floats, Indices, highest
from splogcore.values.counts import Counts
from splogcore.values.frames import as_text
from splogcore.values.messages import shortened

_LONGEST_TEXT, _LARGEST_COUNTS = 250_000, 20


def facts(space: Space, view: View, row: int) -> None:
    known = [
        f"{name}: {shortened(value, 200)}"
        for name, column in view.metadata.iloc[[row]].items()
        if (value := as_text(column).iloc[0])
    ]
    if view.held_out[row]:
        known.append("held out of the fit")
    if view.points == "documents" and space.roster.copies[row]:
        known.append("a copy of another text, which is fitted in its place")
    if known:
        messages.aside(" · ".join(known))


def text(session: Session, space: Space, row: int, styles: dict[str, str]) -> None:
    """A document, with the terms in `styles` marked."""
    counts = space.counts
    if whole := counts.roster.text_of(row):
        start, has_struck = session.study.run(_marked, counts, row, tuple(styles.items()))
        if has_struck:
            messages.aside("What is struck through was not counted.")
        st.html(f'<p class="splog-text">{start}</p>')
    if len(whole) > _LONGEST_TEXT:
        messages.aside(f"The first {_LONGEST_TEXT:,} of {len(whole):,} characters.")
    if counts.corpus.table:
        messages.aside("Its largest counts")
        count_table(counts.terms, counts_of(space, "documents", row))


def _marked(counts: Counts, row: int, styles: tuple[tuple[str, str], ...]) -> tuple[str, bool]:
    whole = counts.roster.text_of(row)
    return as_counted(whole, dict(styles), counts.rules, slice(0, _LONGEST_TEXT))


def excerpt_rows(
    study: Study,
    counts: Counts,
    rows: Indices,
    words: Sequence[str],
    style: str = "shown",
    figures: Sequence[str] = (),
) -> str:
    """List documents as HTML, each with a passage round the `words`. A pick is its row."""
    lines = study.run(excerpts, counts, counts.roster.rows[rows], tuple(words), style)
    names = [counts.ids[row] for row in rows]
    return snippets.rows_of(zip(rows, names, figures or [""] * len(rows), lines, strict=True))


def largest(values: Floats, most: int) -> Indices:
    return highest(values, min(most, int(np.count_nonzero(values))))


def count_table(names: tuple[str, ...], values: Floats) -> None:
    rows = ((names[i], f"{values[i]:,.10g}") for i in largest(values, _LARGEST_COUNTS).tolist())
    st.html(snippets.table((), rows))
