"""Lesson 5: normalizing afterwards."""

from splogcore.lessons.course import common
from splogcore.lessons.course.afterwards import means, rank, say
from splogcore.lessons.lesson import Lesson

LESSON = Lesson(
    "afterwards", "Normalizing afterwards", common.ADDRESSES, (means.STEP, rank.STEP, say.STEP)
)
