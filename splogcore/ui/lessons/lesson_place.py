"""Where a student is in the lessons, and the corpus that the step runs on."""

from typing import NamedTuple
from urllib.parse import urlencode

import streamlit as st

from splogcore.lessons.course import COURSE
from splogcore.lessons.lesson import Lesson, LessonCorpus, LessonStep
from splogcore.settings.declared import Settings, Stage, defaults_of
from splogcore.settings.kinds import COLUMN
from splogcore.study.sources import Source
from splogcore.study.study import Study
from splogcore.ui import widgets
from splogcore.ui.serving.classroom import CLASSROOM, SKIPPED, Asked
from splogcore.ui.serving.memory import QUEUE
from splogcore.ui.session import corpora, links
from splogcore.ui.session.state import Session
from splogcore.ui.shared import corpus_picker
from splogcore.ui.widgets import bound
from splogcore.values.corpus import Corpus

# The names in links.
LESSON, STEP, MINE, GUESS, CONTROL = "lesson", "lesson-step", "mine", "guess", "control"
_ASKED = "lesson-asked"  # the page value that says what the guess is about
# Every lesson but the ninth is about documents, and fits them all.
_NOT_FOR_LESSONS = ("rows", "hold_out")
_MOST_GROUPS = 7
_ORDER = [(lesson, step) for lesson in COURSE.values() for step in lesson.steps]
_TITLES = {name: f"{n}. {lesson.title}" for n, (name, lesson) in enumerate(COURSE.items(), 1)}


class Place(NamedTuple):
    lesson: Lesson
    step: LessonStep
    is_mine: bool
    guess: str
    corpus: str  # the key of the visitor's

    @property
    def asked(self) -> Asked:
        return Asked(self.lesson.name, self.step.name, self.corpus if self.is_on_own_corpus else "")

    @property
    def sample(self) -> str:
        return self.step.sample or self.lesson.sample

    @property
    def is_on_own_corpus(self) -> bool:
        return self.is_mine and not (self.step.simulated or self.step.is_exercise)

    @property
    def following(self) -> tuple[Lesson, LessonStep] | None:
        at = _ORDER.index((self.lesson, self.step)) + 1
        return _ORDER[at] if at < len(_ORDER) else None


def current(session: Session) -> Place:
    lesson = COURSE[links.page_value(session, LESSON, next(iter(COURSE)), COURSE)]
    steps = {step.name: step for step in lesson.steps}
    step = steps[links.page_value(session, STEP, lesson.steps[0].name, steps)]
    is_mine = links.page_value(session, MINE, False, [False, True])
    place, values = Place(lesson, step, is_mine, "", session.key), session.page_values
    if values.get(_ASKED) != place.asked:
        known = CLASSROOM.student(session.student).answers.get(place.asked)
        # A lecturer's rehearsal must not give the answer away to the room.
        values[GUESS] = known.latest if known and not session.is_presenting else ""
        values[_ASKED] = place.asked
    # A link's guess is shown, but it is not this visitor's answer.
    return place._replace(guess=links.page_value(session, GUESS, "", ["", SKIPPED, *step.guesses]))


def go(session: Session, lesson: Lesson, step: LessonStep) -> None:
    session.page_values |= {LESSON: lesson.name, STEP: step.name, CONTROL: ""}
    session.unread_link.pop(CONTROL, None)


def commit(session: Session, place: Place, guess: str) -> None:
    """Take a guess, and move the control to where it answers the question; with no guess, back."""
    session.page_values[GUESS] = guess
    CLASSROOM.answer(session.student, place.asked, guess)
    if place.step.control.telling or not guess:
        session.page_values[CONTROL] = ""


def source_of(session: Session, place: Place) -> Source:
    return session.source if place.is_on_own_corpus else corpora.find(place.sample)


def data_of(session: Session, place: Place) -> LessonCorpus:
    """Give a step its corpus. It takes the visitor's reading and counting, but changes neither."""
    source = source_of(session, place)
    theirs = session.study.settings if place.is_on_own_corpus else source.defaults
    taken = theirs.of(Stage.READ, Stage.COUNT) | defaults_of(*_NOT_FOR_LESSONS)
    settings = Settings(**taken, colour=theirs.colour, label=theirs.label)
    findings = session.findings if place.is_on_own_corpus else source.findings
    study = Study.of(source, settings, QUEUE, findings)
    return LessonCorpus(study, study.run(_colour, study.corpus(), theirs.colour))


def _colour(corpus: Corpus, chosen: str) -> str:
    """The map's column, or else one of a few groups."""
    metadata = corpus.metadata
    few = [str(name) for name, column in metadata.items() if 1 < column.nunique() <= _MOST_GROUPS]
    name = chosen.removeprefix(COLUMN)
    return name if chosen.startswith(COLUMN) and name in metadata else next(iter(few), "")


def draw(session: Session, place: Place) -> None:
    def start(name: str) -> None:
        go(session, COURSE[name], COURSE[name].steps[0])

    lesson, width = place.lesson, 200 if session.is_presenting else 320
    widgets.choose("Lesson", _TITLES, width=width, **bound("lesson-menu", lesson.name, start))
    steps = {step.name: step for step in lesson.steps}
    numbers = {name: str(number) for number, name in enumerate(steps, 1)}
    key = f"lesson-step-{lesson.name}"
    chosen = bound(key, place.step.name, lambda name: go(session, lesson, steps[name]))
    widgets.choose("Step", numbers, "buttons", **chosen)
    onward(session, place, "Next", "lesson-next")
    st.space("stretch")
    if not place.step.is_exercise:
        st.toggle(
            "My corpus" if session.is_presenting else "Try it on my corpus",
            **widgets.page_bound(session, MINE, place.is_mine),
        )
    if place.is_on_own_corpus:
        with st.popover("Corpus", key="lesson-corpus"), st.container(width=320):
            corpus_picker.draw(session)


def onward(session: Session, place: Place, label: str, key: str, is_primary: bool = False) -> None:
    st.button(
        label,
        key=key,
        type="primary" if is_primary else "secondary",
        icon=":material/arrow_forward:",
        icon_position="right",
        disabled=place.following is None,
        on_click=go,
        args=(session, *(place.following or ())),
    )


def open_in_map(session: Session, shown: Study) -> None:
    """Link to a figure's map in a new tab, so that this tab keeps its corpus and settings."""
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
