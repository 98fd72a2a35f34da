"""How words' counts are spread, and what each distortion does to that."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from splogcore.figures.charts import Axis, Bars, Dots, Ink, Line, Plot, Rule, ShadedTable, paired
from splogcore.latent.space import Space
from splogcore.lessons.common import (
    RAW,
    as_on_the_map,
    document_dots,
    picked,
    quoted,
    rounded,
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
)
from splogcore.lessons.scales import experiments
from splogcore.transform.recipe import Recipe
from splogcore.values.counts import Counts
from splogcore.values.messages import percent

_EVERY_WORD = {"stop_words": "none", "min_docs": 1}
_LISTS = {
    "plain": "corpus, plain axes",
    "corpus": "corpus, log axes",
    "document": "one document, log axes",
}
_RULES = {
    "log": "Each count becomes log₂(1 + count).",
    "reciprocal": "Each count becomes 1 − 1/(1 + count).",
    "rank": "A word gets its place in line, less an absent word's, over the number of terms.",
    "binary": "Each count becomes 1, for “used”.",
}
_AS_EVEN = 0.03
_CURVES = {name: name for name in _RULES}
_SPREADS = {"none": "counts", "log": "log", "rank": "rank", "reciprocal": "reciprocal"}


def _zipf(data: LessonCorpus, of_document: bool) -> experiments.Zipf:
    counts = data.counts(**_EVERY_WORD)
    return data.run(experiments.zipf, counts, typical_row(counts) if of_document else None)


def _draw_zipf(data: LessonCorpus, choice: str) -> Illustration:
    counts, zipf = data.counts(**_EVERY_WORD), _zipf(data, choice == "document")
    is_log = choice != "plain"
    ranks = np.unique(np.geomspace(1, len(zipf.counts), 150).round().astype(int))
    xy = paired(ranks, zipf.counts[ranks - 1])
    words = picked(counts.terms, zipf.columns[ranks - 1])
    ends = np.array([1.0, ranks[-1]])
    law = Line(
        paired(ends, np.median((xy[:, 0] * xy[:, 1])[ranks <= zipf.fitted]) / ends),
        "dashed",
        ink="grey",
        name="count ∝ 1/rank",
    )
    title = (
        f"The words of {quoted(counts.ids[typical_row(counts)])}"
        if choice == "document"
        else "The words of the corpus"
    )
    plot = Plot(
        title,
        ([law] if is_log else []) + [Dots(xy, words, 12)],
        Axis("Rank", log=is_log),
        Axis("Count", log=is_log),
    )
    caption = (
        f"Over the first {zipf.fitted:,} ranks, the slope is {rounded(zipf.slope)}."
        if is_log
        else f"{len(zipf.counts):,} different words, stop words included."
    )
    return Illustration([plot], caption, MapSettings(RAW, points="terms", counting=_EVERY_WORD))


def _conclude_zipf(data: LessonCorpus) -> Conclusion:
    corpus, document = _zipf(data, False), _zipf(data, True)
    answer = band(-corpus.slope, [0.65, 1.5], ["two", "ten", "hundred"])
    return Conclusion(
        answer,
        [
            f"Over the first {corpus.fitted:,} words, ten times the rank divides the count by "
            f"about {rounded(10**-corpus.slope, 1)}. On log axes that is a slope of "
            f"{rounded(corpus.slope)}. Zipf's law, that the count goes as 1/rank, says −1. Within "
            f"one document, the slope is {rounded(document.slope)}.",
            f"The commonest word is used {corpus.counts[0] / np.median(corpus.counts):,.0f} times "
            "as often as the median word. The SVD squares what it is given, so the wider that "
            "gap, the more it hears only the top few.",
        ],
        Claim(
            "holds" if answer == "ten" else "not here",
            "It takes count to be inversely proportional to rank, which makes rank and 1/count "
            "much the same scale. That is a rough fit at best, and roughest at the ends.",
        ),
    )


ZIPF_STEP = LessonStep(
    name="zipf",
    title="A few words do most of the talking",
    opening="List every word from commonest to rarest. Its place in the list is its rank, which "
    "has nothing to do with a table's rank. On plain axes the counts hug the walls. On log axes, "
    "where each step is ten times the last, you can see them.",
    question="Go ten times as far down the list, say from rank 10 to rank 100. By how "
    "much is the count divided?",
    guesses={
        "two": "By two or three",
        "ten": "By about ten",
        "hundred": "By about a hundred",
    },
    control=Control("Show", _LISTS, "corpus"),
    illustration=_draw_zipf,
    conclusion=_conclude_zipf,
)


def _words(data: LessonCorpus) -> dict[str, str]:
    return {word: word for word in data.run(experiments.words_to_model, data.counts())}


def _first(data: LessonCorpus) -> tuple[str, experiments.Bursts]:
    word = next(iter(_words(data)))
    return quoted(word), data.run(experiments.bursts, data.counts(), word)


def _ask(data: LessonCorpus) -> str:
    word, bursts = _first(data)
    return (
        f"Poisson expects {rounded(bursts.poisson[0], 1)} of the {bursts.observed.sum():,.0f} "
        f"documents to lack {word}. How many really do?"
    )


def _draw_bursts(data: LessonCorpus, word: str) -> Illustration:
    bursts = data.run(experiments.bursts, data.counts(), word)
    k = np.arange(len(bursts.observed), dtype=np.float64)
    layers = [
        Bars(k, bursts.observed, ink="grey", name="the real documents", spoiler=True),
        Line(paired(k, bursts.poisson), ink="orange", name="Poisson"),
        Dots(paired(k, bursts.poisson), ink="orange"),
        Line(paired(k, bursts.katz), name="Katz's mixture", spoiler=True),
        Dots(paired(k, bursts.katz), spoiler=True),
    ]
    ticks = [(n, f"{n:g}+" if n == k[-1] else f"{n:g}") for n in k.tolist()]
    x = Axis("Uses in one document", (-0.4, k[-1] + 0.4), ticks=ticks)
    plot = Plot(f"How often documents use {quoted(word)}", layers, x, Axis("Documents", (0, 0)))
    spoiler = (
        f"Poisson puts {percent(bursts.misplaced(bursts.poisson))} of the documents in the wrong "
        f"bar, and Katz {percent(bursts.misplaced(bursts.katz))}."
    )
    settings = MapSettings(Recipe(size="l1", distortion="katz", demean="both"))
    return Illustration([plot], f"The mean is {rounded(bursts.mean)} uses.", settings, spoiler)


def _conclude_bursts(data: LessonCorpus) -> Conclusion:
    word, bursts = _first(data)
    lacking, expected = bursts.observed[0], bursts.poisson[0]
    margin = max(1, np.sqrt(expected * (1 - expected / bursts.observed.sum())))
    answer = band(lacking - expected, [-margin, margin], ["fewer", "same", "more"])
    why = (
        "Words come in bursts: a document is about a thing or it is not, and long documents add "
        "to the spread."
        if answer == "more"
        else "So this word is not bursty here, as often happens when texts are too short to "
        "repeat themselves."
    )
    is_closer = bursts.misplaced(bursts.katz) < bursts.misplaced(bursts.poisson)
    is_poisson = 0.5 < bursts.variance / bursts.mean < 2
    return Conclusion(
        answer,
        [
            f"{word} is missing from {lacking:,.0f} of them. {why}",
            "Katz's mixture asks two questions: does the word appear at all, and if so, how "
            "likely is each use to be followed by another? It fits "
            f"{'better' if is_closer else 'no better'} here, though it is told the number of "
            "zeros, and Poisson is not.",
        ],
        Claim(
            "holds" if is_poisson else "not here",
            "Its argument about error treats counts as Poisson, whose variance, or squared "
            f"spread, equals the mean. This word has mean {rounded(bursts.mean)} and variance "
            f"{rounded(bursts.variance)}.",
        ),
    )


BURSTS_STEP = LessonStep(
    name="bursts",
    title="Do words fall like rain?",
    opening="Suppose that a word's uses were sprinkled over the documents at random, like "
    "raindrops on paving stones. The counts would then follow the Poisson distribution, which "
    "needs only their mean.",
    question=_ask,
    guesses={"fewer": "Fewer", "same": "About that many", "more": "More"},
    control=Control("Word", _words, look="menu"),
    illustration=_draw_bursts,
    conclusion=_conclude_bursts,
)


def _draw_undo(data: LessonCorpus, distortion: str) -> Illustration:
    twins = data.run(experiments.twins, data.counts(), distortion)
    pair, digits = ["document", "twin"], 2 * bool(np.any(twins.counts % 1))
    charts = [
        ShadedTable("Some of their counts", twins.counts.T, twins.words, pair, digits),
        ShadedTable(f"After {distortion}", twins.values.T, twins.words, pair, 3),
    ]
    verdict = "still differ" if twins.told_apart else "are now the same"
    sum_done = _rank_in_full(data.counts(), twins) if distortion == "rank" else ""
    caption = f"{_RULES[distortion]} {sum_done}The two columns {verdict}."
    return Illustration(charts, caption, MapSettings(Recipe(distortion=distortion)))


def _rank_in_full(counts: Counts, twins: experiments.Twins) -> str:
    terms = len(counts.terms)
    absent = terms - counts.matrix[[typical_row(counts)]].nnz
    shared, value = (absent + 1) / 2, twins.values[0, 0]
    place = round(2 * (value * terms + shared)) / 2
    return (
        f"The {absent:,} absent words share place {shared:,g}, so {quoted(twins.words[0])} gets "
        f"({place:,g} − {shared:,g}) / {terms:,} = {rounded(value, 3)}. "
    )


def _conclude_undo(data: LessonCorpus) -> Conclusion:
    twins = {name: data.run(experiments.twins, data.counts(), name) for name in _CURVES}
    kept = " and ".join(name for name, pair in twins.items() if pair.recovered) or "none"
    merged = [name for name, pair in twins.items() if not pair.told_apart]
    return Conclusion(
        merged[0],
        [
            "Tripling every count leaves the words in the same order. So under "
            f"{' and '.join(merged)} the twins get the same numbers, and nothing could tell you "
            "which you began with.",
            f"From {kept} we got every count back, by running the formula backward. But forgetting "
            "can be useful: under rank, one word used a thousand times cannot drown the rest.",
        ],
        Claim(
            "loose",
            "It says that a distortion loses nothing if it keeps the counts in order. Rank and "
            "binary never reverse an order, and still forget how large the counts were.",
        ),
    )


UNDO_STEP = LessonStep(
    name="undo",
    title="Which scales forget the counts?",
    opening="A distortion tames the large counts. Log adds 1 and counts doublings: 1, 3, 7 become "
    "1, 2, 3. Reciprocal makes them ½, ¾, ⅞. Rank lines the words up from least used to most, and "
    "keeps only their places. To see what each forgets, give a document a twin that uses every "
    "word three times as often.",
    question="After one of the three, you cannot tell the document from its twin. Which?",
    guesses={"log": "Log", "reciprocal": "Reciprocal", "rank": "Rank"},
    control=Control("Distortion", _CURVES, "rank"),
    illustration=_draw_undo,
    conclusion=_conclude_undo,
)


class _Scale(NamedTuple):
    label: str
    bend: Callable[[Any], Any]
    distortion: str
    ink: Ink


_SCALES = {
    "arithmetic": _Scale("counts", lambda f: f, "none", "orange"),
    "geometric": _Scale("log", np.log2, "splog", "green"),
    "harmonic": _Scale("reciprocal", lambda f: -1 / f, "interval", "pink"),
}


def _draw_means(data: LessonCorpus, name: str) -> Illustration:
    means = data.run(experiments.typical_means, data.counts())
    label, bend, distortion, _ = _SCALES[name]
    uses, words = np.unique(means.values, return_counts=True)
    at = bend(uses)
    marks = [
        f for f in (1, 2, 3, 4, 8, 16, 32, 64, 128, 256, 512) if uses[0] <= f <= uses[-1]
    ] or uses[[0, -1]]
    layers = [
        Bars(at, words.astype(np.float64), 0.012 * np.ptp(at)),
        *(
            Rule("x", bend(mean), ink=_SCALES[kind].ink, name=f"{kind} mean", spoiler=kind != name)
            for kind, mean in means.means.items()
        ),
    ]
    x = Axis(
        f"Uses of a word, spaced by their {label}" if name != "arithmetic" else "Uses of a word",
        ticks=[(bend(f), f"{f:g}") for f in marks],
    )
    plot = Plot(
        f"The words of {quoted(data.counts().ids[typical_row(data.counts())])}",
        layers,
        x,
        Axis("Number of words"),
    )
    mean, average = means.means[name], abs(float(np.mean(bend(means.values))))
    arithmetic = {
        "arithmetic": f"That of {means.values.sum():,g} uses over {len(means.values):,} words",
        "geometric": f"Their logs average {rounded(average, 3)}, and 2 to that power",
        "harmonic": f"Their reciprocals average {rounded(average, 3)}, and 1 over that",
    }
    caption = f"The bars balance at the {name} mean. {arithmetic[name]} is {rounded(mean)}."
    return Illustration([plot], caption, MapSettings(Recipe(size="l1", distortion=distortion)))


def _conclude_means(data: LessonCorpus) -> Conclusion:
    means = data.run(experiments.typical_means, data.counts())
    told = ", ".join(f"the {name} {rounded(mean)}" for name, mean in means.means.items())
    return Conclusion(
        min(means.means, key=means.means.__getitem__),
        [
            f"The means are: {told}. They always come in that order, since each scale gives the "
            "large counts less pull than the one before. "
            f"{percent(means.share_above('arithmetic'))} of the words are above the arithmetic "
            "mean.",
            "So choosing a scale chooses what “typical” means. splog centres a document on its "
            "geometric mean, and the distortion called interval on its harmonic mean.",
        ],
        Claim(
            "holds",
            "It pairs the log with the geometric mean, and the reciprocal with the harmonic.",
        ),
    )


MEANS_STEP = LessonStep(
    name="means",
    title="Three scales, three means",
    opening="A mean is where the bars would balance. Space them by count, and you get the "
    "arithmetic mean. Space them by log, and they balance at the geometric mean. Space "
    "them by reciprocal, and it is the harmonic mean.",
    question="Which of the three is the lowest?",
    guesses={name: name.capitalize() for name in _SCALES},
    control=Control("Scale", {name: scale.label for name, scale in _SCALES.items()}, "geometric"),
    illustration=_draw_means,
    conclusion=_conclude_means,
)


def _spread_space(data: LessonCorpus, distortion: str) -> Space:
    return data.space(Recipe(size="l1", distortion=distortion, demean="both"))


def _draw_spread(data: LessonCorpus, distortion: str) -> Illustration:
    space = _spread_space(data, distortion)
    view = as_on_the_map(data, space, "principal")
    score, xs, ys = experiments.evenness(view.xy)
    grid = np.array(
        [[[x, ys[0]], [x, ys[-1]]] for x in xs] + [[[xs[0], y], [xs[-1], y]] for y in ys]
    )
    layers = [Line(grid, "faint", ink="grey"), document_dots(data, view.xy)]
    plot = Plot(
        f"L1, {_SPREADS[distortion]}, both demeanings",
        layers,
        Axis("Axis 1", ticks=[]),
        Axis("Axis 2", ticks=[]),
        "equal",
    )
    cells = np.histogram2d(view.xy[:, 0], view.xy[:, 1], [xs, ys])[0]
    caption = (
        f"The points lie in {np.count_nonzero(cells)} of the {cells.size} cells, but some are "
        f"crowded. They are as even as if they shared {score * cells.size:.0f} cells equally, "
        f"which is {percent(score)}."
    )
    return Illustration([plot], caption, MapSettings(space.recipe, "principal", flip=view.flip))


def _conclude_spread(data: LessonCorpus) -> Conclusion:
    scores = {
        name: experiments.evenness(_spread_space(data, name).documents.scores).score
        for name in _SPREADS
    }
    order = sorted(scores, key=scores.__getitem__, reverse=True)
    told = ", ".join(f"{_SPREADS[name]} {percent(scores[name])}" for name in order)
    all_better = all(scores[name] > scores["none"] for name in order if name != "none")
    return Conclusion(
        order[0],
        [
            f"From most even to least: {told}. A gap of under {percent(_AS_EVEN)} is a tie, since "
            "another grid could turn it round.",
            "On a poor scale a few extreme documents set the frame, and the rest huddle into "
            "what looks like a cluster. But evenness is a hint and not a goal: real groups make "
            "a map uneven too.",
        ],
        Claim(
            "holds" if all_better else "not here",
            "It expects log, rank and reciprocal each to spread the points more evenly than "
            "plain counts.",
        ),
        [name for name in order[1:] if scores[order[0]] - scores[name] < _AS_EVEN],
    )


SPREAD_STEP = LessonStep(
    name="spread",
    title="How evenly do the points spread?",
    opening="Powers offers a test by eye: on a good scale, the points spread evenly. To "
    "put a number on it, lay a grid over the map and ask how equally its cells "
    "share the points.",
    question="Which scale spreads these documents most evenly?",
    guesses={name: label.capitalize() for name, label in _SPREADS.items()},
    control=Control("Distortion", _SPREADS, "log"),
    illustration=_draw_spread,
    conclusion=_conclude_spread,
)
