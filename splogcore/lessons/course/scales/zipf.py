"""A few words do most of the talking."""

import numpy as np

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Axis, Dots, Line, Plot
from splogcore.lessons.course.common import RAW, figure, paired, picked, quoted
from splogcore.lessons.experiments import scales
from splogcore.lessons.experiments.tools import typical_row
from splogcore.lessons.lesson import (
    Claim,
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
    band,
)

_EVERY_WORD = {"stop_words": "none", "min_docs": 1}
_LISTS = {
    "plain": "corpus, plain axes",
    "corpus": "corpus, log axes",
    "document": "one document, log axes",
}


def _zipf(bench: Bench, of_document: bool) -> scales.Zipf:
    counts = bench.counts(**_EVERY_WORD)
    return bench.run(scales.zipf, counts, typical_row(counts) if of_document else None)


def _ranked(bench: Bench, choice: str) -> Figure:
    counts, zipf, is_log = (
        bench.counts(**_EVERY_WORD),
        _zipf(bench, choice == "document"),
        choice != "plain",
    )
    ranks = np.unique(np.geomspace(1, len(zipf.counts), 150).round().astype(int))
    xy, words = (
        paired(ranks * 1.0, zipf.counts[ranks - 1]),
        picked(counts.terms, zipf.columns[ranks - 1]),
    )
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
        f"Over the first {zipf.fitted:,} ranks, the slope is {figure(zipf.slope)}."
        if is_log
        else f"{len(zipf.counts):,} different words, stop words included."
    )
    return Figure([plot], caption, MapSettings(RAW, points="terms", counting=_EVERY_WORD))


def _slope(bench: Bench) -> Finding:
    corpus, document = _zipf(bench, False), _zipf(bench, True)
    answer = band(-corpus.slope, [0.65, 1.5], ["two", "ten", "hundred"])
    return Finding(
        answer,
        [
            f"Over the first {corpus.fitted:,} words, ten times the rank divides the count by "
            f"about {figure(10**-corpus.slope, 1)}. On log axes that is a slope of "
            f"{figure(corpus.slope)}; Zipf's law says −1. Ranked within one document, the slope "
            f"is {figure(document.slope)}.",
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


STEP = Step(
    name="zipf",
    title="A few words do most of the talking",
    opening="List every word from commonest to rarest. Its place in the list is its rank. "
    "On plain axes the counts hug the walls, and you can see almost nothing.",
    question="Go ten times as far down the list, say from rank 10 to rank 100. By how "
    "much is the count divided?",
    guesses={
        "two": "By two or three",
        "ten": "By about ten",
        "hundred": "By about a hundred",
    },
    control=Control("Show", _LISTS, "corpus"),
    figure=_ranked,
    finding=_slope,
)
