"""Lesson 10: the SVD against UMAP."""

from splogcore.lessons.course import common
from splogcore.lessons.course.layouts import far, near, radius
from splogcore.lessons.lesson import Lesson

LESSON = Lesson(
    "umap", "The SVD against UMAP", common.ADDRESSES, (near.STEP, far.STEP, radius.STEP)
)
