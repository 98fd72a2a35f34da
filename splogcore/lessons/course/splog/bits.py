"""Bits above the geometric mean."""

import numpy as np

from splogcore.lessons.bench import Bench
from splogcore.lessons.charts import Axis, Bars, Plot, Rule, named_ticks
from splogcore.lessons.course.common import RAW, figure, picked, quoted
from splogcore.lessons.course.splog.shared import WAYS
from splogcore.lessons.experiments import splog
from splogcore.lessons.experiments.splog import SPLOG
from splogcore.lessons.experiments.tools import evenly, typical_row
from splogcore.lessons.lesson import (
    Claim,
    Control,
    Figure,
    Finding,
    MapSettings,
    Step,
    band,
)
from splogcore.values.wording import shortened

_SCALES = {"counts": "counts", "log": "log₂ of the count", "splog": "splog"}


def _document(bench: Bench) -> tuple[str, splog.Bits]:
    counts = bench.counts()
    row = typical_row(counts)
    return quoted(counts.ids[row]), bench.run(splog.bits, counts, row)


def _bits(bench: Bench, scale: str) -> Figure:
    name, bits = _document(bench)
    firsts = np.unique(-bits.counts, return_index=True)[1]
    some = firsts[np.union1d(evenly(len(firsts), 8), np.arange(len(firsts))[-3:])]
    some = np.arange(len(bits.counts)) if len(bits.counts) <= 12 else some
    values = {"counts": bits.counts, "log": np.log2(bits.counts), "splog": bits.bits}[scale][some]
    mean = {"counts": bits.geometric_mean, "log": np.log2(bits.geometric_mean), "splog": 0.0}[scale]
    words = [
        f"{shortened(word, 14)} × {uses:g}"
        for word, uses in zip(
            picked(bench.counts().terms, bits.columns[some]), bits.counts[some], strict=True
        )
    ]
    at, below = -np.arange(len(some), dtype=np.float64), values < 0
    texts = np.array([f"{value:g}" if scale == "counts" else figure(value) for value in values])
    layers = [
        Rule("x", float(mean), ink="text", name="the geometric mean"),
        Bars(at[~below], values[~below], across=True, texts=texts[~below].tolist()),
        Bars(at[below], values[below], across=True, texts=texts[below].tolist(), ink="orange"),
    ]
    x = Axis(
        "Uses" if scale == "counts" else "Bits",
        (min(values.min(), 0) - 0.08 * np.ptp(values) * (scale != "counts"), 1.08 * values.max()),
    )
    plot = Plot(f"Some words of {name}", layers, x, named_ticks(words, downward=True))
    caption = (
        f"Its {len(bits.counts):,} terms have a geometric mean of {figure(bits.geometric_mean)} "
        "uses."
    )
    return Figure(
        [plot], caption, MapSettings({"counts": RAW, "log": WAYS["log"][1], "splog": SPLOG}[scale])
    )


def _rarest(bench: Bench) -> Finding:
    name, bits = _document(bench)
    word = quoted(bench.counts().terms[bits.columns[0]])
    return Finding(
        band(bits.bits[-1], [0, 1e-9], ["negative", "zero", "positive"]),
        [
            f"In {name}, the geometric mean is {figure(bits.geometric_mean)} uses. {word}, with "
            f"{bits.counts[0]:g}, is {figure(bits.bits[0])} bits above it. A word with "
            f"{bits.counts[-1]:g} gets {figure(bits.bits[-1])}.",
            "One bit is one doubling. The document's length drops out, too: double every count, "
            "and the mean doubles with them.",
        ],
        Claim(
            "holds",
            "It says that demeaning the logs centres a document on its geometric mean. These "
            f"bits average {figure(bits.bits.mean())}.",
        ),
    )


STEP = Step(
    name="bits",
    title="Bits above the geometric mean",
    opening="A word's second use tells you more than its hundredth, so take logs. But "
    "the log of 0 does not exist. Powers' sparsity-preserving log, splog, takes "
    "the log of only the words that occur, and subtracts the document's mean "
    "log. Absent words stay at 0.",
    question="What value does a document's least used word get?",
    guesses={"positive": "A little above zero", "zero": "Zero", "negative": "Below zero"},
    control=Control("Scale", _SCALES, "splog"),
    figure=_bits,
    finding=_rarest,
)
