"""Below the two maps: what moves most between them, and more on a selected document."""

from contextlib import suppress

import pandas as pd
import streamlit as st

from splogcore.analysis.alignment import Mover, Side, aligned, mover, movers
from splogcore.analysis.attribution import nearest_groups, suggested_apart
from splogcore.figures import snippets
from splogcore.latent.space import Space
from splogcore.latent.view import plane_view
from splogcore.study.stages import is_large
from splogcore.study.study import Study
from splogcore.ui import clickable, messages
from splogcore.ui.compare import scoreboard_panel
from splogcore.ui.session.state import Session
from splogcore.ui.shared import map_component
from splogcore.values.errors import SplogError
from splogcore.values.wording import counted

_MOVERS = 12


def draw(session: Session, study: Study, before: Side, after: Side) -> None:
    if len(chosen := map_component.selected_rows(session, *before)) == 1:
        _selected(session, study, before, after, int(chosen[0]))
    found, view = study.run(_movers, before[0], after[0]), before[1]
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


def sides_of(left: Space, right: Space) -> tuple[Side, Side]:
    view = plane_view(left)
    return (left, view), (right, aligned(right, plane_view(right), view))


def _movers(left: Space, right: Space) -> list[Mover]:
    return movers(*sides_of(left, right), _MOVERS)


def _selected(session: Session, study: Study, before: Side, after: Side, row: int) -> None:
    counts, name = before[0].counts, before[1].ids[row]
    _, distance, words = mover(before, after, row)
    title = st.empty()
    with title:
        messages.sentence(f"{name} moves {distance:.3f}", "title")
    if words:
        st.html(snippets.words_after("Moved by:", words))
    if not (column := scoreboard_panel.label_column(session, counts)):
        return
    nearest, apart = {}, ""
    with suppress(SplogError):
        apart = study.run(suggested_apart, before[0], column)
    for recipe_name, one in scoreboard_panel.recipes(study).items():
        with suppress(SplogError):
            groups = study.run(_nearest_groups, one, column, apart, is_large=is_large(counts))
            nearest[recipe_name] = groups["nearest"].iloc[row]
    if not (votes := pd.Series(nearest, dtype="str").replace("", None).value_counts()).empty:
        with title:
            verdict = (
                f"nearest {votes.index[0]} in {votes.iloc[0]} of {counted(len(nearest), 'recipe')}"
            )
            messages.sentence(f"{name}: {verdict}", "title")
        for group in dict.fromkeys([*votes.index, *nearest.values()]):
            under = ", ".join(name for name, found in nearest.items() if found == group)
            messages.sentence(f"{group or 'No direction'}: {under}", "aside")
        if apart:
            messages.sentence(f"It was left out with all that share its {apart}.", "aside")


def _nearest_groups(study: Study, column: str, apart: str) -> pd.DataFrame:
    return nearest_groups(study.space(), column, apart or None)
