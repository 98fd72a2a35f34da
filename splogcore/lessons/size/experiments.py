"""A document's length, and two ways to be rid of it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from splogcore.analysis.scores import correlation
from splogcore.latent.space import Space
from splogcore.lessons.lesson_corpus import require
from splogcore.lessons.tools import EXACT, prepared, typical_row
from splogcore.values.arrays import Floats


def pasted(space: Space, copies: int) -> Floats:
    """Where a typical document lands, as UΣ, when it is written out `copies` times."""
    row = space.counts.matrix[[typical_row(space.counts)]]
    return np.asarray((space.fitted.apply(row * copies) @ space.loadings[:, :2])[0])


def size_correlations(space: Space) -> tuple[float, float]:
    """Of axis 1, and of axis 2, with the number of words."""
    words = space.counts.totals
    require(np.ptp(words) > 0, "All its documents are the same length, so size has nothing to do.")
    x, y = space.documents.scores.T[:2]
    return correlation(x, words), correlation(y, words)


class L1Effect(NamedTuple):
    places: Floats  # of the documents with L1 first, in the space fitted without it
    largest_angle: float  # in degrees, between a document with L1 and itself without


def l1_before_l2(space: Space) -> L1Effect:
    """`space` has `length="l2"`, no `size` and no demeaning."""
    with_l1 = prepared(space.counts, replace(space.recipe, size="l1"))
    chord = with_l1.with_values(with_l1.values - space.matrix.values).row_lengths().max()
    angle = float(np.degrees(2 * np.arcsin(chord / 2))) if chord > EXACT else 0.0
    return L1Effect(with_l1 @ space.loadings[:, :2], angle)
