"""Lesson 9: finding the vowels."""

from splogcore.lessons.course import common
from splogcore.lessons.course.vowels import log, neighbours, rank, reciprocal
from splogcore.lessons.lesson import Lesson

LESSON = Lesson(
    "vowels",
    "Finding the vowels",
    common.ADDRESSES,
    (neighbours.STEP, rank.STEP, log.STEP, reciprocal.STEP),
)
