"""The page's address holds the corpus, the settings and the page's own values."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from splogcore.saving.settings import Settings
from splogcore.ui import messages
from splogcore.ui.session import link_format, sources
from splogcore.ui.session.link_format import Spelling, one_of
from splogcore.ui.session.state import Problem, Session, bound
from splogcore.values.wording import listed, shortened

Value = TypeVar("Value")
# Servers refuse an address much longer than this.
_LONGEST_VALUE = 20_000
_TOO_LONG = "~"


def start_run() -> Session:
    """The visitor's session. A first run takes it from the link, and so do Back and Forward."""
    query = st.query_params.to_dict()
    if "session" not in st.session_state:
        st.session_state.session = first = Session()
        first.open(sources.first().key)
        _follow(first, query)
    session: Session = st.session_state.session
    if query and getattr(get_script_run_ctx(), "is_history_navigation", False):
        _follow(session, query)
    session.linked.clear()
    if not st.query_params:  # a page switch empties it
        show(session)
    return session


def show(session: Session) -> None:
    source = session.source
    # Never empty, which is what a page switch leaves. An upload alone means its latest settings.
    query = (
        {"upload": source.key, "preset": "balanced"} if source.is_upload else {"sample": source.key}
    )
    settings = link_format.query_of(session.settings, _base(session))
    query |= {
        name: _TOO_LONG if len(text) > _LONGEST_VALUE else text for name, text in settings.items()
    }
    query |= {
        name: spelling.spell(session.page_values[name])
        for name, (default, spelling) in session.linked.items()
        if session.page_values.get(name, default) != default
    }
    if session.is_presenting:
        query["present"] = "1"
    if st.query_params.to_dict() != query:
        st.query_params.from_dict(query)


def page_value(
    session: Session, name: str, default: Value, choices: Iterable[Value] | Spelling
) -> Value:
    """A value of this page's own, which stands in the link while it differs from `default`.

    `choices` is a collection, such as a range, or a `link_format.Spelling`, such as TEXT.
    A value that is no longer among the choices gives way to `default`.
    """
    assert name not in link_format.NAMES, f"{name} is the name of a setting"
    spelling = choices if isinstance(choices, Spelling) else one_of(choices)
    session.linked[name] = default, spelling
    if (text := session.unread_link.pop(name, None)) is not None:
        try:
            session.page_values[name] = spelling.parse(text)
        except ValueError:
            messages.notices([_refusal([f"{name}={shortened(text)}"])])
    value: Value = session.page_values.get(name, default)
    if not isinstance(choices, Spelling) and value not in choices:
        session.page_values.pop(name, None)
        return default
    return value


def page_widget(session: Session, name: str, value: Any) -> dict[str, Any]:
    """Arguments that make a widget show `value`, and change the page value `name`."""
    return bound(f"page-{name}", value, partial(session.page_values.__setitem__, name))


def part_picker(session: Session, titles: dict[str, str]) -> str:
    """Which part of a page to show. Unlike tabs, only that part is worked out."""
    part = page_value(session, "part", next(iter(titles)), titles)
    st.segmented_control(
        "Part",
        list(titles),
        required=True,
        format_func=titles.__getitem__,
        label_visibility="collapsed",
        **page_widget(session, "part", part),
    )
    return part


def _base(session: Session) -> Settings:
    """What a link's settings are changes to. An upload's own settings move, so cannot be it."""
    if not session.source.is_upload:
        return session.opened_with[session.key]
    base = Settings()
    base.reading = replace(base.reading, metadata=session.settings.reading.metadata)
    return base


def _follow(session: Session, query: dict[str, str]) -> None:
    session.unread_link, session.is_presenting = dict(query), query.get("present") == "1"
    session.problem = session.last_picture = None
    for name in session.linked:
        session.page_values.pop(name, None)
    upload, sample = query.get("upload"), query.get("sample")
    if sample and not upload and sample not in sources.public():
        session.problem = Problem(f"The link asks for a sample that does not exist: {sample}")
    elif (key := upload or sample) and key != session.key:
        session.open(key)
    if session.problem or (upload and not query.keys() & link_format.NAMES):
        return
    settings = deepcopy(_base(session))
    if refused := link_format.apply(query, settings):
        session.problem = Problem(_refusal(refused))
    vars(session.settings).update(vars(settings))  # in place, since an upload holds them too


def _refusal(parts: list[str]) -> str:
    text = f"Ignored in the link, as not understood: {listed(parts, 8, 80)}."
    too_long = any(part.endswith(f"={_TOO_LONG}") for part in parts)
    return text + " The list was too long for a link; share a project file instead." * too_long
