"""Widgets that show the session's values and propose new ones. They keep no state of their own."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import streamlit as st

from splogcore.settings.declared import SETTINGS, Stage, names_of
from splogcore.settings.kinds import Choice, Positive, Switch, Whole
from splogcore.ui import streamlit_internals
from splogcore.ui.session import links
from splogcore.ui.session.state import Problem, Session

_MOST_BUTTONS = 4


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
    """The widget that a setting's declaration calls for. `titles` gives the choices, in words."""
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
        widget: Any = partial(st.segmented_control, required=True) if is_few else st.selectbox
        widget(options=list(options), format_func=options.__getitem__, **details)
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


def other_settings(session: Session, *stages: Stage, placed: tuple[str, ...]) -> None:
    """Those that the page has no place of its own for, so that a new setting needs none."""
    for name in names_of(*stages):
        if name not in placed:
            setting(session, name)


def part_picker(session: Session, titles: dict[str, str]) -> str:
    """Which part of a page to show. Unlike tabs, only that part is worked out."""
    part = links.page_value(session, "part", next(iter(titles)), titles)
    row_of_choices("Part", titles, **page_bound(session, "part", part))
    return part


def row_of_choices(label: str, titles: dict[str, str], **binding: Any) -> None:
    """Offer one of a few names, by their titles. Only a screen reader gets the `label`."""
    st.segmented_control(
        label,
        list(titles),
        required=True,
        format_func=titles.__getitem__,
        label_visibility="collapsed",
        **binding,
    )


def _typed(session: Session, name: str, text: str) -> None:
    declared = SETTINGS[name]
    try:
        session.change(**{name: declared.kind.parse(text) if text else declared.default})
    except ValueError as error:
        session.problem = Problem(f"{declared.title}: {error}")
