"""Lesson 6: splog."""

from splogcore.lessons.course import common
from splogcore.lessons.course.splog import bits, price, sparse, vanish
from splogcore.lessons.lesson import Lesson

LESSON = Lesson(
    "splog",
    "splog, and its price",
    common.ADDRESSES,
    (bits.STEP, sparse.STEP, price.STEP, vanish.STEP),
)
