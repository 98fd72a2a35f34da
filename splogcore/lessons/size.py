"""Lesson 3: size is not meaning. A document pasted after itself, then L1, then L2."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from splogcore.analysis.scores import correlation
from splogcore.figures.charts import Axis, Dots, Line, Plot, paired
from splogcore.figures.colours import Colouring, by_column
from splogcore.latent.space import Space
from splogcore.lessons.common import (
    EXACT,
    RAW,
    facing,
    picked,
    plain_map,
    prepared,
    quoted,
    rounded,
    segments,
    typical_row,
)
from splogcore.lessons.lesson import (
    Claim,
    Conclusion,
    Control,
    Illustration,
    LessonCorpus,
    LessonStep,
    MapSettings,
    band,
    numbers,
    require,
)
from splogcore.transform.recipe import Recipe
from splogcore.values.arrays import Floats, evenly
from splogcore.values.counts import Counts

_COPIES = 4
_BETWEEN = {"none": "nothing", "power": "square root", "log": "log"}


def pasted(space: Space, copies: int) -> Floats:
    """Where a typical document lands, as UΣ, when it is written out `copies` times."""
    row = space.counts.matrix[[typical_row(space.counts)]]
    return np.asarray((space.fitted.apply(row * copies) @ space.loadings[:, :2])[0])


def size_correlations(space: Space) -> tuple[float, float]:
    """Correlate axis 1, and axis 2, with the number of words."""
    words = space.counts.totals
    require(np.ptp(words) > 0, "All its documents are the same length, so size has nothing to do.")
    x, y = space.documents.scores.T[:2]
    return correlation(x, words), correlation(y, words)


class L1Effect(NamedTuple):
    places: Floats  # of the documents with L1 first, in the space fitted without it
    largest_angle: float  # in degrees, between a document with L1 and itself without


def l1_before_l2(space: Space) -> L1Effect:
    """Measure what L1 changes before L2. `space` has `length="l2"`, no `size` and no demeaning."""
    with_l1 = prepared(space.counts, replace(space.recipe, size="l1"))
    chord = with_l1.with_values(with_l1.values - space.matrix.values).row_lengths().max()
    angle = float(np.degrees(2 * np.arcsin(chord / 2))) if chord > EXACT else 0.0
    return L1Effect(with_l1 @ space.loadings[:, :2], angle)


def _by_size(data: LessonCorpus, xy: Floats, labels: int = 0) -> Dots:
    return Dots(xy, data.counts().ids, labels, data.run(_size_colouring, data.counts()))


def _size_colouring(counts: Counts) -> Colouring:
    return by_column(pd.Series(counts.totals.round().astype(int), name="Words counted"))


def _with_length(data: LessonCorpus, size: str) -> float:
    """How strongly axis 1 is correlated with the number of words."""
    return abs(size_correlations(data.space(Recipe(size=size)))[0])


def _draw_paste(data: LessonCorpus, copies: str) -> Illustration:
    space = data.space(RAW)
    name, at = space.roster.ids[typical_row(space.counts)], pasted(space, int(copies))
    layers = [
        _by_size(data, space.documents.scores, 4),
        Line(np.array([[0, 0], at]), ink="orange"),
        Dots(at[None, :], [f"{name} × {copies}"], 1, look="marked", ink="orange"),
    ]
    caption = f"{quoted(name)} × {copies} is {rounded(math.hypot(*at), 1)} from the origin."
    return Illustration([plain_map("Raw counts", *layers)], caption, MapSettings(RAW, "principal"))


def _conclude_paste(data: LessonCorpus) -> Conclusion:
    space = data.space(RAW)
    once, often = (math.hypot(*pasted(space, n)) for n in (1, _COPIES))
    along = _with_length(data, "none")
    moral = (
        "The best axis that the SVD could find is mostly a word count."
        if along >= 0.7
        else "So length does not rule this map, though it still moves each point."
    )
    require(once > 1e-9, "Its middling document lies at the origin, at right angles to this map.")
    ratio = often / once
    return Conclusion(
        band(ratio, [1.5, 3], ["still", "twice", "four"]),
        [
            f"It lands {rounded(ratio, 1)} times as far out, with nothing new to say. The SVD is "
            "linear: multiply a row, and you multiply its coordinates.",
            f"Across the corpus, axis 1 has a correlation of {rounded(along)} with the number of "
            f"words. {moral}",
        ],
    )


PASTE_STEP = LessonStep(
    name="paste",
    title="Say it again, and again",
    opening="Here is a map of raw counts, with nothing scaled to length 1. Take a document "
    "of middling length and paste it after itself. It is about the same things as before.",
    question="Where does it land when it is written out four times?",
    guesses={
        "still": "In the same place",
        "twice": "Twice as far out",
        "four": "Four times as far out",
    },
    control=Control("Copies", numbers(range(1, 7)), str(_COPIES), "slider"),
    illustration=_draw_paste,
    conclusion=_conclude_paste,
)


def _draw_l1(data: LessonCorpus, choice: str) -> Illustration:
    recipe = Recipe(size=choice)
    space = data.space(recipe)
    view = facing(space, data.space(RAW), "principal")
    title = "Raw counts" if choice == "none" else "After L1"
    against = [_by_size(data, paired(space.counts.totals, view.xy[:, 0]))]
    charts = [
        plain_map(title, _by_size(data, view.xy, 4)),
        Plot("Axis 1 against length", against, Axis("Words counted"), Axis("Axis 1", (0, 0))),
    ]
    caption = f"The correlation is {rounded(_with_length(data, choice))}, ignoring its sign."
    return Illustration(charts, caption, MapSettings(recipe, "principal", flip=view.flip))


def _conclude_l1(data: LessonCorpus) -> Conclusion:
    before, after = _with_length(data, "none"), _with_length(data, "l1")
    answer = band(after, [0.3, 0.7], ["weak", "middling", "strong"])
    return Conclusion(
        answer,
        [
            f"The correlation goes from {rounded(before)} to {rounded(after)}. After L1, a text "
            "and the same text pasted four times are exactly the same row.",
            "Any link that is left comes from the texts themselves: long documents may really "
            "use different words from short ones. L1 assumes that length itself tells you nothing "
            "that you want to know.",
        ],
    )


L1_STEP = LessonStep(
    name="l1",
    title="Counts become rates",
    opening="Divide each row by its total, and counts become rates. This is L1 "
    "normalization. Splog then multiplies by the average total, so that a cell reads as "
    "“how often, in a document of average length”.",
    question="After L1, how strongly does axis 1 follow a document's length?",
    guesses={
        "strong": "Strongly",
        "middling": "Moderately",
        "weak": "Weakly, or not at all",
    },
    control=Control("Size", {"none": "raw counts", "l1": "L1"}, "l1"),
    illustration=_draw_l1,
    conclusion=_conclude_l1,
)


def _l1_effect(data: LessonCorpus, between: str) -> L1Effect:
    return data.run(l1_before_l2, data.space(Recipe(distortion=between, length="l2")))


def _draw_l2(data: LessonCorpus, between: str) -> Illustration:
    space = data.space(Recipe(distortion=between, length="l2"))
    effect, rows = _l1_effect(data, between), evenly(len(space.roster.ids), 80)
    without, with_l1 = space.documents.scores[rows], effect.places[rows]
    names = picked(space.roster.ids, rows)
    layers = [
        Line(segments(without, with_l1), "thin", ink="grey", spoiler=True),
        Dots(without, names, look="hollow", name="without L1"),
        Dots(with_l1, names, ink="orange", name="with L1 first", spoiler=True),
    ]
    plot = plain_map(f"{len(rows)} documents after L2", *layers)
    spoiler = f"The most that L1 turns a document is {rounded(effect.largest_angle, 1)}°."
    settings = MapSettings(Recipe(size="l1", distortion=between, length="l2"), "principal")
    return Illustration([plot], f"Between the two steps: {_BETWEEN[between]}.", settings, spoiler)


def _conclude_l2(data: LessonCorpus) -> Conclusion:
    plain, root, log = (_l1_effect(data, between).largest_angle for between in _BETWEEN)
    with_log = (
        f"Now put a log between them, and L1 turns a document by up to {rounded(log, 1)}°, since "
        "the log bends large and small values differently."
        if log > 0
        else "A log between them usually makes L1 matter. Here it does not, as the documents are "
        "equally long or their counts all equal."
    )
    return Conclusion(
        "none" if plain == 0 else "little" if plain < 5 else "much",
        [
            f"The largest change is {rounded(plain, 1)}°. L1 only stretches a row, and L2 then "
            "sets its length to 1, whatever it was.",
            f"{with_log} With a square root the change is {rounded(root, 1)}°: the root of a "
            "stretched row is a stretched root.",
        ],
        Claim(
            "loose",
            "It says that L2 undoes L1. That holds with nothing between them, or only a power; a "
            "log in between can keep L1's effect.",
        ),
    )


L2_STEP = LessonStep(
    name="l2",
    title="Two ways to normalize",
    opening="There is a second way to be rid of size: divide each row by its length as an arrow, "
    "the root of the sum of its squares. This is L2 normalization. Careful people sometimes do "
    "both.",
    question="If L2 comes straight afterwards, how much difference does L1 make?",
    guesses={"much": "A lot", "little": "A little", "none": "None at all"},
    control=Control("Between L1 and L2", _BETWEEN),
    illustration=_draw_l2,
    conclusion=_conclude_l2,
)
