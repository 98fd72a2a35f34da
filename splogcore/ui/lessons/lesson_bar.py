"""The top of the Lessons page: which lesson and step, on which corpus, and the way to the map."""

from urllib.parse import urlencode

import streamlit as st

from splogcore.lessons.course import LESSONS
from splogcore.study.study import Study
from splogcore.ui import widgets
from splogcore.ui.lessons.lesson_place import MINE, Place, go
from splogcore.ui.session import links
from splogcore.ui.session.state import Session
from splogcore.ui.widgets import bound

_TITLES = {name: f"{n}. {lesson.title}" for n, (name, lesson) in enumerate(LESSONS.items(), 1)}


def draw(session: Session, place: Place) -> None:
    lesson = place.lesson
    steps = {step.name: step for step in lesson.steps}
    st.selectbox(
        "Lesson",
        list(LESSONS),
        format_func=_TITLES.__getitem__,
        label_visibility="collapsed",
        width=320,
        **bound(
            "lesson-menu",
            lesson.name,
            lambda name: go(session, place, LESSONS[name], LESSONS[name].steps[0]),
        ),
    )
    st.segmented_control(
        "Step",
        list(steps),
        format_func=lambda name: str(list(steps).index(name) + 1),
        required=True,
        label_visibility="collapsed",
        **bound(
            f"lesson-step-{lesson.name}",
            place.step.name,
            lambda name: go(session, place, lesson, steps[name]),
        ),
    )
    onward(session, place, "Next", "lesson-next")
    st.space("stretch")
    st.toggle("Try it on my corpus", **widgets.page_bound(session, MINE, place.is_mine))


def onward(session: Session, place: Place, label: str, key: str, is_primary: bool = False) -> None:
    following = place.beside(1)
    st.button(
        label,
        key=key,
        type="primary" if is_primary else "secondary",
        icon=":material/arrow_forward:",
        icon_position="right",
        disabled=following is None,
        on_click=go,
        args=(session, place, *(following or ())),
    )


def open_in_map(session: Session, shown: Study) -> None:
    """A link, so that the visitor's own corpus and settings stay as they are, in this tab."""
    query = links.link_to(shown.source, shown.settings) | (
        {"present": "1"} if session.is_presenting else {}
    )
    tip = "This corpus and recipe on the Map page, in a new tab"
    st.link_button(
        "Open in the map",
        f"./?{urlencode(query)}",
        help=tip,
        icon=":material/open_in_new:",
        icon_position="right",
    )
