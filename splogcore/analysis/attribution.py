"""Which labelled group a document lies nearest."""

import numpy as np
import pandas as pd

from splogcore.analysis.scores import directions
from splogcore.latent.space import Space
from splogcore.values.arrays import Indices
from splogcore.values.errors import SplogError
from splogcore.values.frames import as_text


def nearest_groups(space: Space, labels: pd.Series, rows: Indices) -> pd.DataFrame:
    """For each of `rows`: the `nearest` group, the `next`, and its distance from each.

    A group is the mean of its fitted documents' directions in K dimensions, without the one that
    is asked about. Cosines would favour small groups: demeaning leaves a large one's mean near 0.
    A document with no direction is near no group.
    """
    texts = as_text(labels)
    known = np.flatnonzero((texts != "").to_numpy() & ~space.counts.held_out)
    codes, names = pd.factorize(texts.iloc[known])
    if len(names) < 2:
        raise SplogError(f"The fitted documents do not fall into two groups by {labels.name}.")
    sums = np.zeros((len(names), space.dimensions))
    np.add.at(sums, codes, directions(space.documents.scores_of(known))[:, :-1])
    own = np.full(len(texts), -1)
    own[known] = codes
    asked = directions(space.documents.scores_of(rows))[:, :-1]
    is_own = own[rows, None] == np.arange(len(names))
    sizes = np.bincount(codes)
    squares = np.sum(asked**2, axis=1)[:, None] - 2 * asked @ sums.T / sizes
    distances = np.sqrt((squares + np.sum(sums**2, axis=1) / sizes**2).clip(0))
    # Without one of its n members, a mean lies n/(n − 1) times as far from that member.
    distances *= sizes / np.maximum(sizes - is_own, 1)
    distances[(is_own & (sizes == 1)) | ~asked.any(axis=1, keepdims=True)] = np.inf
    table = {}
    for name, column in zip(
        ("nearest", "next"), np.argsort(distances, kind="stable").T, strict=False
    ):
        distance = distances[np.arange(len(rows)), column]
        is_real = np.isfinite(distance)
        table[name] = pd.array(np.where(is_real, names[column], ""), dtype="str")
        table[f"{name}_distance"] = pd.array(np.where(is_real, distance, np.nan), dtype="Float64")
    return pd.DataFrame(table)
