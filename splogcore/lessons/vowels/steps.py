"""A letter's neighbours, then the letters mapped under three distortions."""

from collections.abc import Sequence

import numpy as np

from splogcore.figures.charts import Axis, Dots, Ink, Line, Plot, named_ticks, paired
from splogcore.latent.space import Space
from splogcore.latent.view import plane_view
from splogcore.lessons.common import bars_across, picked, quoted, share_map
from splogcore.lessons.lesson import (
    Claim,
    Conclusion,
    Control,
    Illustration,
    LessonCorpus,
    LessonStep,
    MapSettings,
    band,
    require,
)
from splogcore.lessons.vowels import experiments
from splogcore.lessons.vowels.experiments import SPACE, kind_of
from splogcore.transform.recipe import Recipe
from splogcore.values.arrays import Indices
from splogcore.values.counts import Counts
from splogcore.values.messages import counted, listed, percent

_LETTERS = {"rows": "letters"}
_INKS: dict[str, Ink] = {"vowel": "orange", "consonant": "blue", "y": "pink", SPACE: "green"}
_DISTORTIONS = ("none", "rank", "log", "reciprocal", "interval")
_TREE_DIMENSIONS = 5
_HOW_CLEAN = {
    "clean": "Yes, all at one end",
    "nearly": "Nearly: a few consonants intrude",
    "mixed": "No, they are mixed in",
}


def _letter_counts(data: LessonCorpus) -> Counts:
    require(not data.corpus.table, "It is a table of counts, and letters need running text.")
    counts = data.counts(**_LETTERS)
    experiments.vowels_of(counts)
    return counts


def _recipe_of(distortion: str) -> Recipe:
    return Recipe(size="l1", distortion=distortion, demean="both")


def _space(data: LessonCorpus, distortion: str) -> Space:
    _letter_counts(data)
    return data.space(_recipe_of(distortion), _TREE_DIMENSIONS, **_LETTERS)


def _end_of(data: LessonCorpus, distortion: str, axis: int = 1) -> experiments.VowelEnd:
    return data.run(experiments.vowel_end, _space(data, distortion), axis)


def _by_kind(letters: Sequence[str]) -> list[tuple[str, Indices]]:
    kinds = np.array([kind_of(letter) for letter in letters])
    return [(kind, np.flatnonzero(kinds == kind)) for kind in _INKS if kind in kinds]


def _dendrogram(space: Space) -> Plot:
    from scipy.cluster.hierarchy import dendrogram

    drawn = dendrogram(experiments.tree(space), no_plot=True)
    letters = picked(space.roster.ids, drawn["leaves"])
    # SciPy puts the leaves at 5, 15, 25, ...
    forks = np.stack([drawn["dcoord"], -(np.array(drawn["icoord"]) - 5) / 10], axis=2)
    leaves = [Dots(paired(0.0 * at, -1.0 * at), ink=_INKS[kind]) for kind, at in _by_kind(letters)]
    x = Axis(f"In {space.dimensions} dimensions", ticks=[])
    return Plot(
        "The tree",
        [Line(forks, "thin", ink="text"), *leaves],
        x,
        named_ticks(letters, downward=True),
        width=0.55,
    )


def _letter_map(data: LessonCorpus, distortion: str) -> Illustration:
    space, end = _space(data, distortion), _end_of(data, distortion)
    view = plane_view(space, flip="x" if end.sign < 0 else "none")
    dots = [
        Dots(view.xy[at], picked(view.ids, at), len(at), ink=_INKS[kind], name=kind)
        for kind, at in _by_kind(view.ids)
    ]
    charts = [share_map("The letters", *dots), _dendrogram(space)]
    caption = f"Axis 1, from the right: {' '.join(end.order[:14])} …"
    return Illustration(
        charts,
        caption,
        MapSettings(space.recipe, flip=view.flip, dimensions=_TREE_DIMENSIONS, counting=_LETTERS),
    )


def _axis_in_words(end: experiments.VowelEnd) -> str:
    if end.intruders:
        return (
            "To reach the last vowel along axis 1 you pass "
            f"{counted(len(end.intruders), 'consonant')}: {listed(end.intruders, 6)}."
        )
    return (
        f"Axis 1 begins {' '.join(end.run)}, with no consonant among them. Next comes "
        f"{quoted(end.next_in_line)}."
    )


def _branch_in_words(end: experiments.VowelEnd) -> str:
    others = [letter for letter in end.branch if kind_of(letter) != "vowel"]
    with_them = f"also holds {listed(others, 6, quoted=True)}" if others else "holds nothing else"
    return f"In the tree, the smallest branch with all the vowels {with_them}."


def _distortion_control(start: str, telling: str) -> Control:
    return Control("Distortion", {name: name for name in _DISTORTIONS}, telling, start=start)


def _choices(data: LessonCorpus) -> dict[str, str]:
    letters = _letter_counts(data).ids
    first = "t" if "t" in letters else letters[-1]
    return {letter: letter for letter in (first, *letters)}


def _draw_neighbours(data: LessonCorpus, letter: str) -> Illustration:
    counts = _letter_counts(data)
    table, row = experiments.following(counts), counts.ids.index(letter)
    names, kinds = named_ticks(counts.ids, downward=True), _by_kind(counts.ids)
    charts = []
    for side, uses in (("before", table[:, row]), ("after", table[row])):
        shares = 100 * uses / max(uses.sum(), 1)
        bars = [bars_across(shares, at, ink=_INKS[kind], name=kind) for kind, at in kinds]
        title = f"What comes just {side} {quoted(letter)}"
        charts.append(Plot(title, bars, Axis("% of the time", (0, 40)), names))
    caption = (
        f"Together these make one row of a {len(counts.ids)} × {len(counts.terms)} table. The SVD "
        "never sees the colours."
    )
    return Illustration(charts, caption, MapSettings(_recipe_of("none"), counting=_LETTERS))


def _conclude_neighbours(data: LessonCorpus) -> Conclusion:
    vowel_next = experiments.next_vowel(_letter_counts(data))
    answer = band(
        vowel_next.after_consonant - vowel_next.after_vowel,
        [-0.05, 0.05],
        ["vowel", "same", "consonant"],
    )
    moral = (
        "Vowels and consonants take turns. So two vowels are seldom neighbours, and yet they "
        "have the same neighbours, and that makes their rows alike."
        if answer == "consonant"
        else "Vowels and consonants do not take turns in this text as they do in most, so the "
        "next steps may find little."
    )
    told = (
        f"A vowel comes next {percent(vowel_next.after_consonant)} of the time after a consonant, "
        f"and {percent(vowel_next.after_vowel)} of the time after a vowel."
    )
    return Conclusion(answer, [told, moral])


NEIGHBOURS_STEP = LessonStep(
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
    illustration=_draw_neighbours,
    conclusion=_conclude_neighbours,
)


def _conclude_rank(data: LessonCorpus) -> Conclusion:
    plain, end = _end_of(data, "none"), _end_of(data, "rank")
    return Conclusion(
        band(len(end.intruders), [1, 4], list(_HOW_CLEAN)),
        [
            f"{_axis_in_words(end)} {_branch_in_words(end)}",
            f"With no distortion, the vowels have {counted(len(plain.intruders), 'consonant')} in "
            "their way. A few very common pairs can rule a table of rates. Rank keeps only the "
            "order of a letter's neighbours, so that no pair can shout.",
        ],
        Claim(
            "not here" if end.intruders else "holds",
            "It reports that rank finds the vowels, perhaps with y.",
        ),
    )


RANK_STEP = LessonStep(
    name="rank",
    title="By rank",
    opening="Now map those rows, with L1 and both demeanings. Beside the map is a "
    "dendrogram: a tree made by joining the two most alike groups, again and "
    "again. The farther left two letters are joined, the more alike they are.",
    question="Replace each count by its rank in its row. Does axis 1 set the vowels apart?",
    guesses=_HOW_CLEAN,
    control=_distortion_control("none", "rank"),
    illustration=_letter_map,
    conclusion=_conclude_rank,
)


def _conclude_log(data: LessonCorpus) -> Conclusion:
    end = _end_of(data, "log")
    nearest = next(kind for kind in map(kind_of, end.order) if kind != "vowel")
    moral = (
        "The space is no sound at all, but it keeps a vowel's company: almost any consonant can "
        "stand on either side of it. The method finds what behaves alike, which need not be what "
        "you had in mind."
        if nearest == SPACE
        else "The method finds what behaves alike in this text, which need not be what you had "
        "in mind."
    )
    return Conclusion(
        nearest,
        [f"{_axis_in_words(end)} {_branch_in_words(end)}", moral],
        Claim(
            "holds" if nearest == SPACE else "not here",
            "It reports that the log tends to class the space as a vowel.",
        ),
    )


LOG_STEP = LessonStep(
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
    control=_distortion_control("rank", "log"),
    illustration=_letter_map,
    conclusion=_conclude_log,
)


def _conclude_reciprocal(data: LessonCorpus) -> Conclusion:
    end, second = (_end_of(data, "reciprocal", axis) for axis in (1, 2))
    interval = min(len(_end_of(data, "interval", axis).intruders) for axis in (1, 2))
    has_moved = bool(end.intruders and not second.intruders)
    elsewhere = (
        f"But look at axis 2, which begins {' '.join(second.run)}."
        if has_moved
        else _branch_in_words(end)
    )
    claim = (
        "It reports that the reciprocal did poorly at finding the vowels, for all its likeness "
        "to rank."
    )
    return Conclusion(
        band(len(end.intruders), [1, 4], list(_HOW_CLEAN)),
        [
            f"{_axis_in_words(end)} {elsewhere}",
            "Once counts are large, 1/count is almost zero for all of them, so this scale mostly "
            "hears which pairs are rare. Its centred form, interval, leaves "
            f"{counted(interval, 'consonant')} in the vowels' way on the better of its two axes.",
        ],
        Claim(
            "loose" if has_moved else "holds" if end.intruders else "not here",
            claim
            + (
                " It does lose them from axis 1, but here they have only moved to axis 2."
                if has_moved
                else ""
            ),
        ),
    )


RECIPROCAL_STEP = LessonStep(
    name="reciprocal",
    title="By reciprocal",
    opening="Zipf's law says that rank is roughly proportional to 1/count. If so, the "
    "reciprocal should be much the same scale as rank, and easier to compute.",
    question="Under the reciprocal, does axis 1 set the vowels apart?",
    guesses=_HOW_CLEAN,
    control=_distortion_control("rank", "reciprocal"),
    illustration=_letter_map,
    conclusion=_conclude_reciprocal,
)
