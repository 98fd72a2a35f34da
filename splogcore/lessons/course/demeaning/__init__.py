"""Lesson 4: demeaning."""

from splogcore.lessons.course import common
from splogcore.lessons.course.demeaning import axis, free, poisson, rank
from splogcore.lessons.lesson import Lesson

LESSON = Lesson(
    "demeaning", "Demeaning", common.ADDRESSES, (axis.STEP, free.STEP, rank.STEP, poisson.STEP)
)
