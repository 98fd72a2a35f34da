"""Every student's answers in the lessons, for as long as the server runs."""

import secrets
import threading
from collections import Counter
from typing import NamedTuple

SKIPPED = "skip"
_MOST_STUDENTS = 5_000


class Asked(NamedTuple):
    """One step on one corpus: a guess made on a sample is none on any other."""

    lesson: str
    step: str
    corpus: str  # empty for the step's own sample


class Answer(NamedTuple):
    first: str  # only this counts, since it was made before the conclusion was seen
    latest: str  # empty while the student is being asked again
    is_right: bool | None = None  # of the first


class Student(NamedTuple):
    answers: dict[Asked, Answer]
    name: str = ""  # once the answers are handed in


class Classroom:
    def __init__(self) -> None:
        self.key = ""  # the lecturer's; there is no class without one
        self._students: dict[str, Student] = {}
        self._lecturers: set[str] = set()
        self._lock = threading.Lock()

    def admit_lecturer(self, browser: str, key: str) -> None:
        if self.key and secrets.compare_digest(key.encode(), self.key.encode()):
            self._lecturers.add(browser)

    def is_lecturer(self, browser: str) -> bool:
        return browser in self._lecturers

    def student(self, browser: str) -> Student:
        return self._students.get(browser) or Student({})

    def put(self, browser: str, student: Student) -> None:
        with self._lock:
            if browser in self._students or len(self._students) < _MOST_STUDENTS:
                self._students[browser] = student

    def answer(self, browser: str, asked: Asked, guess: str) -> None:
        """Note a guess, or with none, that the question is to be asked again."""
        before = self.student(browser).answers.get(asked)
        if before or guess:
            self._note(browser, asked, (before or Answer(guess, ""))._replace(latest=guess))

    def mark(self, browser: str, asked: Asked, is_right: bool) -> None:
        self._note(browser, asked, self.student(browser).answers[asked]._replace(is_right=is_right))

    def room(self, browser: str) -> list[Student]:
        """List the students for a lecturer, and nobody for anyone else."""
        with self._lock:
            students = self._students.items() if self.is_lecturer(browser) else ()
            return [student for one, student in students if not self.is_lecturer(one)]

    def tally(self, browser: str, asked: Asked) -> Counter[str]:
        firsts = (one.answers[asked].first for one in self.room(browser) if asked in one.answers)
        return Counter(guess for guess in firsts if guess != SKIPPED)

    def _note(self, browser: str, asked: Asked, answer: Answer) -> None:
        student = self.student(browser)
        self.put(browser, student._replace(answers=student.answers | {asked: answer}))


CLASSROOM = Classroom()
