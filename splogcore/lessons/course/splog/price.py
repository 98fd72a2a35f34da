"""Present, against absent."""

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Axis, Bars, Plot, Rule
from splogcore.lessons.experiments import splog
from splogcore.lessons.lesson import (
    Claim,
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
    band,
)
from splogcore.transform.recipe import Recipe
from splogcore.values.wording import percent

_CENTRES = {"log": "log(1 + f)", "splog": "splog", "splog-term": "splog, centred by term"}


def _signs(bench: Bench, distortion: str) -> Figure:
    signs = bench.run(splog.signs, bench.counts(), distortion)
    middles, below = (signs.edges[:-1] + signs.edges[1:]) / 2, signs.edges[:-1] < 0
    layers = [
        Bars(
            middles[below],
            100 * signs.heights[below],
            0.23,
            ink="orange",
            name="below an absent word",
        ),
        Bars(middles[~below], 100 * signs.heights[~below], 0.23, name="not below"),
        Rule("x", 0, ink="text", name="an absent word"),
    ]
    plot = Plot(
        "The values of the words that do occur",
        layers,
        Axis("Value in the table", (-2, 6)),
        Axis("Share of those cells, %"),
    )
    caption = f"{percent(signs.below)} of them are below zero."
    return Figure([plot], caption, MapSettings(Recipe(size="l1", distortion=distortion)))


def _below(bench: Bench) -> Finding:
    share = bench.run(splog.signs, bench.counts(), "splog").below
    return Finding(
        band(share, [0.1, 0.5], ["few", "some", "most"]),
        [
            f"{percent(share)} of the cells that occur are below zero. For those, mentioning a "
            "word scores less than never mentioning it.",
            "Think of a search. A document that uses your word once can rank beneath one that "
            "does not use it at all. You can measure the harm with the retrieval test on the "
            "Search page.",
        ],
        Claim(
            "loose",
            "It leaves absent words at zero, as holding no surprise, and admits that this is "
            "simplistic. But zero is also the value of a typical word that is present, so the "
            "order of the counts is broken.",
        ),
    )


STEP = Step(
    name="price",
    title="Present, against absent",
    opening="With log(1 + f), any word that occurs scores above one that does not. splog "
    "slides the words that occur down until they average zero, and leaves the absent "
    "words where they were.",
    question="Of the words that occur in a document, how many end up below an absent word?",
    guesses={"few": "Hardly any", "some": "Some, but under half", "most": "More than half"},
    control=Control("Distortion", _CENTRES, "splog"),
    figure=_signs,
    finding=_below,
)
