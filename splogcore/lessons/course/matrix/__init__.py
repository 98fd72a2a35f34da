"""Lesson 1: from text to a matrix to a map."""

from splogcore.lessons.course.matrix import count, query, rebuild, two_axes
from splogcore.lessons.lesson import Lesson

LESSON = Lesson(
    "matrix",
    "From text to a matrix to a map",
    "deerwester",
    (count.STEP, rebuild.STEP, two_axes.STEP, query.STEP),
)
