"""Lesson 3: size is not meaning."""

from splogcore.lessons.course import common
from splogcore.lessons.course.size import l1, l2, paste
from splogcore.lessons.lesson import Lesson

LESSON = Lesson("size", "Size is not meaning", common.ADDRESSES, (paste.STEP, l1.STEP, l2.STEP))
