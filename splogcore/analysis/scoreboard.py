"""Score a recipe on a corpus, with intervals, so that a tie reads as a tie."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from splogcore.analysis import scores
from splogcore.latent.space import Space
from splogcore.latent.view import project
from splogcore.values.arrays import Floats, Indices
from splogcore.values.counts import Counts
from splogcore.values.errors import SplogError
from splogcore.values.frames import as_text

MOST_ASKED = 3_000
_Z = 1.96
# Two neighbours often count each other, which can double the variance of a mean over points.
_DEPENDENCE = 2


class Score(NamedTuple):
    """With its 95% interval."""

    value: float
    low: float
    high: float

    def ties_with(self, other: "Score") -> bool:
        return self.low <= other.high and other.low <= self.high


class Scorecard(NamedTuple):
    map_agreement: Score | None  # None without labels
    latent_agreement: Score | None
    chance: float | None
    neighbours_kept: Score
    length_correlation: Score


def labelled_rows(counts: Counts, labels: pd.Series) -> Indices:
    """Blank labels are no group, and a held-out document's label is the one in question."""
    texts = as_text(labels)
    rows = np.flatnonzero((texts != "").to_numpy() & ~counts.held_out)
    if not 1 < texts.iloc[rows].nunique() < len(rows):
        raise SplogError(
            f"Column {labels.name} cannot serve as labels: it needs two or more values, and one "
            "that is used twice. Choose another column."
        )
    return rows


def scorecard(space: Space, labels: pd.Series | None) -> Scorecard:
    xy, latent = project(space).xy, space.documents.scores
    kept = _mean(scores.neighbours_kept(latent, xy, _asked(len(xy))))
    length = _correlation(scores.length_correlation(space.counts, xy), len(xy))
    if labels is None:
        return Scorecard(None, None, None, kept, length)
    rows = labelled_rows(space.counts, labels)
    known, asked = as_text(labels).iloc[rows], _asked(len(rows))
    on_map = _mean(scores.agreement(xy[rows], known, rows=asked))
    in_space = _mean(scores.agreement(latent[rows], known, "cosine", asked))
    return Scorecard(on_map, in_space, scores.chance_agreement(known), kept, length)


def scoreboard_frame(cards: Mapping[str, Scorecard], intervals: bool = False) -> pd.DataFrame:
    def column(name: str, part: str) -> object:
        cells = [getattr(card, name) for card in cards.values()]
        return pd.array([getattr(cell, part, cell) for cell in cells], dtype="Float64")

    table = {"preset": pd.array(list(cards), dtype="str")}
    table |= {name: column(name, "value") for name in Scorecard._fields}
    for name in Scorecard._fields if intervals else ():
        if name != "chance":
            table |= {f"{name}_{end}": column(name, end) for end in ("low", "high")}
    return pd.DataFrame(table)


def _asked(points: int) -> Indices:
    """The points whose neighbours are looked up: all, or the same sample for every recipe."""
    return np.sort(np.random.default_rng(0).permutation(points)[:MOST_ASKED])


def _mean(shares: Floats) -> Score:
    """As if two more points had scored 0 and 1, so that no interval is of width 0."""
    padded = np.append(shares, [0, 1])
    value, margin = shares.mean(), _Z * padded.std(ddof=1) * np.sqrt(_DEPENDENCE / len(padded))
    return Score(float(value), max(float(value - margin), 0), min(float(value + margin), 1))


def _correlation(value: float, points: int) -> Score:
    """Fisher's interval."""
    middle, margin = np.arctanh(min(value, 1 - 1e-12)), _Z / np.sqrt(max(points - 3, 1e-3))
    return Score(value, max(float(np.tanh(middle - margin)), 0), float(np.tanh(middle + margin)))
