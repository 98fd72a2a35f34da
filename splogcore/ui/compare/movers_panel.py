"""Below the two maps: what moves most between them, and more on a selected document."""

import pandas as pd
import streamlit as st

from splogcore.analysis.alignment import Side, mover, movers
from splogcore.analysis.attribution import nearest_groups
from splogcore.figures import snippets
from splogcore.transform.recipe import Recipe
from splogcore.ui import clickable, messages, work
from splogcore.ui.compare import scoreboard_panel
from splogcore.ui.map import map_component
from splogcore.ui.session.state import Session
from splogcore.values.counts import Counts
from splogcore.values.errors import SplogError
from splogcore.values.wording import counted

_MOVERS = 12


def draw(session: Session, before: Side, after: Side) -> None:
    if len(rows := map_component.selected_rows(session, *before)) == 1:
        _selected(session, before, after, int(rows[0]))
    _movers(session, before, after)


def _movers(session: Session, before: Side, after: Side) -> None:
    key = before[0].fingerprint, after[0].fingerprint, "movers"
    found, view = work.cached(session, key, lambda: movers(before, after, _MOVERS)), before[1]
    messages.sentence("The biggest movers" if found else "Nothing moves.", "title")
    messages.sentence(
        "Both maps show axes 1 and 2, however the Map page is turned. "
        "The right map is rotated or mirrored onto the left, which changes no radius, so what "
        "moves is real. The distance from the centre to the rim is 1.",
        "aside",
    )
    rows = (
        (row, view.ids[row], f"moved {distance:.3f}", snippets.marks(words))
        for row, distance, words in found
    )
    clickable.draw(
        "movers",
        f'<div class="splog-columns">{snippets.rows_of(rows)}</div>',
        lambda row: session.select((view.ids[int(row)],), "documents"),
    )


def _selected(session: Session, before: Side, after: Side, row: int) -> None:
    counts, name = before[0].counts, before[1].ids[row]
    _, distance, words = mover(before, after, row)
    title = st.empty()
    with title:
        messages.sentence(f"{name} moves {distance:.3f}", "title")
    if words:
        st.html(f'<p class="splog-aside">Moved by: {snippets.marks(words)}</p>')
    if not (column := scoreboard_panel.label_column(session, counts)):
        return
    nearest = {}
    for recipe_name, recipe in scoreboard_panel.recipes(session).items():
        try:
            groups = _nearest_groups(session, counts, recipe, column)
        except SplogError:
            continue
        nearest[recipe_name] = groups.iloc[row]
    if not (votes := pd.Series(nearest, dtype="str").replace("", None).value_counts()).empty:
        with title:
            verdict = (
                f"nearest {votes.index[0]} in {votes.iloc[0]} of {counted(len(nearest), 'recipe')}"
            )
            messages.sentence(f"{name}: {verdict}", "title")
        for group in dict.fromkeys([*votes.index, *nearest.values()]):
            under = ", ".join(name for name, found in nearest.items() if found == group)
            messages.sentence(f"{group or 'No direction'}: {under}", "aside")


def _nearest_groups(session: Session, counts: Counts, recipe: Recipe, column: str) -> pd.Series:
    dimensions = session.settings.dimensions

    def find() -> pd.DataFrame:
        return nearest_groups(work.fit_of(session, counts, recipe, dimensions), column)

    key = counts.fingerprint, recipe, dimensions, "nearest group", column
    return work.cached(session, key, find)["nearest"]
