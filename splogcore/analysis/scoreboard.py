"""Score a recipe on a corpus, with intervals, so that a tie reads as a tie."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from splogcore.analysis import scores
from splogcore.latent.space import Space
from splogcore.runtime.threads import single_threaded_blas
from splogcore.values.arrays import Floats, Indices
from splogcore.values.counts import Counts
from splogcore.values.frames import as_text
from splogcore.values.messages import SplogError

MOST_ASKED = 3_000
_FEWEST_TEXTS = 20
_Z = 1.96
# Two neighbours often count each other, which can double the variance of a mean over points.
_DEPENDENCE = 2


class Score(NamedTuple):
    """A score with its 95% interval."""

    value: float
    low: float
    high: float
    shares: Floats | None = None  # point by point, if the value is their mean

    def ties_with(self, other: "Score") -> bool:
        """Whether two scores are within noise.

        If the same points were scored, the test is paired.
        """
        if self.shares is None or other.shares is None:
            return self.low <= other.high and other.low <= self.high
        return abs(self.value - other.value) <= _margin(self.shares - other.shares, -1, 1)


class Scorecard(NamedTuple):
    map_agreement: Score | None  # None without labels
    latent_agreement: Score | None
    chance: float | None
    neighbours_kept: Score
    length_correlation: Score


def labelled_rows(counts: Counts, labels: pd.Series) -> Indices:
    """List the rows to score: those with a label that are not held out.

    A text's passages would vouch for each other under any labels. So where there are enough texts
    that share labels, each is scored by its middle passage.
    """
    texts = as_text(labels)
    rows = np.flatnonzero((texts != "").to_numpy() & ~counts.roster.unfitted)
    if not 1 < texts.iloc[rows].nunique() < len(rows):
        raise SplogError(
            f"Column {labels.name} cannot serve as labels: it needs two or more values, and one "
            "that is used twice. Choose another column."
        )
    if not counts.roster.parent_column:
        return rows
    parents = counts.roster.parents[rows]
    sizes = np.bincount(parents)[np.unique(parents)]
    middles = np.sort(rows[np.argsort(parents, kind="stable")[sizes.cumsum() - 1 - sizes // 2]])
    is_enough = len(middles) >= _FEWEST_TEXTS and 1 < texts.iloc[middles].nunique() < len(middles)
    return middles if is_enough else rows


class Lead(NamedTuple):
    """The best recipe by one score."""

    name: str
    second: str
    gap: float  # to the second
    tied: list[str]  # those that it leads by no more than noise, the nearest first


@single_threaded_blas()
def scorecard(space: Space, xy: Floats, labels: pd.Series | None) -> Scorecard:
    """Score a space, and the map that puts its documents at `xy`."""
    documents = space.documents
    latent = documents.unsigned_rows * (documents.lengths > 0)[:, None]

    def neighbours(rows: Indices) -> tuple[Indices, Indices]:
        """Find neighbours among these rows alone: on the map, and in all the kept dimensions."""
        asked, most = _asked(len(rows)), scores.KEPT_NEIGHBOURS
        on_map = scores.nearest_others(xy[rows], most, rows=asked)
        return on_map, scores.nearest_others(latent[rows], most, "cosine", asked)

    near = neighbours(np.arange(len(xy)))
    kept = _mean(scores.overlap(*near))
    length = _correlation(scores.length_correlation(space.counts, xy), len(xy))
    if labels is None:
        return Scorecard(None, None, None, kept, length)
    rows = labelled_rows(space.counts, labels)
    known, asked = as_text(labels).iloc[rows], _asked(len(rows))
    near = near if len(rows) == len(xy) else neighbours(rows)
    on_map, in_space = (_mean(scores.agreement_among(one, known, asked)) for one in near)
    return Scorecard(on_map, in_space, scores.chance_agreement(known), kept, length)


def lead_among(cards: Mapping[str, Scorecard], score: str) -> Lead | None:
    """Find the recipe with the highest `score`, and its lead. None with fewer than two recipes."""
    if len(cards) < 2:
        return None
    found: dict[str, Score] = {name: getattr(card, score) for name, card in cards.items()}
    best, *rest = sorted(found, key=lambda name: -found[name].value)
    tied = [name for name in rest if found[name].ties_with(found[best])]
    return Lead(best, rest[0], found[best].value - found[rest[0]].value, tied)


def scoreboard_frame(cards: Mapping[str, Scorecard]) -> pd.DataFrame:
    def column(name: str, part: str) -> object:
        cells = [getattr(card, name) for card in cards.values()]
        return pd.array([getattr(cell, part, cell) for cell in cells], dtype="Float64")

    table = {"preset": pd.array(list(cards), dtype="str")}
    table |= {name: column(name, "value") for name in Scorecard._fields}
    for name in Scorecard._fields:
        if name != "chance":
            table |= {f"{name}_{end}": column(name, end) for end in ("low", "high")}
    return pd.DataFrame(table)


def _asked(points: int) -> Indices:
    """The points whose neighbours are looked up: all, or the same sample for every recipe."""
    return np.sort(np.random.default_rng(0).permutation(points)[:MOST_ASKED])


def _mean(shares: Floats) -> Score:
    value, margin = float(shares.mean()), _margin(shares, 0, 1)
    return Score(value, max(value - margin, 0), min(value + margin, 1), shares)


def _margin(values: Floats, *extremes: float) -> float:
    """Give the mean's margin of error, as if two more points lay at the extremes, so never 0."""
    padded = np.append(values, extremes)
    return float(_Z * padded.std(ddof=1) * np.sqrt(_DEPENDENCE / len(padded)))


def _correlation(value: float, points: int) -> Score:
    """Give a correlation with Fisher's interval."""
    middle, margin = np.arctanh(min(value, 1 - 1e-12)), _Z / np.sqrt(max(points - 3, 1e-3))
    return Score(value, max(float(np.tanh(middle - margin)), 0), float(np.tanh(middle + margin)))
