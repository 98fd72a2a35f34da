"""The steps on how counts are distributed: Zipf's law, and Poisson against Katz."""

import numpy as np

from splogcore.figures.charts import Axis, Bars, Dots, Line, Plot, paired
from splogcore.lessons.common import RAW, picked, quoted, rounded
from splogcore.lessons.lesson import (
    Claim,
    Conclusion,
    Control,
    Illustration,
    LessonStep,
    MapSettings,
    band,
)
from splogcore.lessons.lesson_corpus import LessonCorpus
from splogcore.lessons.scales import experiments
from splogcore.lessons.tools import typical_row
from splogcore.transform.recipe import Recipe
from splogcore.values.wording import percent

_EVERY_WORD = {"stop_words": "none", "min_docs": 1}
_LISTS = {
    "plain": "corpus, plain axes",
    "corpus": "corpus, log axes",
    "document": "one document, log axes",
}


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
        [law] * is_log + [Dots(xy, words, 12)],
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
    ticks = [(n, f"{n:g}{'+' * int(n == k[-1])}") for n in k.tolist()]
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
