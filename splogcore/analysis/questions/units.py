"""What counts as one observation: passages of a document are not independent of each other."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from splogcore.values.arrays import Floats, Indices
from splogcore.values.frames import as_text

SHUFFLES = 200
_MOST_STRAYING = 0.1


def source_column(ids: Sequence[str], metadata: pd.DataFrame) -> str | None:
    """The column that names the document each passage was cut from, if they are passages."""
    for name in metadata.columns[::-1]:
        if name.startswith("parent"):
            parents = as_text(metadata[name]).tolist()
            if all(one.startswith(f"{of}#") for one, of in zip(ids, parents, strict=True)):
                return str(name)
    return None


def sources_of(ids: Sequence[str], metadata: pd.DataFrame) -> Indices:
    """A number for each row, which the passages of one document share. Their order has no say."""
    column = source_column(ids, metadata)
    names = as_text(metadata[column]) if column else pd.Series(ids, dtype="str")
    return np.asarray(pd.factorize(names, sort=True)[0])


def joined_by(column: pd.Series, sources: Indices) -> Indices:
    """Merge the sources that share a value in `column`. A blank is shared with no one."""
    from scipy.sparse import csgraph

    values, count = as_text(column), len(sources)
    shared = np.where(values == "", sources, count + pd.factorize(values, sort=True)[0])
    links = sparse.coo_array((np.ones(count), (sources, shared)), (2 * count, 2 * count))
    return np.asarray(csgraph.connected_components(links, directed=False)[1][sources])


def confounder(metadata: pd.DataFrame, groups: Indices, sources: Indices) -> str:
    """The coarsest column that parts the groups further, as presidents part parties; or none."""
    sizes, candidates = np.bincount(groups), {}
    for name, column in metadata.items():
        values = joined_by(column, np.arange(len(groups)))
        if len(sizes) < (distinct := len(np.unique(values))) <= 0.75 * len(np.unique(sources)):
            cells = pd.Series(groups).groupby(values).value_counts()
            straying = len(groups) - cells.groupby(level=0).max().sum()
            if straying <= _MOST_STRAYING * (len(groups) - sizes.max()):
                candidates[str(name)] = distinct
    return min(candidates, key=candidates.__getitem__, default="")


def units_of(sources: Indices, labels: NDArray[Any]) -> Indices:
    """Number the units from 0: a source if it has one label, and otherwise each of its rows."""
    one_of_them = np.zeros(sources.max() + 1, labels.dtype)
    one_of_them[sources] = labels
    is_mixed = np.bincount(sources, labels != one_of_them[sources])[sources] > 0
    codes = np.where(is_mixed, len(one_of_them) + np.arange(len(sources)), sources)
    return np.unique(codes, return_inverse=True)[1]


def shuffled(labels: NDArray[Any], units: Indices, times: int = SHUFFLES) -> Iterator[NDArray[Any]]:
    """The labels dealt among the units at random, the same way at every call."""
    rng, of_units = np.random.default_rng(0), labels[np.unique(units, return_index=True)[1]]
    return (rng.permutation(of_units)[units] for _ in range(times))


def bar_of(by_chance: Floats | Sequence[float]) -> float:
    """What one more shuffle would pass at most one time in twenty. A tie never passes it."""
    return float(np.sort(by_chance)[math.ceil(0.95 * (len(by_chance) + 1)) - 1]) + 1e-9
