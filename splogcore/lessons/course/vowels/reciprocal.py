"""By reciprocal."""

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


def _by_reciprocal(bench: Bench) -> Finding:
    end, second = (end_of(bench, "reciprocal", axis) for axis in (1, 2))
    interval = min(len(end_of(bench, "interval", axis).intruders) for axis in (1, 2))
    has_moved = bool(end.intruders and not second.intruders)
    elsewhere = (
        f"But look at axis 2, which begins {' '.join(second.run)}."
        if has_moved
        else branch_in_words(end)
    )
    claim = (
        "It reports that the reciprocal did poorly at finding the vowels, for all its likeness "
        "to rank."
    )
    return Finding(
        band(len(end.intruders), [1, 4], ["clean", "nearly", "mixed"]),
        [
            f"{axis_in_words(end)} {elsewhere}",
            "Once counts are large, 1/count is almost zero for all of them, so this scale mostly "
            "hears which pairs are rare. Its centred form, interval, leaves "
            f"{counted(interval, 'consonant')} in the vowels' way on the better of its two axes.",
        ],
        Claim(
            "loose" if has_moved else "holds" if end.intruders else "not here",
            claim
            + " It does lose them from axis 1, but here they have only moved to axis 2."
            * has_moved,
        ),
    )


STEP = Step(
    name="reciprocal",
    title="By reciprocal",
    opening="Zipf's law says that rank is roughly proportional to 1/count. If so, the "
    "reciprocal should be much the same scale as rank, and easier to compute.",
    question="Under the reciprocal, does axis 1 set the vowels apart?",
    guesses=HOW_CLEAN,
    control=distortion_control("rank", "reciprocal"),
    figure=letter_map,
    finding=_by_reciprocal,
)
