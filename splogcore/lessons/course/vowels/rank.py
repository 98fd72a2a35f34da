"""By rank."""

from splogcore.lessons.bench import Bench
from splogcore.lessons.course.vowels.shared import (
    HOW_CLEAN,
    axis_in_words,
    branch_in_words,
    distortion_control,
    end_of,
    letter_map,
)
from splogcore.lessons.lesson import (
    Claim,
    Finding,
    Step,
    band,
)
from splogcore.values.wording import counted


def _by_rank(bench: Bench) -> Finding:
    plain, end = end_of(bench, "none"), end_of(bench, "rank")
    return Finding(
        band(len(end.intruders), [1, 4], ["clean", "nearly", "mixed"]),
        [
            f"{axis_in_words(end)} {branch_in_words(end)}",
            f"With no distortion, the vowels have {counted(len(plain.intruders), 'consonant')} in "
            "their way. A few very common pairs can rule a table of rates. Rank keeps only the "
            "order of a letter's neighbours, so that no pair can shout.",
        ],
        Claim(
            "not here" if end.intruders else "holds",
            "It reports that rank finds the vowels, perhaps with y.",
        ),
    )


STEP = Step(
    name="rank",
    title="By rank",
    opening="Now map those rows, with L1 and both demeanings. Beside the map is a "
    "dendrogram: a tree made by joining the two most alike groups, again and "
    "again. The farther left two letters are joined, the more alike they are.",
    question="Replace each count by its rank in its row. Does axis 1 set the vowels apart?",
    guesses=HOW_CLEAN,
    control=distortion_control("none", "rank"),
    figure=letter_map,
    finding=_by_rank,
)
