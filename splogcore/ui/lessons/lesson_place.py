"""Where a student is in the lessons, and the corpus that the step runs on."""

from typing import NamedTuple
from urllib.parse import urlencode

import streamlit as st

from splogcore.lessons.course import LESSONS
from splogcore.lessons.lesson import Lesson, LessonCorpus, LessonStep
from splogcore.settings.declared import Settings, Stage, defaults_of
from splogcore.settings.kinds import COLUMN
from splogcore.study.sources import Source
from splogcore.study.study import Study
from splogcore.ui import widgets
from splogcore.ui.serving.memory import QUEUE
from splogcore.ui.session import corpora, links
from splogcore.ui.session.state import Session
from splogcore.ui.widgets import bound
from splogcore.values.corpus import Corpus

# The names in links.
LESSON, STEP, MINE, GUESS, CONTROL = "lesson", "lesson-step", "mine", "guess", "control"
NO_GUESS = "skip"
_GUESSES = "lesson-guesses"  # those of the other steps, which stay out of the link
# Every lesson but the ninth is about documents, and fits them all.
_NOT_FOR_LESSONS = ("rows", "hold_out")
_MOST_GROUPS = 7
_ORDER = [(lesson, step) for lesson in LESSONS.values() for step in lesson.steps]
_TITLES = {name: f"{n}. {lesson.title}" for n, (name, lesson) in enumerate(LESSONS.items(), 1)}


class Place(NamedTuple):
    lesson: Lesson
    step: LessonStep
    is_mine: bool
    guess: str

    @property
    def sample(self) -> str:
        return self.step.sample or self.lesson.sample

    @property
    def is_on_own_corpus(self) -> bool:
        return self.is_mine and not self.step.simulated

    def beside(self, steps: int) -> tuple[Lesson, LessonStep] | None:
        at = _ORDER.index((self.lesson, self.step)) + steps
        return _ORDER[at] if 0 <= at < len(_ORDER) else None


def current(session: Session) -> Place:
    lesson = LESSONS[links.page_value(session, LESSON, next(iter(LESSONS)), LESSONS)]
    steps = {step.name: step for step in lesson.steps}
    step = steps[links.page_value(session, STEP, lesson.steps[0].name, steps)]
    is_mine = links.page_value(session, MINE, False, [False, True])
    guess = links.page_value(session, GUESS, "", ["", NO_GUESS, *step.guesses])
    return Place(lesson, step, is_mine, guess)


def go(session: Session, place: Place, lesson: Lesson, step: LessonStep) -> None:
    values = session.page_values
    guesses = values.setdefault(_GUESSES, {})
    guesses[place.lesson.name, place.step.name] = place.guess
    values |= {LESSON: lesson.name, STEP: step.name, CONTROL: ""}
    values[GUESS] = guesses.get((lesson.name, step.name), "")
    session.unread_link.pop(CONTROL, None)


def commit(session: Session, step: LessonStep, guess: str) -> None:
    """The control then goes to the setting that answers the question; with no guess, back."""
    session.page_values[GUESS] = guess
    if step.control.telling or not guess:
        session.page_values[CONTROL] = ""


def source_of(session: Session, place: Place) -> Source:
    return session.source if place.is_on_own_corpus else corpora.find(place.sample)


def data_of(session: Session, place: Place) -> LessonCorpus:
    """A lesson takes the visitor's reading and counting, if any, and changes nothing of theirs."""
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
