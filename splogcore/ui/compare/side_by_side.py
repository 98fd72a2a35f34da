"""Two recipes' maps, the second turned onto the first, and what moves between them."""

from collections.abc import Sequence
from dataclasses import asdict
from html import escape
from typing import Any

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from splogcore.analysis.alignment import Side, aligned
from splogcore.figures.map_scene import KEPT, packed_places
from splogcore.latent.fitting import default_preset
from splogcore.latent.view import project
from splogcore.transform.recipe import PRESETS, Recipe
from splogcore.transform.steps import STEPS
from splogcore.ui import messages, work
from splogcore.ui.compare import movers_panel
from splogcore.ui.map import map_component
from splogcore.ui.map.view_controls import colour_picker
from splogcore.ui.session import links
from splogcore.ui.session.link_format import RECIPE
from splogcore.ui.session.state import Session
from splogcore.values.counts import Counts
from splogcore.values.errors import SplogError, StepError

_OWN = "own"
_ROOM_BELOW = 70  # pixels: enough to show that there is more


def draw(session: Session, counts: Counts, toolbar: DeltaGenerator) -> None:
    is_full = default_preset(counts.corpus) != "balanced"  # IDF would erase such a table
    opened_on = session.opened_with.get(session.key)
    usual = "balanced" if opened_on and opened_on.preset != "balanced" else _OWN
    defaults = ("raw", _OWN) if is_full else ("tfidf", usual)
    names = [
        links.page_value(session, side, name, RECIPE)
        for side, name in zip(("left", "right"), defaults, strict=True)
    ]
    steps = [_steps(session, name) for name in names]
    columns = st.container(key="pair").columns(2)
    sides: list[Side] = []
    for n, column in enumerate(columns):
        with column:
            _picker(session, ("left", "right")[n], names[n], steps[n], steps[1 - n])
            try:
                # Only the neighbours need more than the two dimensions that are drawn.
                dimensions = session.settings.dimensions if session.settings.colour == KEPT else 2
                space = work.fit_of(session, counts, Recipe(**steps[n]), dimensions)
                sides.append((space, project(space)))
            except StepError as error:
                messages.error(str(error))
    if len(sides) < 2:
        return
    before, after = sides[0], (sides[1][0], aligned(*sides[1], sides[0][1]))
    with toolbar:
        colour_picker(session, before[1])
    _maps(session, before, after, columns, [_title(session, name) for name in names])
    for side, (space, _) in zip(("Left", "Right"), sides, strict=True):
        messages.notices([f"{side}: {erasure.notice}" for erasure in space.erasures])
    movers_panel.draw(session, before, after)


def _steps(session: Session, name: str | Recipe) -> dict[str, Any]:
    if name == _OWN:
        return session.settings.steps
    return asdict(Recipe.preset(name) if isinstance(name, str) else name)


def _title(session: Session, name: str | Recipe) -> str:
    if name == _OWN:
        return session.settings.preset or "your recipe"
    return name if isinstance(name, str) else "kept recipe"


def _picker(
    session: Session, side: str, name: str | Recipe, steps: dict[str, Any], other: dict[str, Any]
) -> None:
    def title(choice: str | Recipe) -> str:
        return _title(session, choice) + " (set in the sidebar)" * (choice == _OWN)

    def keep() -> None:
        session.page_values.update(left=session.settings.preset or Recipe(**steps))

    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        st.selectbox(
            f"{side.title()} recipe",
            list(dict.fromkeys([_OWN, *PRESETS, name])),
            format_func=title,
            label_visibility="collapsed",
            **links.page_widget(session, side, name),
        )
        if side == "right" and name == _OWN and steps != other and _is_legal(steps):
            about = "Then change a step in the sidebar, to see what it alone does."
            st.button("Copy to the left", size="small", help=about, on_click=keep)

    def spelled(steps: dict[str, Any], step: str) -> str:
        return f"power {steps['exponent']:g}" if steps[step] == "power" else str(steps[step])

    cells = []
    for step in STEPS:
        tag = "span" if spelled(steps, step.name) == spelled(other, step.name) else "mark"
        cells.append(
            f"<{tag}><small>{step.title}</small>{escape(spelled(steps, step.name))}</{tag}>"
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
    columns: Sequence[DeltaGenerator],
    titles: list[str],
) -> None:
    both = np.vstack([before[1].xy, after[1].xy])
    frame = [both.min(axis=0).tolist(), both.max(axis=0).tolist()]  # one scale for the two
    morph = packed_places(before[1].xy) | {"ends": titles}
    with columns[0]:
        map_component.draw(session, *before, "left", frame=frame, below=_ROOM_BELOW, padsMorph=True)
    with columns[1]:
        identity = before[0].fingerprint + after[0].fingerprint
        map_component.draw(
            session, *after, "right", identity, frame=frame, below=_ROOM_BELOW, morph=morph
        )
