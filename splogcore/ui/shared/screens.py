"""The zoom, the groups switched off and the period on the Map page.

The browser changes them at once and tells us afterwards, with no step of Undo and no new run of
the page. They are the page's own values, so links and pins hold them.
"""

from collections.abc import Hashable
from typing import Any, NamedTuple

import streamlit as st

from splogcore.figures.screen import Screen, Zoom
from splogcore.settings.kinds import Names, Text
from splogcore.ui import components, streamlit_internals
from splogcore.ui.session import links
from splogcore.ui.session.state import Session

ZOOMS = {"map": "zoom", "umap": "umap-zoom"}  # by the map's key


class _Window(Text):
    def parse(self, text: str) -> Zoom:
        return Zoom.parse(text)


class _Known(NamedTuple):
    value: Any
    context: Hashable = None  # what the value was chosen for
    asks: int = 0  # how often the browser was asked to take a value of ours


def current(session: Session, key: str = "map") -> Screen:
    values = session.page_values
    picture, named = st.session_state.get(f"named-{ZOOMS[key]}", (None, None))
    is_of_this = picture == _known().get(ZOOMS[key], _Known(None)).context
    zoom, off, period = values.get(ZOOMS[key]), values.get("off", ()), values.get("period", "")
    return Screen(zoom, off, period, named if is_of_this else None)


def scene_for(session: Session, key: str, picture: str, colour: str) -> dict[str, Any]:
    """Give the browser the zoom, the switches and the period to take up.

    A zoom belongs to its `picture`, and comes back by Undo. A switch belongs to its `colour`.
    """
    asks = {
        "zoom": _settle(session, ZOOMS[key], None, _Window(), picture, session.has_moved),
        "off": _settle(session, "off", (), Names(), (session.key, colour), True),
        "period": _settle(
            session, "period", "", Text(), (session.key, session.settings.path), True
        ),
    }
    return current(session, key).to_scene(**asks) | {"name": ZOOMS[key]}


def _known() -> dict[str, _Known]:
    known: dict[str, _Known] = st.session_state.setdefault("screens-known", {})
    return known


def _settle(
    session: Session, name: str, default: Any, kind: Text, context: Hashable, returns: bool
) -> int:
    """Decide one of the screen's values, and return how often the browser was asked to take it.

    A value from a link holds. Otherwise it is dropped when its `context` changes, and if it
    `returns`, the one that was last chosen for the new context comes back.
    """
    last, is_linked = _known().get(name, _Known(default)), name in session.unread_link
    value = links.page_value(session, name, default, kind)
    is_asked = is_linked or value != last.value
    if not is_asked and context != last.context:
        earlier = st.session_state.setdefault("screens-earlier", {})
        earlier[name, last.context] = value
        wanted = earlier.pop((name, context), default)
        wanted = wanted if returns else default
        # The browser frames a new picture by itself.
        is_asked = wanted != (default if name in ZOOMS.values() else value)
        session.page_values[name] = value = wanted
    _known()[name] = _Known(value, context, last.asks + is_asked)
    return last.asks + is_asked


@st.fragment
def listen(session: Session, is_watched: bool) -> None:
    """Hear the map's zoom and switches. If it `is_watched`, the rest of the page follows them."""

    def hear(screens: dict[str, Any]) -> None:
        before = current(session)
        for name, told in screens.items():
            if name not in _known() or told["picture"] != _known()[name].context:
                continue
            named = tuple(row for row in told.get("named") or () if isinstance(row, int))
            st.session_state[f"named-{name}"] = told["picture"], named
            try:
                zoom = Zoom.parse(told["zoom"])
            except ValueError:
                zoom = None
            values = {name: zoom, "off": tuple(told["off"]), "period": told["period"]}
            for one, value in values.items():
                session.page_values[one], _known()[one] = value, _known()[one]._replace(value=value)
        st.session_state["screen-heard"] = before[1:3] != current(session)[1:3]

    components.mount("screen", "screen", told=hear)
    is_sifted = st.session_state.pop("screen-heard", None)
    if is_sifted is not None and streamlit_internals.is_fragment_run():
        if is_watched:
            st.rerun()
        if is_sifted:  # the browser puts a zoom in the address by itself
            links.show(session)
