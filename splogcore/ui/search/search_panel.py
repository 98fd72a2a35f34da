"""A query on the map, and its results by LSA beside those by matching words."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from splogcore.analysis.best_sentences import best_sentences
from splogcore.analysis.search import (
    Queries,
    direction_of,
    similarities,
    typed_query,
    word_similarities,
)
from splogcore.figures import map_scene, snippets
from splogcore.figures.passages import highlighted, richest_passage
from splogcore.latent.space import Space
from splogcore.latent.view import View, seen_like
from splogcore.settings.kinds import Text
from splogcore.ui import clickable, messages, widgets
from splogcore.ui.session import links
from splogcore.ui.session.state import Session
from splogcore.ui.shared import document_panel, keeping, map_component, pinning
from splogcore.ui.widgets import bound
from splogcore.ui.work import ShownMap
from splogcore.values.arrays import Floats, Indices, Mask, highest
from splogcore.values.messages import counted, percent, shortened

_LISTED, _JOINED, _BEGINNING = 10, 5, 200
_MOST_MARKED, _EXCERPT = 30, 160
# A pasted text would stay in the browser's history, and servers refuse a long address.
_LONGEST_LINKED = 300
_MOST_OFFERED = 8
_NOTHING_DISCARDED = (
    "Every dimension is kept, so LSA ranks much as matching words does. Keep fewer, and it can "
    "find documents that share no word with the query."
)


class _IfShort(Text):
    def spell(self, value: str) -> str:
        return value if len(value) <= _LONGEST_LINKED else ""


def draw(session: Session, picture: ShownMap) -> None:
    def ask(text: str) -> None:
        session.page_values["q"] = text
        session.select((), "documents")

    space, view = picture.space, picture.view
    text = links.page_value(session, "q", "", _IfShort())
    with widgets.row("query-row", wrap=False):
        st.text_input(
            "Query",
            placeholder="Type some words or paste a whole text, then press Enter",
            label_visibility="collapsed",
            **bound("page-q", text, ask),
        )
        st.markdown("Dimensions", width="content")
        plain = {"label_visibility": "collapsed", "width": 130, "required": True}
        widgets.setting(session, "dimensions", space.dimensions, None, **plain)
    notes = st.container(key="notes")
    with st.container(horizontal=True, wrap=False, key="stage"):
        stage, results = st.container(key="svd-side"), st.container(key="results", gap="xsmall")
    marks = {}
    if text.strip():
        query, told = picture.study.run(typed_query, space.unlabelled, text)
        notices = list(told)
        if space.shares.sum() > 1 - 1e-9 and not space.sides:
            notices.append(_NOTHING_DISCARDED)
        if len(text) > _LONGEST_LINKED:
            notices.append("This query is too long to go in the link.")
        with notes:
            messages.notices(notices)
        if query.have_direction[0]:
            placed = seen_like(view, replace(space, documents=direction_of(space, query)))
            with results:
                found = _results(session, space, query, view, placed)
            marks = map_scene.query_mark(placed, view, found)
    else:
        with results:
            messages.aside(
                "LSA lists the documents that point the same way as your words, even if they have "
                "none of them. Put a minus before a word to count it against: bank -river."
            )
    with stage:
        map_component.draw(session, space, view, marks=marks)


def _results(session: Session, space: Space, query: Queries, view: View, placed: View) -> Indices:
    """List the best documents, and return those to join to the query on the map."""
    is_wanted = query.counts.data > 0
    wanted = query.counts.indices[is_wanted]
    strongest = wanted[np.argsort(-query.cells.data[is_wanted])[:_MOST_MARKED]]
    styles = {space.terms.ids[column]: "shown" for column in strongest.tolist()}
    if len(rows := map_component.selected_rows(session, space, view)) == 1:
        with st.container(horizontal=True, gap="xsmall"):
            back = partial(session.select, (), "documents")
            st.button("Back to the results", size="small", on_click=back)
            keeping.for_document(session, space, view, int(rows[0]))
    else:
        kept = placed.shown[0] + placed.hidden[0]
        cosines = (
            f"these cosines use the {percent(kept)} in {counted(space.dimensions, 'dimension')}."
        )
        messages.aside(
            f"The star is your query's direction. The map shows {percent(placed.shown[0])} of it; "
            + (cosines if query.vectors is None else "these scores use the model's whole vectors.")
        )
        st.html(snippets.words_after("Every use of", list(styles)[:_MOST_OFFERED]))
    [by_lsa] = similarities(space, query)
    best = highest(by_lsa, _LISTED)
    if len(rows) == 1:
        messages.title(view.ids[rows[0]])
        document_panel.facts(space, view, int(rows[0]))
        document_panel.text(session, space, int(rows[0]), styles)
        return best[:_JOINED]
    by_words = word_similarities(space, query)[0]
    shares_a_word = space.counts.matrix[:, wanted].sum(axis=1) > 0
    matching = np.argsort(-by_words, kind="stable")
    lists = {
        "LSA" if query.vectors is None else "By meaning": (best, by_lsa),
        "Matching words": (matching[shares_a_word[matching]][:_LISTED], by_words),
    }
    _keeping(session, space, by_lsa, shares_a_word)
    shown = np.unique(np.concatenate([found for found, _ in lists.values()]))
    text = session.page_values["q"]
    lines = session.study.run(_excerpts, space.unlabelled, text, shown, tuple(styles))
    html = "".join(
        f"<div><h6>{title}</h6>{_ranking(space, lines, found, cosines, shares_a_word)}</div>"
        for title, (found, cosines) in lists.items()
    )
    clickable.draw(
        "rankings",
        f'<div class="splog-rankings">{html}</div>',
        lambda row: session.select((view.ids[int(row)],), "documents"),
    )
    return best[:_JOINED]


def _keeping(session: Session, space: Space, by_lsa: Floats, shares_a_word: Mask) -> None:
    def table() -> pd.DataFrame:
        texts = (counts.corpus.texts[row] for row in counts.roster.rows[order[:_LISTED]].tolist())
        begins = [shortened(" ".join(text[:_BEGINNING].split()), _BEGINNING - 20) for text in texts]
        best = order[:_LISTED]
        return pd.DataFrame({"name": ids[best], "cosine": by_lsa[best], "begins": begins})

    counts, query = space.counts, shortened(session.page_values["q"])
    ids, order = np.array(counts.ids, object), np.argsort(-by_lsa, kind="stable")
    with st.container(horizontal=True, gap="xsmall"):
        most = min(_LISTED, len(ids))
        keeping.keep_button(
            session, "nearest", ids[order[:most]].tolist(), query, f"Keep the nearest {most}"
        )
        matching = ids[shares_a_word].tolist()
        keeping.keep_button(
            session, "matching", matching, query, f"Keep all {len(matching):,} that match"
        )
        pinning.table_button(
            session, "search", f"Nearest to “{query}”", table, ("begins",), size="small"
        )


def _excerpts(space: Space, text: str, rows: Indices, terms: tuple[str, ...]) -> dict[int, str]:
    styles, rules = dict.fromkeys(terms, "shown"), space.counts.rules
    sentences = best_sentences(space, typed_query(space, text)[0], rows)
    passages = (richest_passage(one, styles, rules, _EXCERPT) for one in sentences)
    return {
        row: highlighted(one, styles, rules)
        for row, one in zip(rows.tolist(), passages, strict=True)
    }


def _ranking(
    space: Space, lines: dict[int, str], rows: Indices, cosines: Floats, shares_a_word: Mask
) -> str:
    def below(row: int) -> str:
        unshared = "" if shares_a_word[row] else '<mark class="lost">no word in common</mark> '
        return unshared + lines[row]

    ids = space.counts.ids
    return snippets.rows_of((i, ids[i], f"{cosines[i]:.2f}", below(i)) for i in rows.tolist())
