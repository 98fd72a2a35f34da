"""Which labelled group a document lies nearest."""

import numpy as np
import pandas as pd

from splogcore.analysis.scores import directions
from splogcore.latent.space import Space
from splogcore.values.arrays import Indices
from splogcore.values.errors import SplogError
from splogcore.values.frames import as_text


def nearest_groups(space: Space, labels: pd.Series, rows: Indices) -> pd.DataFrame:
    """For each of `rows`: the `nearest` group, the `next`, and their cosines in K dimensions.

    A group is the mean direction of its fitted documents, leaving out the one that is asked about.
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
    is_own = (own[rows, None] == np.arange(len(names))) * np.sum(
        asked**2, axis=1, keepdims=True
    ).round()
    products = asked @ sums.T
    squares = np.sum(sums**2, axis=1) - is_own * (2 * products - 1)
    cosines = np.where(squares > 1e-9, (products - is_own) / np.sqrt(squares.clip(1e-9)), -np.inf)
    order = np.argsort(-cosines, axis=1, kind="stable")
    table = {}
    for name, column in zip(("nearest", "next"), order.T, strict=False):
        cosine = cosines[np.arange(len(rows)), column]
        is_real = asked.any(axis=1) & np.isfinite(cosine)
        table[name] = pd.array(np.where(is_real, names[column], ""), dtype="str")
        table[f"{name}_cosine"] = np.where(is_real, cosine, 0.0)
    return pd.DataFrame(table)
