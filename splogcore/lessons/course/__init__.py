"""The lessons in their order. Their names, and their steps', stand in links: never change one."""

from splogcore.lessons.course import (
    afterwards,
    angles,
    demeaning,
    layouts,
    matrix,
    scales,
    shadow,
    size,
    splog,
    vowels,
)

_MODULES = matrix, shadow, size, demeaning, afterwards, splog, scales, angles, vowels, layouts
LESSONS = {module.LESSON.name: module.LESSON for module in _MODULES}
