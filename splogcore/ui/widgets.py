"""Widgets that show the session's values and propose new ones. They keep no state of their own."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from splogcore.settings.declared import SETTINGS, Stage, names_of
from splogcore.settings.kinds import Choice, Positive, Switch, Whole
from splogcore.ui import streamlit_internals
from splogcore.ui.session import links
from splogcore.ui.session.state import Problem, Session
from splogcore.ui.streamlit_internals import Container

_MOST_BUTTONS, _ROW_PIXELS = 4, 33
_LOOKS: dict[str, Callable[..., Any]] = {
    "menu": st.selectbox,
    "buttons": partial(st.segmented_control, required=True),
    "pills": partial(st.pills, required=True),
    "radio": st.radio,
    "slider": st.select_slider,
}


def bound(key: str, value: Any, change: Callable[[Any], object]) -> dict[str, Any]:
    """Give the arguments that make a widget show `value`, and report a new one to `change`."""
    # On every run: a widget in a closed popover or tab misses a value that is sent only once.
    st.session_state[key] = value

    def on_change() -> None:
        # A poll brings every widget's value, even one that the browser has yet to replace.
        if streamlit_internals.is_run_for_another_fragment():
            st.session_state[key] = value
        else:
            change(st.session_state[key])

    return {"key": key, "on_change": on_change}


def bound_to(session: Session, name: str, shown: Any = None, key: str = "") -> dict[str, Any]:
    """Bind a widget to a setting. `shown` stands in for a value that the corpus decides."""
    value = getattr(session.settings, name) if shown is None else shown
    return bound(key or f"setting-{name}", value, lambda new: session.change(**{name: new}))


def page_bound(session: Session, name: str, value: Any) -> dict[str, Any]:
    """Bind a widget to one of `links.page_value`'s values."""
    return bound(f"page-{name}", value, partial(session.page_values.__setitem__, name))


def setting(
    session: Session,
    name: str,
    shown: Any = None,
    titles: Mapping[str, str] | None = None,
    **details: Any,
) -> None:
    """Draw the widget that a setting's declaration calls for. `titles` words its choices."""
    declared = SETTINGS[name]
    kind = declared.kind
    details.setdefault("label", declared.title)
    details.setdefault("help", declared.help)
    is_few = isinstance(kind, Choice) and len(titles or kind.options) <= _MOST_BUTTONS
    if "key" not in details and (titles or isinstance(kind, Choice | Whole | Positive)):
        details |= bound_to(session, name, shown)
    if isinstance(kind, Switch):
        st.toggle(**details)
    elif titles or isinstance(kind, Choice):
        options = titles or {option: option for option in getattr(kind, "options", ())}
        details.setdefault("label_visibility", "visible")
        details.setdefault("look", "buttons" if is_few else "menu")
        choose(titles=options, **details)
    elif isinstance(kind, Whole):
        details.setdefault("max_value", kind.most_offered)
        details.setdefault("required", declared.default is not None)
        st.number_input(min_value=kind.least, value=None, **details)
    elif isinstance(kind, Positive):
        st.number_input(min_value=kind.least_offered, **details)
    else:
        value = getattr(session.settings, name)
        text = "" if value == declared.default else kind.spell(value)
        details |= bound(f"setting-{name}", text, partial(_typed, session, name))
        st.text_input(**details)


def plain_settings(session: Session, *stages: Stage) -> None:
    """Draw the settings of these stages that ask for a plain widget."""
    for name in names_of(*stages):
        if SETTINGS[name].has_plain_widget:
            setting(session, name)


def choose(
    label: str,
    titles: Mapping[Any, str],
    look: str = "menu",
    is_labelled: bool = False,
    **details: Any,
) -> Any:
    """Offer one of the keys of `titles`. Unless it `is_labelled`, the label is only read aloud."""
    details.setdefault("label_visibility", "visible" if is_labelled else "collapsed")
    return _LOOKS[look](label, list(titles), format_func=titles.__getitem__, **details)


def page_choice(
    session: Session,
    name: str,
    label: str,
    titles: Mapping[str, str],
    usual: str | None = None,
    **details: Any,
) -> str:
    """Offer a choice that the page's link holds unless it is the `usual` one, or the first."""
    value = links.page_value(session, name, next(iter(titles)) if usual is None else usual, titles)
    choose(label, titles, **page_bound(session, name, value), **details)
    return value


def some_values(label: str, values: Iterable[str], **details: Any) -> list[str]:
    """Offer any number of a column's values."""
    details.setdefault("label_visibility", "collapsed")
    details.setdefault("format_func", lambda value: value or "(blank)")
    # If it wrapped, it would shrink on losing focus, and a button below move from under a click.
    return st.multiselect(label, list(dict.fromkeys(values)), wrap=False, **details)


def table(frame: pd.DataFrame, tallest: int | None = None, **details: Any) -> Any:
    """Show a table, which scrolls if it would be more than `tallest` pixels high."""
    if tallest:
        details["height"] = "content" if (len(frame) + 1) * _ROW_PIXELS <= tallest else tallest
    return st.dataframe(frame, hide_index=True, placeholder="", **details)


def row(key: str | None = None, **details: Any) -> Container:
    """Make a container whose parts stand side by side, on one level."""
    return st.container(horizontal=True, vertical_alignment="center", key=key, **details)


def _typed(session: Session, name: str, text: str) -> None:
    declared = SETTINGS[name]
    try:
        session.change(**{name: declared.kind.parse(text) if text else declared.default})
    except ValueError as error:
        session.problem = Problem(f"{declared.title}: {error}")
