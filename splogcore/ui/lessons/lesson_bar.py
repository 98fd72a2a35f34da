"""The top of the Lessons page: which lesson and step, on which corpus, and the way to the map."""

from dataclasses import asdict

import streamlit as st

from splogcore.lessons.course import LESSONS
from splogcore.lessons.lesson import MapSettings
from splogcore.saving.settings import Settings
from splogcore.ui.frame import MAP_PAGE
from splogcore.ui.lessons import lesson_place
from splogcore.ui.lessons.lesson_place import MINE, Place, go
from splogcore.ui.session import links
from splogcore.ui.session.state import Session, bound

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
    st.toggle("Try it on my corpus", **links.page_widget(session, MINE, place.is_mine))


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


def open_in_map(session: Session, place: Place, wanted: MapSettings) -> None:
    tip = "This corpus and recipe, on the Map page"
    if not st.button("Open in the map", help=tip, key="lesson-open"):
        return
    owner = lesson_place.owner(session, place)
    before, data = owner.settings, lesson_place.data_of(owner)
    settings = Settings(
        reading=before.reading,
        counting={} if data.corpus.table else {**data.counting, **wanted.counting},
        steps=asdict(wanted.recipe),
        dimensions=wanted.dimensions,
        points=wanted.points,
        scale=wanted.scale,
        colour=before.colour,
        label=before.label,
        with_umap=wanted.with_umap,
    )
    settings.flip = wanted.flip
    if wanted.rotate:
        settings.rotate, settings.rotate_dimensions = wanted.rotate, 2
    session.open(owner.key)
    vars(session.settings).update(vars(settings))  # in place, since an upload holds them too
    st.switch_page(MAP_PAGE)
