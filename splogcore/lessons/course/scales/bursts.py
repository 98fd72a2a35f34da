"""Poisson against Katz's mixture."""

import numpy as np

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Axis, Bars, Dots, Line, Plot
from splogcore.lessons.course.common import figure, paired, quoted
from splogcore.lessons.experiments import scales
from splogcore.lessons.lesson import Claim, Control, Figure, Finding, MapSettings, Step, band
from splogcore.transform.recipe import Recipe
from splogcore.values.wording import percent


def _words(bench: Bench) -> dict[str, str]:
    return {word: word for word in bench.run(scales.words_to_model, bench.counts())}


def _first(bench: Bench) -> tuple[str, scales.Bursts]:
    word = next(iter(_words(bench)))
    return quoted(word), bench.run(scales.bursts, bench.counts(), word)


def _ask(bench: Bench) -> str:
    word, bursts = _first(bench)
    return (
        f"Poisson expects {figure(bursts.poisson[0], 1)} of the {bursts.observed.sum():,.0f} "
        f"documents to lack {word}. How many really do?"
    )


def _models(bench: Bench, word: str) -> Figure:
    bursts = bench.run(scales.bursts, bench.counts(), word)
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
    return Figure([plot], f"The mean is {figure(bursts.mean)} uses.", settings, spoiler)


def _bursty(bench: Bench) -> Finding:
    word, bursts = _first(bench)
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
    return Finding(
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
            "Its argument about error treats counts as Poisson, with the variance equal to the "
            f"mean. This word has mean {figure(bursts.mean)} and variance "
            f"{figure(bursts.variance)}.",
        ),
    )


STEP = Step(
    name="bursts",
    title="Do words fall like rain?",
    opening="Suppose that a word's uses were sprinkled over the documents at random, like "
    "raindrops on paving stones. The counts would then follow the Poisson distribution, which "
    "needs only their mean.",
    question=_ask,
    guesses={"fewer": "Fewer", "same": "About that many", "more": "More"},
    control=Control("Word", _words, look="menu"),
    figure=_models,
    finding=_bursty,
)
