"""Two recipes' maps, the second turned onto the first, and what moves between them."""

from collections.abc import Sequence
from dataclasses import asdict, astuple
from html import escape
from typing import Any

import numpy as np
import streamlit as st

from splogcore.analysis.alignment import Side
from splogcore.figures.map_scene import packed_places
from splogcore.latent.fitting import default_preset
from splogcore.settings.declared import KEPT, SETTINGS, Stage
from splogcore.settings.kinds import Text
from splogcore.study.study import Study
from splogcore.transform.recipe import PRESETS, Recipe
from splogcore.transform.steps import STEPS
from splogcore.ui import messages, widgets
from splogcore.ui.compare import movers_panel
from splogcore.ui.session import links
from splogcore.ui.session.state import Session
from splogcore.ui.shared import map_component, pinning
from splogcore.ui.shared.map_component import colour_picker
from splogcore.ui.streamlit_internals import Container
from splogcore.values.errors import SplogError, StepError

_OWN = "own"
_ROOM_BELOW = 70  # pixels: enough to show that there is more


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
    is_full = default_preset(study.counts().corpus) != "balanced"  # IDF would erase such a table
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
    before, after = movers_panel.sides_of(*spaces)
    with toolbar:
        colour_picker(session, before[1])
    _maps(session, before, after, columns, [_title(session, name) for name in names])
    for side, space in zip(("Left", "Right"), spaces, strict=True):
        messages.notices([f"{side}: {erasure.notice}" for erasure in space.erasures])
    movers_panel.draw(session, study, before, after)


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
            **widgets.page_bound(session, side, name),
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
