"""Above the map: what is unusual about this view and what may mislead, each with a way out."""

from collections.abc import Callable
from dataclasses import fields
from functools import partial
from html import escape
from typing import NamedTuple

from splogcore.analysis.diagnoses import Remedy, findings
from splogcore.figures import snippets
from splogcore.figures.map_scene import sampling_notice
from splogcore.latent.fitting import held_out_notice
from splogcore.latent.space import Space
from splogcore.latent.view import View
from splogcore.reading.parts import ReadOptions
from splogcore.saving.settings import STARTING_POINTS
from splogcore.ui import clickable, work
from splogcore.ui.map.map_component import rows_named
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
    _show(lines, snippets.notices(notices, in_sight=1 if lines else 2))


def reminders(session: Session, has_failed: bool = False) -> None:
    """The choices that decide what is fitted, for a page with no map of them, or an error."""
    settings, lines = session.settings, _refits(session)
    if rows := settings.counting.get("rows"):
        undo = partial(settings.set_rows, "documents")
        lines["rows"] = _Line(f"The rows are {rows}.", "Set rows to documents", undo)
    if has_failed and settings.reading.drop_duplicates:
        undo = partial(session.change_reading, drop_duplicates=False)
        lines["copies"] = _Line("Exact copies are dropped.", "Keep the copies", undo)
    if lines:
        _show({f"departure {name}": line for name, line in lines.items()})


def _refits(session: Session, space: Space | None = None) -> dict[str, _Line]:
    settings, lines = session.settings, {}
    if settings.reading.ids:
        chosen = counted(len(settings.reading.ids), "chosen document")
        text = f"Refitted on {chosen} only: these are new axes."
        lines["ids"] = _Line(text, "Fit on all", partial(session.change_reading, ids=()))
    if conditions := settings.counting.get("hold_out"):
        text = (
            held_out_notice(space.counts)
            if space
            else f"Held out of the fit: {listed(conditions, 3)}."
        )
        lines["held"] = _Line(
            text, "Hold none out", partial(settings.set_counting, "hold_out", None)
        )
    return lines


def _show(lines: dict[str, _Line], below: str = "") -> None:
    html = "".join(
        f'<div class="splog-advice {name}" role="status"><p>{escape(text)}</p>'
        f"{snippets.button(name, escape(label))}</div>"
        for name, (text, label, _) in lines.items()
    )

    def act(name: str) -> None:
        if line := lines.get(name):
            line.action()

    clickable.draw("advice", html + below, act)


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
    lines |= _refits(session, space)
    if hidden := len(rows_named(space, view.points, session.hidden.get(view.points, ()))):
        text = f"{counted(hidden, view.noun)} hidden, but still part of the fit."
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
        rotated = counted(min(settings.rotate_dimensions, space.dimensions), "leading dimension")
        return f"Rotated within {rotated}, so that the axes read as topics. The fit is unchanged."
    ids = settings.toward
    subject = listed(ids, quoted=True) if len(ids) <= 2 else f"{len(ids):,} chosen points"
    return f"Turned to show the most of {subject}. The fit is unchanged, and the rings are exact."
