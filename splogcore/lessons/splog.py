"""Lesson 6: splog."""

from typing import NamedTuple

import numpy as np

from splogcore.figures.charts import Axis, Bars, Plot, Rule, ShadedTable, named_ticks
from splogcore.lessons.common import (
    RAW,
    bars_across,
    corner,
    corner_table,
    one_of_each_count,
    picked,
    prepared,
    quoted,
    relative_means,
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
    require,
)
from splogcore.transform.matrix import without_dust
from splogcore.transform.recipe import Recipe
from splogcore.transform.transformed import transform
from splogcore.values.arrays import Floats, Indices, evenly
from splogcore.values.counts import Counts
from splogcore.values.messages import StepError, counted, percent, shortened

SPLOG = Recipe.preset("splog")
_WAYS = {
    "log": ("log", Recipe(size="l1", distortion="log")),
    "demeaned": ("log, then demean terms", Recipe(size="l1", distortion="log", demean="terms")),
    "splog": ("splog", SPLOG),
}
_SCALES = {"counts": "counts", "log": "log₂ of the count", "splog": "splog"}
_CENTRES = {"log": "log(1 + count)", "splog": "splog", "splog-term": "splog, centred by term"}


class Bits(NamedTuple):
    columns: Indices
    counts: Floats
    bits: Floats
    geometric_mean: float


def bits(counts: Counts, row: int) -> Bits:
    """One document's occurring terms under splog, commonest first."""
    cells = counts.matrix[[row]]
    require(np.ptp(cells.data) > 0, "In each of its documents, all the terms occur equally often.")
    values = transform(cells, SPLOG).matrix.values
    order = np.argsort(-cells.data, kind="stable")
    mean = float(np.exp(np.log(cells.data).mean()))
    return Bits(cells.indices[order], cells.data[order], values[order], mean)


class Filling(NamedTuple):
    cells: int  # that are not zero
    patch: Floats
    documents_centred: bool
    terms_centred: bool


def filling(counts: Counts, recipe: Recipe) -> Filling:
    """Measure how the matrix fills up under a recipe that demeans terms or nothing."""
    matrix = prepared(counts, recipe)
    documents, terms = matrix.shape
    means = matrix.right[:, 0] if matrix.right.size else np.zeros(terms)
    occurring = without_dust(matrix.values - means[matrix.cell_columns], np.abs(matrix.values))
    absent = documents - np.bincount(matrix.cell_columns, minlength=terms)
    cells = int(np.count_nonzero(occurring) + absent[means != 0].sum())
    patch = matrix.dense(evenly(documents, 24))[:, evenly(terms, 48)]
    return Filling(
        cells, patch, not relative_means(matrix).any(), not relative_means(matrix.T).any()
    )


class Signs(NamedTuple):
    below: float  # the share of occurring cells
    heights: Floats  # a histogram of them, in shares
    edges: Floats


def signs_of(counts: Counts, distortion: str) -> Signs:
    values = prepared(counts, Recipe(size="l1", distortion=distortion)).values
    edges = np.arange(np.floor(values.min()), np.ceil(values.max()) + 0.5, 0.25)
    return Signs(float(np.mean(values < 0)), np.histogram(values, edges)[0] / len(values), edges)


class Ladder(NamedTuple):
    words: list[str]  # from the most used down, and last one that is absent, if any is
    uses: Floats
    values: Floats


def ladder_of(counts: Counts, row: int, distortion: str) -> Ladder:
    uses = counts.matrix[[row]].toarray()[0]
    values = prepared(counts, Recipe(size="l1", distortion=distortion)).dense(np.array([row]))[0]
    columns = one_of_each_count(counts, uses, 6)
    return Ladder([counts.terms[column] for column in columns], uses[columns], values[columns])


def vanished(counts: Counts) -> Indices:
    """The documents that splog turns to zeros."""
    try:
        return np.flatnonzero(prepared(counts, SPLOG).row_lengths() == 0)
    except StepError:
        return np.arange(counts.matrix.shape[0])


def _document(data: LessonCorpus) -> tuple[str, Bits]:
    counts = data.counts()
    row = typical_row(counts)
    return quoted(counts.ids[row]), data.run(bits, counts, row)


def _draw_bits(data: LessonCorpus, scale: str) -> Illustration:
    name, bits = _document(data)
    firsts = np.unique(-bits.counts, return_index=True)[1]
    some = firsts[np.union1d(evenly(len(firsts), 8), np.arange(len(firsts))[-3:])]
    some = np.arange(len(bits.counts)) if len(bits.counts) <= 12 else some
    values, mean, recipe = {
        "counts": (bits.counts[some], bits.geometric_mean, RAW),
        "log": (np.log2(bits.counts[some]), np.log2(bits.geometric_mean), _WAYS["log"][1]),
        "splog": (bits.bits[some], 0.0, SPLOG),
    }[scale]
    terms = picked(data.counts().terms, bits.columns)
    words = [f"{shortened(terms[at], 14)} × {bits.counts[at]:g}" for at in some]
    texts = [f"{value:g}" if scale == "counts" else rounded(value) for value in values]
    layers = [
        Rule("x", float(mean), ink="text", name="the geometric mean"),
        bars_across(values, values >= 0, texts, ink="blue"),
        bars_across(values, values < 0, texts, ink="orange"),
    ]
    x = Axis(
        "Uses" if scale == "counts" else "Bits",
        (min(values.min(), 0) - 0.08 * np.ptp(values) * (scale != "counts"), 1.08 * values.max()),
    )
    plot = Plot(f"Some words of {name}", layers, x, named_ticks(words, downward=True))
    caption = (
        f"These are {len(some)} of its {len(bits.counts):,} terms, of which "
        f"{np.sum(bits.counts == bits.counts[-1]):,} have a count of {bits.counts[-1]:g}. All "
        f"their logs average {rounded(np.log2(bits.geometric_mean), 3)}, which is the log of "
        f"{rounded(bits.geometric_mean, 3)} uses."
    )
    return Illustration([plot], caption, MapSettings(recipe))


def _conclude_bits(data: LessonCorpus) -> Conclusion:
    name, bits = _document(data)
    word = quoted(data.counts().terms[bits.columns[0]])
    average = rounded(np.log2(bits.geometric_mean), 3)
    return Conclusion(
        band(bits.bits[-1], [0, 1e-9], ["negative", "zero", "positive"]),
        [
            f"In {name}, the logs average {average}. The log of {bits.counts[0]:g} is "
            f"{rounded(np.log2(bits.counts[0]), 3)}, so {word} is {rounded(bits.bits[0])} bits "
            f"above that. The log of {bits.counts[-1]:g} is {np.log2(bits.counts[-1]):.4g}, so the "
            f"least used words get {rounded(bits.bits[-1])}.",
            "The document's length drops out: double every count, and the mean doubles with them.",
        ],
        Claim(
            "holds",
            "It says that demeaning the logs centres a document on its geometric mean. Over all "
            f"{len(bits.bits):,} terms, the bits average {rounded(bits.bits.mean())}.",
        ),
    )


BITS_STEP = LessonStep(
    name="bits",
    title="Bits above the geometric mean",
    opening="Going from one use of a word to two means more than going from 100 to 101. So count "
    "doublings, or bits: the log turns 1, 2, 4, 8 into 0, 1, 2, 3. But 0 has no log. Powers' "
    "splog leaves absent words at 0, takes the log of the rest, and subtracts their average log. "
    "The count that has that log is called the geometric mean.",
    question="What value does a document's least used word get?",
    guesses={"positive": "A little above zero", "zero": "Zero", "negative": "Below zero"},
    control=Control("Scale", _SCALES, "splog"),
    illustration=_draw_bits,
    conclusion=_conclude_bits,
)


def _filling(data: LessonCorpus, way: str) -> Filling:
    return data.run(filling, data.counts(), _WAYS[way][1])


def _draw_sparse(data: LessonCorpus, way: str) -> Illustration:
    filling, cells = _filling(data, way), int(np.prod(data.counts().matrix.shape))
    grid = ShadedTable(
        "A patch of the table: blue above zero, orange below, grey at zero",
        filling.patch,
        digits=None,
    )
    caption = (
        f"In the whole table, {filling.cells:,} of {cells:,} cells are not zero: "
        f"{percent(filling.cells / cells)}."
    )
    return Illustration([grid], caption, MapSettings(_WAYS[way][1]))


def _conclude_sparse(data: LessonCorpus) -> Conclusion:
    log, exact, kept = (_filling(data, way) for way in _WAYS)
    terms = (
        "so does every column"
        if kept.terms_centred
        else "the columns do not, so the average document is still there"
    )
    return Conclusion(
        "same" if kept.cells <= log.cells else "all" if kept.cells >= exact.cells else "more",
        [
            f"The counts fill {log.cells:,} cells. Demeaning the terms fills {exact.cells:,}, and "
            f"splog {kept.cells:,}. After splog every row averages zero; {terms}.",
            "There is another way out, which this app takes: keep the sparse table and the means "
            "apart, and subtract only while multiplying. That is exact, and fills nothing.",
        ],
        Claim(
            "holds", "It says that splog demeans and keeps the table sparse. A zero stays a zero."
        ),
    )


SPARSE_STEP = LessonStep(
    name="sparse",
    title="Why not just demean?",
    opening="Most documents lack most words, so the table is sparse: mostly zeros, which a "
    "computer need not store. Ordinary demeaning turns each zero into minus the mean, and the "
    "whole table fills up. That is one reason why people skip it.",
    question="splog subtracts a mean too. How many cells does it fill?",
    guesses={
        "same": "No more than the counts",
        "more": "Somewhat more",
        "all": "All of them",
    },
    control=Control("Recipe", {name: label for name, (label, _) in _WAYS.items()}, "splog"),
    illustration=_draw_sparse,
    conclusion=_conclude_sparse,
)


def _ladder(data: LessonCorpus, distortion: str) -> tuple[Ladder, Plot]:
    counts = data.counts()
    row = typical_row(counts)
    ladder = data.run(ladder_of, counts, row, distortion)
    values, texts = ladder.values, [*map(rounded, ladder.values)]
    names = [f"{shortened(word, 12)} × {uses:g}" for word, uses in zip(*ladder[:2], strict=True)]
    layers = [
        Rule("x", 0, ink="text"),
        bars_across(values, values >= 0, texts, ink="blue"),
        bars_across(values, values < 0, texts, ink="orange"),
    ]
    x = Axis("Score", (-1, 1))
    return ladder, Plot(f"In {quoted(counts.ids[row])}", layers, x, named_ticks(names, True))


def _draw_price(data: LessonCorpus, distortion: str) -> Illustration:
    signs = data.run(signs_of, data.counts(), distortion)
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
    plot = Plot("In all the documents", layers, Axis("Score", (-2, 6)), Axis("Words used, %"))
    caption = f"{percent(signs.below)} of the words that a document uses score below zero."
    if distortion == "splog-term":
        caption += " Here each word is set against its own average, over the documents that use it."
    settings = MapSettings(Recipe(size="l1", distortion=distortion))
    return Illustration([_ladder(data, distortion)[1], plot], caption, settings)


def _conclude_price(data: LessonCorpus) -> Conclusion:
    share = data.run(signs_of, data.counts(), "splog").below
    (words, uses, values), _ = _ladder(data, "splog")
    rarest = int(np.count_nonzero(uses)) - 1
    why = (
        f"In the first chart, {quoted(words[rarest])} has a count of {uses[rarest]:g}, and scores "
        f"{rounded(values[rarest])}. Had it never been used, it would score 0. "
    )
    return Conclusion(
        band(share, [0.1, 0.5], ["few", "some", "most"]),
        [
            (why if values[rarest] < 0 else "")
            + f"Over all the documents, {percent(share)} of the words used score below zero.",
            "So if you search for a word, a document that mentions it once can lose to one that "
            "never does. The retrieval test under Ask measures the harm.",
        ],
        Claim(
            "loose",
            "It gives absent words 0, and admits that this is simplistic. But 0 also means “used "
            "an average amount”, so never using a word counts for more than using it rarely.",
        ),
    )


PRICE_STEP = LessonStep(
    name="price",
    title="Used once, against never used",
    opening="You would expect more uses of a word to give a higher score, and no use the lowest. "
    "With log(1 + count) that holds. splog slides a document's words down until they average 0, "
    "but leaves the words that it never uses at 0.",
    question="Under splog, how many of the words that a document uses score below a word that it "
    "never uses?",
    guesses={"few": "Hardly any", "some": "Some, but under half", "most": "More than half"},
    control=Control("Distortion", _CENTRES, "splog"),
    illustration=_draw_price,
    conclusion=_conclude_price,
)


def _draw_vanish(data: LessonCorpus, way: str) -> Illustration:
    counts = data.counts()
    piece, title = corner(counts, 9, 12), "The counts"
    gone = len(data.run(vanished, counts)) if way == "splog" else 0
    if way == "splog":
        values, title = 0 * piece.values, "After splog"
        if gone < len(counts.ids):
            values = prepared(counts, SPLOG).dense(piece.rows)[:, piece.columns]
        piece = piece._replace(values=values)
    grid = corner_table(title, counts, piece, 2 if np.any(piece.values % 1) else 0)
    caption = f"{gone:,} of {counted(len(counts.ids), 'row')} are all zeros."
    return Illustration([grid], caption, MapSettings(SPLOG if way == "splog" else RAW))


def _conclude_vanish(data: LessonCorpus) -> Conclusion:
    gone, total = len(data.run(vanished, data.counts())), len(data.counts().ids)
    moral = (
        "When all of a document's counts are equal, each is the geometric mean, and is zero bits "
        "above it. The document is left with no direction."
        if gone
        else "Each document here uses some word more than another. One whose counts were all "
        "equal would have every word at the geometric mean, and become zeros."
    )
    return Conclusion(
        "none" if not gone else "some" if gone <= total / 2 else "most",
        [
            f"splog erases {gone:,} of the {counted(total, 'document')}. {moral}",
            "Titles, posts and survey answers seldom repeat a word. For those, use log(1 + count) "
            "and demean exactly.",
        ],
    )


VANISH_STEP = LessonStep(
    name="vanish",
    title="Short documents",
    opening="splog measures each word against the others in its document. That asks for "
    "a document long enough to use some words more than others. Look along each row "
    "before you guess.",
    question="How many of these documents does splog turn into nothing but zeros?",
    guesses={"none": "None", "some": "Up to half", "most": "Most of them"},
    control=Control("Show", {"counts": "counts", "splog": "splog"}, "splog"),
    illustration=_draw_vanish,
    conclusion=_conclude_vanish,
    sample="deerwester",
)
