"""Above the map: what is unusual about this view and what may mislead, each with a way out."""

from collections.abc import Callable
from dataclasses import fields
from functools import partial
from html import escape
from typing import NamedTuple

import streamlit as st

from splogcore.analysis.diagnoses import Remedy, findings
from splogcore.figures import snippets
from splogcore.figures.map_scene import sampling_notice
from splogcore.latent.fitting import held_out_notice
from splogcore.latent.space import Space
from splogcore.latent.view import View
from splogcore.reading.parts import ReadOptions
from splogcore.saving.settings import STARTING_POINTS
from splogcore.ui import clickable, work
from splogcore.ui.session.state import Session
from splogcore.values.wording import counted, listed

_IN_SIGHT = 2


class _Line(NamedTuple):
    text: str
    label: str
    action: Callable[..., None]


def draw(session: Session, space: Space, view: View, diagnose: bool = True) -> None:
    """As one element: Streamlit removes spare ones late, and the map would be redrawn each time."""
    lines = {f"departure {name}": line for name, line in _departures(session, space, view).items()}
    for code, (message, remedy) in [*findings(space, view).items()][: _IN_SIGHT * diagnose]:
        lines[f"diagnosis {code}"] = _Line(message, remedy.label, partial(_apply, session, remedy))
    said = [line.text for line in lines.values()]
    notices = [
        line for line in (*sampling_notice(view), *work.notices(space, view)) if line not in said
    ]
    html = "".join(
        f'<div class="splog-advice {name}" role="status"><p>{escape(text)}</p>'
        f"{snippets.button(name, escape(label))}</div>"
        for name, (text, label, _) in lines.items()
    )

    def act(name: str) -> None:
        if line := lines.get(name):
            line.action()

    clickable.draw("advice", html + snippets.notices(notices, in_sight=1 if lines else 2), act)


def ways_back(session: Session) -> None:
    """For when there is no map, perhaps because of one of these."""
    settings = session.settings
    if settings.reading.ids:
        st.button("Fit on all", on_click=session.change_reading, kwargs={"ids": ()})
    if settings.counting.get("hold_out"):
        st.button("Hold none out", on_click=settings.set_counting, args=("hold_out", None))
    if settings.counting.get("rows"):
        st.button("Set rows to documents", on_click=settings.set_rows, args=("documents",))


def _apply(session: Session, remedy: Remedy) -> None:
    settings = session.settings
    for name, value in remedy.changes.items():
        if name in settings.steps:
            settings.steps[name] = value
        elif name in (option.name for option in fields(ReadOptions)):
            session.change_reading(**{name: value})
        elif name == "hold_out":
            settings.set_counting(name, value)
        else:
            session.set(name, value)


def _departures(session: Session, space: Space, view: View) -> dict[str, _Line]:
    settings, lines = session.settings, {}
    if settings.is_turned:
        lines["turn"] = _Line(_turn(session, space, view), "Back to axes 1 and 2", settings.turn)
    if settings.reading.ids:
        chosen = counted(len(settings.reading.ids), "chosen document")
        text = f"Refitted on {chosen} only: these are new axes."
        lines["ids"] = _Line(text, "Fit on all", partial(session.change_reading, ids=()))
    if space.counts.held_out.any():
        undo = partial(settings.set_counting, "hold_out", None)
        lines["held"] = _Line(held_out_notice(space.counts), "Hold none out", undo)
    if hidden := session.hidden.get(view.points):
        text = f"{counted(len(hidden), view.noun)} hidden, but still part of the fit."
        lines["unseen"] = _Line(text, "Show all", session.hidden.clear)
    if settings.preset in ("style", "delta") and (rules := space.counts.rules) and rules.stop_words:
        text = "This recipe is for authorship, but the little words that mark a style are left out."
        count = partial(settings.counting.update, STARTING_POINTS["Style"].counting)
        lines["style"] = _Line(text, "Count the commonest 100 words", count)
    return lines


def _turn(session: Session, space: Space, view: View) -> str:
    settings = session.settings
    if settings.separate:
        return view.notices[0]
    if settings.rotate:
        rotated = min(settings.rotate_dimensions, space.dimensions)
        return f"The first {rotated} axes are rotated to read as topics. The fit is unchanged."
    ids = settings.toward
    subject = listed(ids, quoted=True) if len(ids) <= 2 else f"{len(ids):,} chosen points"
    return f"Turned to show the most of {subject}. The fit is unchanged, and the rings are exact."
