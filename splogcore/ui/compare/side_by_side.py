"""Two recipes' maps, the second turned onto the first, and what moves between them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, astuple
from html import escape
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from splogcore.analysis.alignment import Mover, Side, aligned, movers, moves_of
from splogcore.analysis.attribution import left_out_together, nearest_groups
from splogcore.figures import snippets
from splogcore.figures.map_scene import packed_places
from splogcore.latent.fitting import default_recipe
from splogcore.latent.space import Space
from splogcore.latent.view import plane_view
from splogcore.settings.declared import KEPT, SETTINGS, Stage
from splogcore.settings.kinds import Text
from splogcore.study.stages import is_large
from splogcore.study.study import Study
from splogcore.transform.recipe import PRESETS, Recipe
from splogcore.transform.steps import STEPS
from splogcore.ui import clickable, messages, widgets
from splogcore.ui.compare import scoreboard_panel
from splogcore.ui.session import links
from splogcore.ui.session.state import Session
from splogcore.ui.shared import map_component, pinning
from splogcore.ui.shared.map_component import colour_picker
from splogcore.ui.streamlit_internals import Container
from splogcore.values.messages import SplogError, StepError, counted

_OWN = "own"
_ROOM_BELOW = 70  # pixels: enough to show that there is more
_MOVERS = 12


class _RecipeName(Text):
    """A preset, "own" for the one in the settings, or every step in order."""

    def parse(self, text: str) -> str | Recipe:
        if text in (_OWN, *PRESETS):
            return text
        steps = zip(asdict(Recipe()), text.split(","), strict=True)
        return Recipe(**{name: SETTINGS[name].kind.parse(value) for name, value in steps})

    def spell(self, value: str | Recipe) -> str:
        return value if isinstance(value, str) else ",".join(map(str, astuple(value)))


def draw(session: Session, study: Study, toolbar: Container) -> None:
    # IDF would erase such a table.
    is_full = default_recipe(study.counts().corpus) != Recipe.preset("balanced")
    usual = _OWN if session.source.defaults.preset == "balanced" else "balanced"
    defaults = ("raw", _OWN) if is_full else ("tfidf", usual)
    names = [
        links.page_value(session, side, name, _RecipeName())
        for side, name in zip(("left", "right"), defaults, strict=True)
    ]
    steps = [_steps(session, name) for name in names]
    columns = st.container(key="pair").columns(2)
    spaces = []
    for n, column in enumerate(columns):
        with column:
            _picker(session, ("left", "right")[n], names[n], steps[n], steps[1 - n])
            try:
                # Only the neighbours need more than the two dimensions that are drawn.
                dimensions = session.settings.dimensions if session.settings.colour == KEPT else 2
                spaces.append(study.changed(**steps[n], dimensions=dimensions).space())
            except StepError as error:
                messages.error(str(error))
    if len(spaces) < 2:
        return
    before, after = sides_of(*spaces)
    with toolbar:
        colour_picker(session, before[1])
    _maps(session, before, after, columns, [_title(session, name) for name in names])
    for side, space in zip(("Left", "Right"), spaces, strict=True):
        messages.notices([f"{side}: {erasure.notice}" for erasure in space.erasures])
    _movers_panel(session, study, before, after)


def _steps(session: Session, name: str | Recipe) -> dict[str, Any]:
    if name == _OWN:
        return session.settings.of(Stage.RECIPE)
    return asdict(Recipe.preset(name) if isinstance(name, str) else name)


def _title(session: Session, name: str | Recipe) -> str:
    if name == _OWN:
        return session.settings.preset or "your recipe"
    return name if isinstance(name, str) else "kept recipe"


def _picker(
    session: Session, side: str, name: str | Recipe, steps: dict[str, Any], other: dict[str, Any]
) -> None:
    def keep() -> None:
        session.page_values.update(left=session.settings.preset or Recipe(**steps))

    with widgets.row(wrap=False):
        titles = {one: _title(session, one) for one in (_OWN, *PRESETS, name)}
        titles[_OWN] += " (set in the sidebar)"
        widgets.choose(f"{side.title()} recipe", titles, **widgets.page_bound(session, side, name))
        if side == "right" and name == _OWN and steps != other and _is_legal(steps):
            about = "Then change a step in the sidebar, to see what it alone does."
            st.button("Copy to the left", size="small", help=about, on_click=keep)

    def step_text(steps: dict[str, Any], step: str) -> str:
        return f"power {steps['exponent']:g}" if steps[step] == "power" else str(steps[step])

    cells = []
    for step in STEPS:
        tag = "span" if step_text(steps, step.name) == step_text(other, step.name) else "mark"
        cells.append(
            f"<{tag}><small>{step.title}</small>{escape(step_text(steps, step.name))}</{tag}>"
        )
    st.html(f'<div class="splog-steps">{"".join(cells)}</div>')


def _is_legal(steps: dict[str, Any]) -> bool:
    try:
        Recipe(**steps)
    except SplogError:
        return False
    return True


def _maps(
    session: Session,
    before: Side,
    after: Side,
    columns: Sequence[Container],
    titles: list[str],
) -> None:
    both = np.vstack([before[1].xy, after[1].xy])
    frame = [both.min(axis=0).tolist(), both.max(axis=0).tolist()]  # one scale for the two
    morph = packed_places(before[1].xy) | {"ends": titles}
    with columns[0]:
        map_component.draw(session, *before, "left", frame=frame, below=_ROOM_BELOW, padsMorph=True)
        pinning.map_button(session, "left", f"The map by {titles[0]}", *before)
    with columns[1]:
        identity = before[0].fingerprint + after[0].fingerprint
        map_component.draw(
            session, *after, "right", identity, frame=frame, below=_ROOM_BELOW, morph=morph
        )
        pinning.map_button(session, "right", f"The map by {titles[1]}", *after)


def _movers_panel(session: Session, study: Study, before: Side, after: Side) -> None:
    if len(chosen := map_component.selected_rows(session, *before)) == 1:
        _selected(session, study, before, after, int(chosen[0]))
    found, view = study.run(_movers, before[0], after[0]), before[1]
    messages.title("The biggest movers" if found else "Nothing moves.")
    messages.aside(
        "Both maps show axes 1 and 2, however the Map page is turned. "
        "The right map is rotated or mirrored onto the left, which changes no radius, so what "
        "moves is real. The distance from the centre to the rim is 1."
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
    [(_, distance, words)] = moves_of(before, after, [row])
    title = st.empty()
    with title:
        messages.title(f"{name} moves {distance:.3f}")
    if words:
        st.html(snippets.words_after("Moved by:", words))
    if not (column := scoreboard_panel.label_column(session, counts)):
        return
    nearest, apart = {}, ""
    with suppress(SplogError):
        apart = study.run(left_out_together, before[0], column).column
    for recipe_name, one in scoreboard_panel.recipes(study).items():
        with suppress(SplogError):
            fitted = one.up_to(Stage.FIT)
            groups = study.run(_nearest_groups, fitted, column, is_large=is_large(counts))
            nearest[recipe_name] = groups["nearest"].iloc[row]
    if not (votes := pd.Series(nearest, dtype="str").replace("", None).value_counts()).empty:
        with title:
            verdict = (
                f"nearest {votes.index[0]} in {votes.iloc[0]} of {counted(len(nearest), 'recipe')}"
            )
            messages.title(f"{name}: {verdict}")
        for group in dict.fromkeys([*votes.index, *nearest.values()]):
            under = ", ".join(name for name, found in nearest.items() if found == group)
            messages.aside(f"{group or 'No direction'}: {under}")
        if apart:
            messages.aside(f"It was left out with all that share its {apart}.")


def _nearest_groups(study: Study, column: str) -> pd.DataFrame:
    return nearest_groups(study.space(), column)
