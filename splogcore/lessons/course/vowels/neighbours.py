"""Know a letter by its neighbours."""

import numpy as np

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Axis, Bars, Plot, named_ticks
from splogcore.lessons.course.common import quoted
from splogcore.lessons.course.vowels.shared import (
    INKS,
    LETTERS,
    by_kind,
    letter_counts,
    recipe_of,
)
from splogcore.lessons.experiments import vowels
from splogcore.lessons.lesson import (
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
    band,
)
from splogcore.values.wording import percent


def _choices(bench: Bench) -> dict[str, str]:
    letters = letter_counts(bench).ids
    first = "t" if "t" in letters else letters[-1]
    return {letter: letter for letter in (first, *letters)}


def _signature(bench: Bench, letter: str) -> Figure:
    counts = letter_counts(bench)
    table, row = vowels.following(counts), counts.ids.index(letter)
    names = named_ticks(counts.ids, downward=True)
    charts = []
    for side, uses in (("before", table[:, row]), ("after", table[row])):
        shares = 100 * uses / max(uses.sum(), 1)
        bars = [
            Bars(-at.astype(np.float64), shares[at], across=True, ink=INKS[kind], name=kind)
            for kind, at in by_kind(counts.ids)
        ]
        charts.append(
            Plot(
                f"What comes just {side} {quoted(letter)}",
                bars,
                Axis("% of the time", (0, 40)),
                names,
            )
        )
    caption = (
        f"Together these make one row of a {len(counts.ids)} × {len(counts.terms)} table. The SVD "
        "never sees the colours."
    )
    return Figure(charts, caption, MapSettings(recipe_of("none"), counting=LETTERS))


def _alternation(bench: Bench) -> Finding:
    company = vowels.company(letter_counts(bench))
    answer = band(
        company.after_consonant - company.after_vowel, [-0.05, 0.05], ["vowel", "same", "consonant"]
    )
    moral = (
        "Vowels and consonants take turns. So two vowels are seldom neighbours, and yet they "
        "have the same neighbours, and that makes their rows alike."
        if answer == "consonant"
        else "Vowels and consonants do not take turns in this text as they do in most, so the "
        "next steps may find little."
    )
    told = (
        f"A vowel comes next {percent(company.after_consonant)} of the time after a consonant, "
        f"and {percent(company.after_vowel)} of the time after a vowel."
    )
    return Finding(answer, [told, moral])


STEP = Step(
    name="neighbours",
    title="Know a letter by its neighbours",
    opening="Rows need not be documents. Give each letter a row, and count what stands "
    "just before it and just after it. Any gap between words counts as one more letter, "
    "the space. Could that be enough to discover the vowels?",
    question="When is the next letter more likely to be a vowel?",
    guesses={
        "vowel": "After a vowel",
        "consonant": "After a consonant",
        "same": "It makes no difference",
    },
    control=Control("Letter", _choices, look="menu"),
    figure=_signature,
    finding=_alternation,
)
