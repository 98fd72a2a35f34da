"""A room of students, their lecturer, and the exercises."""

import io
from collections import Counter

import pandas as pd
import pytest

import splogcore as sc
from splogcore.lessons import exercises
from splogcore.lessons.lesson import LessonCorpus
from splogcore.ui.lessons import class_panel
from splogcore.ui.serving.classroom import CLASSROOM, Asked
from tests.ui.driving import Visit

STEP = "lesson=matrix&lesson-step=query"
ASKED = Asked("matrix", "query", "")


@pytest.fixture(autouse=True)
def room(monkeypatch):
    for name, value in {"key": "secret", "_students": {}, "_lecturers": set()}.items():
        monkeypatch.setattr(CLASSROOM, name, value)


def lessons(query):
    return Visit(query, page="lessons")


def hand_in(visit, name):
    menu = {"answers-menu": True}
    visit.run(**menu).app.text_input("student-name").set_value(name)
    next(button for button in visit.app.button if button.label == "Hand in").click()
    return visit.run(**menu)


def test_thirty_students_answer_and_only_the_lecturer_sees_it():
    guesses = ["none"] * 7 + ["some"] * 18 + ["all"] * 5
    students = [lessons(STEP).press(f"guess-{guess}") for guess in guesses]
    names = ["=1+1", "<b>Zoë</b>", "Student C"]
    for student, name in zip(students[5:], names, strict=False):
        assert "Handed in as" in hand_in(student, name).text
    again = next(button for button in students[0].app.button if button.label == "Ask me again")
    again.click()
    students[0].run().press("guess-some")

    prying = lessons(f"{STEP}&present=1&lecturer=wrong").run(**{"answers-menu": True})
    assert not [button for button in prying.app.button if button.key == "tally"]
    assert not any(name in prying.markup for name in ("Student C", "<meter", "Zoë"))
    assert not CLASSROOM.tally(prying.session.student, ASKED)
    assert len(pd.read_csv(io.BytesIO(class_panel._as_csv(prying.session.student)))) == 0

    lecturer = lessons(f"{STEP}&present=1&lecturer=secret").press("guess-none")
    assert "lecturer" not in lecturer.link
    assert lecturer.app.button("tally").label == "Show the room's 30 answers"
    assert "<meter" not in lecturer.markup
    assert "None of them 7 Some of them 18 Nearly all 5" in lecturer.press("tally").text
    assert CLASSROOM.tally(lecturer.session.student, ASKED) == Counter(guesses)
    assert "<meter" not in lecturer.press("lesson-next").markup

    table = pd.read_csv(io.BytesIO(class_panel._as_csv(lecturer.session.student)))
    assert (len(table), table["right"].sum()) == (30, 18)
    assert set(table["name"].dropna()) == {"'=1+1", *names[1:]}
    assert table["matrix/query"].value_counts()["Nearly all"] == 5


def test_a_guess_belongs_to_its_corpus_and_a_links_is_nobodys():
    visit = lessons(f"{STEP}&sample=synonyms").press("guess-some")
    assert "As you predicted" in visit.text
    assert "What it showed" not in visit.set("toggle", "page-mine", True).text
    assert "As you predicted" in visit.set("toggle", "page-mine", False).text
    linked = lessons(f"{STEP}&guess=some")
    assert "What it showed" in linked.text
    assert not CLASSROOM.student(linked.session.student).answers


def test_a_rehearsal_does_not_give_the_answer_away_in_present():
    lecturer = lessons(f"{STEP}&lecturer=secret").press("guess-some").press("lesson-next")
    lecturer.session.is_presenting = True
    lecturer.session.page_values |= {"lesson": "matrix", "lesson-step": "query"}
    assert "What it showed" not in lecturer.run().text
    assert lecturer.app.button("guess-some")


def test_the_tally_counts_those_who_follow_the_lecturer_to_another_corpus():
    link = f"{STEP}&sample=synonyms&mine=1"
    lessons(link).press("guess-some")
    lecturer = lessons(f"{link}&present=1&lecturer=secret")
    assert lecturer.app.button("tally").label == "Show the room's 1 answer"


def test_a_tie_is_right_either_way():
    for guess, is_right in (("log", True), ("reciprocal", True), ("none", False)):
        text = lessons(f"lesson=scales&lesson-step=spread&guess={guess}").text
        assert "A tie: log and reciprocal" in text
        assert ("As you predicted" in text) == is_right


def test_the_exercises_compute_their_answers():
    answers, studies = {}, {}
    for step in exercises.STEPS:
        data = LessonCorpus(studies.setdefault(step.sample, sc.Study(f"sample:{step.sample}")))
        for value in step.control.choices(data):
            assert step.illustration(data, value).charts
        assert "?" in step.ask(data)
        answers[step.name] = step.guesses[step.conclusion(data).answer]
    assert answers == {
        "graph": "m1",
        "car": "Only 3",
        "centre": "Most of it is in other kept dimensions",
        "lost": "96%",
        "raw": "Balanced",
        "smoking": "4, 3 and 3",
        "survivor": "c4",
    }
    assert "You are right" in lessons("lesson=exercises").press("guess-m1").text
    assert "You said: c2" in lessons("lesson=exercises").press("guess-c2").text
