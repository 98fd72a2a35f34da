"""Lesson 7: scales."""

from splogcore.lessons.course import common
from splogcore.lessons.course.scales import bursts, means, spread, undo, zipf
from splogcore.lessons.lesson import Lesson

LESSON = Lesson(
    "scales",
    "Scales",
    common.ADDRESSES,
    (zipf.STEP, undo.STEP, means.STEP, spread.STEP, bursts.STEP),
)
