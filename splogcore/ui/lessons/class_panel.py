"""A student's answers and their handing in; and for the lecturer, the room's tally and table."""

from functools import partial
from html import escape

import pandas as pd
import streamlit as st

from splogcore.export.tables import table_writer
from splogcore.lessons.course import COURSE
from splogcore.reading.decoding import encodable
from splogcore.runtime.files import in_memory
from splogcore.ui import messages
from splogcore.ui.lessons.lesson_place import Place
from splogcore.ui.serving.classroom import CLASSROOM, SKIPPED, Answer, Asked, Student
from splogcore.ui.session.state import Session
from splogcore.values.messages import counted

_POLL_SECONDS, _LONGEST_NAME = 2, 80
_SHOWN = "tally-shown"  # the page value that holds the step whose tally was asked for


def menu(session: Session) -> None:
    is_lecturer = CLASSROOM.is_lecturer(session.student)
    label = "The class" if is_lecturer else "My answers"
    if (popover := st.popover(label, key="answers-menu", on_change="rerun")).open:
        with popover, st.container(width=320, gap="small"):
            (_for_the_lecturer if is_lecturer else _for_a_student)(session)


def _for_a_student(session: Session) -> None:
    def hand_in() -> None:
        name = encodable(st.session_state["student-name"]).strip()
        CLASSROOM.put(session.student, CLASSROOM.student(session.student)._replace(name=name))

    student = CLASSROOM.student(session.student)
    given = _given(student).values()
    right = sum(bool(answer.is_right) for answer in given)
    messages.sentence(f"{counted(len(given), 'step')} answered, {right} right at the first try.")
    if not CLASSROOM.key:
        return
    with st.form("hand-in", border=False):
        st.text_input("A name to hand them in under", student.name, _LONGEST_NAME, "student-name")
        st.form_submit_button("Hand in", type="primary", on_click=hand_in)
    told = "Until you do, the lecturer sees your answers with no name. No student sees them."
    handed_in = f"Handed in as “{student.name}”. Your later answers are added."
    messages.aside(handed_in if student.name else told)


def _for_the_lecturer(session: Session) -> None:
    students = list(filter(_takes_part, CLASSROOM.room(session.student)))
    named = sum(bool(one.name) for one in students)
    messages.sentence(f"{counted(len(students), 'student')} so far, of whom {named} handed in.")
    table = partial(_as_csv, session.student)
    st.download_button("Download their answers", table, "answers.csv", on_click="ignore")
    messages.aside("They are gone when the server stops, so download them first.")


def _as_csv(browser: str) -> bytes:
    return in_memory(table_writer(answers_table(CLASSROOM.room(browser)), ".csv", excel=True))


def _given(student: Student) -> dict[Asked, Answer]:
    """Give the guesses on the lessons' own samples, which are the same for everyone."""
    answers = student.answers.items()
    return {asked: one for asked, one in answers if not asked.corpus and one.first != SKIPPED}


def _takes_part(student: Student) -> bool:
    return bool(student.name or _given(student))


def answers_table(students: list[Student]) -> pd.DataFrame:
    """Tabulate a row for each student, with a column for each step that anyone answered."""
    steps = {
        Asked(lesson.name, step.name, ""): step
        for lesson in COURSE.values()
        for step in lesson.steps
    }
    rows = [(one.name, _given(one)) for one in students if _takes_part(one)]
    rows.sort(key=lambda row: (not row[0], row[0].casefold()))
    table = {
        "name": pd.array([name for name, _ in rows], dtype="str"),
        "answered": [len(given) for _, given in rows],
        "right": [sum(bool(one.is_right) for one in given.values()) for _, given in rows],
    }
    for asked, step in steps.items():
        cells = [step.guesses[given[asked].first] if asked in given else "" for _, given in rows]
        if any(cells):
            table[f"{asked.lesson}/{asked.step}"] = pd.array(cells, dtype="str")
    return pd.DataFrame(table)


def tally(session: Session, place: Place) -> None:
    if session.is_presenting and CLASSROOM.is_lecturer(session.student):
        _tally(session, place)


@st.fragment(run_every=_POLL_SECONDS)
def _tally(session: Session, place: Place) -> None:
    asked, count = place.asked, partial(CLASSROOM.tally, session.student)
    votes = count(asked) or count(asked._replace(corpus=""))  # the room may not have this corpus
    is_shown = session.page_values.get(_SHOWN) == asked
    if is_shown:
        bars = (
            f"<span>{escape(label)}</span><meter max='{votes.total() or 1}' "
            f"value='{votes[name]}'></meter><b>{votes[name]}</b>"
            for name, label in place.step.guesses.items()
        )
        st.html(f'<div class="splog-tally">{"".join(bars)}</div>')
    st.button(
        f"{'Hide' if is_shown else 'Show'} the room's {counted(votes.total(), 'answer')}",
        key="tally",
        size="small",
        on_click=session.page_values.update,
        args=({_SHOWN: None if is_shown else asked},),
    )
