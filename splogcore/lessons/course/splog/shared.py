"""What several steps of this lesson use."""

from splogcore.lessons.experiments.splog import SPLOG
from splogcore.transform.recipe import Recipe

WAYS = {
    "log": ("log", Recipe(size="l1", distortion="log")),
    "demeaned": ("log, then demean terms", Recipe(size="l1", distortion="log", demean="terms")),
    "splog": ("splog", SPLOG),
}
