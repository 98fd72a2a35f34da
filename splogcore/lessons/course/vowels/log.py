"""By log."""

from splogcore.lessons.bench import Bench
from splogcore.lessons.course.vowels.shared import (
    axis_in_words,
    branch_in_words,
    distortion_control,
    end_of,
    letter_map,
)
from splogcore.lessons.experiments.vowels import SPACE, kind_of
from splogcore.lessons.lesson import (
    Claim,
    Finding,
    Step,
)


def _by_log(bench: Bench) -> Finding:
    end = end_of(bench, "log")
    nearest = next(kind for kind in map(kind_of, end.order) if kind != "vowel")
    moral = (
        "The space is no sound at all, but it keeps a vowel's company: almost any consonant can "
        "stand on either side of it. The method finds what behaves alike, which need not be what "
        "you had in mind."
        if nearest == SPACE
        else "The method finds what behaves alike in this text, which need not be what you had "
        "in mind."
    )
    return Finding(
        nearest,
        [f"{axis_in_words(end)} {branch_in_words(end)}", moral],
        Claim(
            "holds" if nearest == SPACE else "not here",
            "It reports that the log tends to class the space as a vowel.",
        ),
    )


STEP = Step(
    name="log",
    title="By log",
    opening="Rank throws away the sizes of the counts. The log keeps them, but turned "
    "down. It is a different idea of what makes two letters alike, so it may draw the "
    "line in a different place.",
    question="Under the log, what stands nearest to the vowels' end of axis 1?",
    guesses={
        "y": "The letter y",
        SPACE: "The space",
        "consonant": "A consonant, such as r or h",
    },
    control=distortion_control("rank", "log"),
    figure=letter_map,
    finding=_by_log,
)
