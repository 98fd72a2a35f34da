"""Lesson 8: angles and distances."""

from splogcore.lessons.course import common
from splogcore.lessons.course.angles import chord, ica, sigmoid, turn
from splogcore.lessons.lesson import Lesson

LESSON = Lesson(
    "angles",
    "Angles and distances",
    common.ADDRESSES,
    (chord.STEP, turn.STEP, ica.STEP, sigmoid.STEP),
)
