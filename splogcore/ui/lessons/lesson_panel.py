"""One step of a lesson: predict, move the control, and read what it showed."""

import re
from functools import partial
from html import escape

import streamlit as st

from splogcore.analysis.umap_absence import NoUmapError
from splogcore.lessons import lesson
from splogcore.lessons.lesson import Conclusion, LessonCorpus
from splogcore.study.study import Study
from splogcore.ui import clickable, messages, widgets, work
from splogcore.ui.lessons import class_panel, lesson_place
from splogcore.ui.lessons.lesson_place import CONTROL, Place, commit
from splogcore.ui.serving.classroom import CLASSROOM, SKIPPED
from splogcore.ui.session import links
from splogcore.ui.session.state import Session
from splogcore.ui.widgets import bound
from splogcore.values.messages import SplogError, StepError, series

_PAPER = "David M. W. Powers, Smoothing, Normalization, Correction and Reduction"
_WIDTHS = {"menu": 280, "slider": 440, "buttons": "content"}
_VERDICTS = {
    "holds": "Powers' paper holds.",
    "loose": "Powers' paper is loose here.",
    "wrong": "Powers' paper is wrong here.",
    "not here": "Powers' paper is not borne out on this corpus.",
}


def draw(session: Session, place: Place) -> Study | None:
    """Draw a step. Returns the figure's corpus and settings, if there is a figure."""
    step, source = place.step, lesson_place.source_of(session, place)
    has_guessed = bool(place.guess)
    with st.container(horizontal=True, wrap=False, key="lesson"):
        text, stage = st.container(key="lesson-text"), st.container(key="lesson-stage")
    number = f"{place.lesson.steps.index(step) + 1} of {len(place.lesson.steps)}"
    on = "simulated, so the same for any corpus" if step.simulated else source.title
    style = "where presenting" if session.is_presenting else "where"
    text.html(
        f'<p class="{style}">Step {number} · {escape(on)}</p>'
        f"<h2>{escape(step.title)}</h2>"
        f'<p class="opening">{_prose(step.opening)}</p>'
    )
    asking, controls = text.container(key="lesson-asking"), stage.container()
    picture = stage.container(key="lesson-picture")
    with work.showing_progress():
        try:
            data = lesson_place.data_of(session, place)
            prompt = data.run(lesson.prompt, step, data, has_guessed)
            with controls:
                value = _control(session, place, prompt)
            figure = data.run(lesson.picture, step, data, value, has_guessed)
            with picture:  # first, since on a phone it would push the guesses from under a finger
                _figure(place, figure, value, source.key)
        except SplogError as error:
            with picture:
                _unsuited(session, place, error)
            return None
        with asking:
            _ask(session, place, prompt.question)
            if place.guess:
                _answer(session, place, data)
            class_panel.tally(session, place)
    return data.study.changed(**figure.settings.changes)


def _prose(text: str) -> str:
    """Escape text as HTML, with no line break inside a formula."""
    return re.sub(r" ([−+=×]) ", r"&nbsp;\1&nbsp;", escape(text))


def _names(place: Place) -> tuple[str, str]:
    return place.lesson.name, place.step.name


def _control(session: Session, place: Place, prompt: lesson.Prompt) -> str:
    control, choices = place.step.control, prompt.choices
    chosen = links.page_value(session, CONTROL, "", ["", *choices])
    value = chosen or prompt.resting_place
    key = "-".join(["lesson-control", *_names(place)])
    with widgets.row("lesson-control", wrap=False):
        st.html(f"<b>{escape(control.label)}</b>", width="content")
        state = bound(key, value, lambda new: session.page_values.update({CONTROL: new}))
        widgets.choose(control.label, choices, control.look, width=_WIDTHS[control.look], **state)
    return value


def _ask(session: Session, place: Place, question: str) -> None:
    step = place.step
    lead = "Work it out." if step.is_exercise else "Predict."
    st.html(f'<p class="question"><b>{lead}</b> {escape(question)}</p>')
    if place.guess:
        return
    with st.container(key="lesson-guesses"):
        for name, label in step.guesses.items():
            guess = partial(commit, session, place, name)
            st.button(label, f"guess-{name}", width="stretch", on_click=guess)
        st.button("Just show me", type="tertiary", on_click=commit, args=(session, place, SKIPPED))


def _figure(place: Place, figure: lesson.PreparedFigure, value: str, source: str) -> None:
    step = "/".join(_names(place))
    scene = {"drawing": figure.scene, "step": f"{source}/{step}", "picture": f"{step}/{value}"}
    clickable.charts("lesson-figure", scene)
    messages.sentence(figure.caption, "caption")


def _answer(session: Session, place: Place, data: LessonCorpus) -> None:
    step = place.step
    try:
        conclusion = data.run(step.conclusion, data)
    except SplogError as error:
        _unsuited(session, place, error)
        return
    if known := CLASSROOM.student(session.student).answers.get(place.asked):
        CLASSROOM.mark(session.student, place.asked, conclusion.accepts(known.first))
    st.html(_told(place, conclusion))
    with widgets.row():
        if following := place.following:
            label = "Next step" if following[0] is place.lesson else "Next lesson"
            lesson_place.onward(session, place, label, "lesson-onward", is_primary=True)
        st.button("Ask me again", type="tertiary", on_click=commit, args=(session, place, ""))


def _told(place: Place, conclusion: Conclusion) -> str:
    guesses, is_right = place.step.guesses, conclusion.accepts(place.guess)
    best = [guesses[name] for name in (conclusion.answer, *conclusion.tied) if name in guesses]
    answer = (f"A tie: {series(best).lower()}" if best[1:] else best[0]) + (
        ", on this corpus" if place.is_on_own_corpus else ""
    )
    yours = "" if place.guess == SKIPPED else f"You said: {guesses[place.guess]}."
    right = "You are right." if place.step.is_exercise else "As you predicted."
    first, *rest = map(_prose, conclusion.paragraphs)
    style = "answer right" if is_right else "answer"
    parts = [
        f'<p class="{style}" role="status"><b>{escape(answer)}.</b> ',
        f"{right if is_right else escape(yours)}</p>",
        f"<p><b>What it showed.</b> {first}</p>",
        *(f"<p>{paragraph}</p>" for paragraph in rest),
    ]
    if claim := conclusion.claim:
        verdict = f'<b title="{_PAPER}">{_VERDICTS[claim.verdict]}</b>'
        parts.append(f'<p class="claim">{verdict} {_prose(claim.text)}</p>')
    return f'<div class="splog-finding">{"".join(parts)}</div>'


def _unsuited(session: Session, place: Place, error: SplogError) -> None:
    if isinstance(error, NoUmapError):
        messages.notices([str(error)])
        return
    # A step's recipe is fixed, so the advice to change it does not apply.
    reason = str(error).rpartition(". ")[0] + "." if isinstance(error, StepError) else error
    messages.notices([f"This corpus does not suit this step. {reason}"])
    if place.is_mine:
        back = {lesson_place.MINE: False}
        st.button("Use the lesson's sample", on_click=session.page_values.update, args=(back,))
