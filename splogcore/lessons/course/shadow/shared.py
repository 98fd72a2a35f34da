"""What several steps of this lesson use."""

from splogcore.lessons.course.common import BALANCED
from splogcore.lessons.lesson import (
    MapSettings,
)

SETTINGS = MapSettings(BALANCED)
HALFWAY, MANY = 60, 100
