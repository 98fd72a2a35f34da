"""Lesson 2: why points fall toward the centre."""

from splogcore.lessons.course import common
from splogcore.lessons.course.shadow import crowd, renormalize, root, sphere, text
from splogcore.lessons.lesson import Lesson

LESSON = Lesson(
    "shadow",
    "Why points fall toward the centre",
    common.ADDRESSES,
    (sphere.STEP, crowd.STEP, text.STEP, root.STEP, renormalize.STEP),
)
