"""The zoom, the groups switched off and the period on the Map page.

The browser changes them at once and tells us afterwards, with no step of Undo and no new run of
the page. They are the page's own values, so links and pins hold them.
"""

from collections.abc import Hashable
from typing import Any, NamedTuple

import streamlit as st

from splogcore.figures.browser import loader
from splogcore.figures.screen import Screen, Zoom
from splogcore.settings.kinds import Names, Text
from splogcore.ui import streamlit_internals
from splogcore.ui.session import links
from splogcore.ui.session.state import Session

ZOOMS = {"map": "zoom", "umap": "umap-zoom"}  # by the map's key
_LOADER = loader("screen.js")
_KEY = "screen"


class _Window(Text):
    def parse(self, text: str) -> Zoom:
        return Zoom.parse(text)


class _Known(NamedTuple):
    value: Any
    context: Hashable = None  # what the value was chosen for
    asks: int = 0  # how often the browser was asked to take a value of ours


def current(session: Session, key: str = "map") -> Screen:
    values = session.page_values
    return Screen(values.get(ZOOMS[key]), values.get("off", ()), values.get("period", ""))


def scene_for(session: Session, key: str, picture: str, colour: str) -> dict[str, Any]:
    """A zoom lasts as long as its `picture`, and a switch as long as its `colour`."""
    asks = {
        "zoom": _settle(session, ZOOMS[key], None, _Window(), picture),
        "off": _settle(session, "off", (), Names(), (session.key, colour)),
        "period": _settle(session, "period", "", Text(), (session.key, session.settings.path)),
    }
    return current(session, key).to_scene(**asks) | {"name": ZOOMS[key]}


def _known() -> dict[str, _Known]:
    known: dict[str, _Known] = st.session_state.setdefault("screens-known", {})
    return known


def _settle(session: Session, name: str, default: Any, kind: Text, context: Hashable) -> int:
    last, is_linked = _known().get(name, _Known(default)), name in session.unread_link
    value = links.page_value(session, name, default, kind)
    is_asked = is_linked or value != last.value
    if not is_asked and context != last.context and value != default:
        # The browser frames a new picture by itself.
        value, is_asked = default, name not in ZOOMS.values()
        del session.page_values[name]
    _known()[name] = _Known(value, context, last.asks + is_asked)
    return last.asks + is_asked


@st.fragment
def listen(session: Session, is_watched: bool) -> None:
    """Hear the map's zoom and switches. If it `is_watched`, the rest of the page follows them."""

    def hear() -> None:
        before = current(session)
        for name, told in (st.session_state[_KEY].get("told") or {}).items():
            if name not in _known() or told["picture"] != _known()[name].context:
                continue
            try:
                zoom = Zoom.parse(told["zoom"])
            except ValueError:
                zoom = None
            for one, value in {
                name: zoom,
                "off": tuple(told["off"]),
                "period": told["period"],
            }.items():
                session.page_values[one], _known()[one] = value, _known()[one]._replace(value=value)
        st.session_state["screen-heard"] = before[1:] != current(session)[1:]

    component = st.components.v2.component("splog_screen", js=_LOADER, isolate_styles=False)
    component(key=_KEY, on_told_change=hear)
    is_sifted = st.session_state.pop("screen-heard", None)
    if is_sifted is not None and streamlit_internals.is_fragment_run():
        if is_watched:
            st.rerun()
        if is_sifted:  # the browser puts a zoom in the address by itself
            links.show(session)
