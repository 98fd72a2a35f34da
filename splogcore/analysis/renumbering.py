"""Let themes keep their numbers, and so their colours, when a setting changes."""

import itertools
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from splogcore.latent.themes import Themes
from splogcore.reading.passages import PASSAGE_NUMBER
from splogcore.values.arrays import Floats, Indices

_MOST_KEPT = 50_000  # documents
_LEAST_OVERLAP = 0.1


class Membership(NamedTuple):
    """Who was in which theme: under a megabyte, with no ids or text."""

    hashes: Indices  # of each document's id
    sources: Indices  # of the id of the document that a passage was cut from, or else its own
    positions: Indices
    numbers: tuple[int, ...]  # of the theme at each position, by falling size


def membership(themes: Themes) -> Membership:
    """Of a large corpus, the lowest hashes: a sample that two such corpora have in common."""
    by_size = themes.by_size
    rows = np.concatenate([theme.rows for theme in by_size])
    positions = np.repeat(np.arange(len(by_size), dtype=np.int16), [len(t.rows) for t in by_size])
    hashes = _hashed(themes.ids)[rows]
    kept = np.argsort(hashes)[:_MOST_KEPT]
    sources = _hashed(PASSAGE_NUMBER.sub("", themes.ids[row]) for row in rows[kept].tolist())
    numbers = tuple(int(theme.number) for theme in by_size)
    return Membership(hashes[kept], sources, positions[kept], numbers)


def matching_numbers(earlier: Membership, later: Themes) -> tuple[int, ...]:
    """The `theme_numbers` that let most of `later` keep the numbers of `earlier`."""
    from scipy.optimize import linear_sum_assignment

    now = membership(later)
    shared = _shared(now, earlier, now.hashes, earlier.hashes)
    if not shared.any():  # one was cut into passages
        shared = _shared(now, earlier, now.sources, earlier.sources)
    dice = 2 * shared / np.maximum(shared.sum(axis=1)[:, None] + shared.sum(axis=0), 1e-9)
    pairs = zip(*linear_sum_assignment(dice, maximize=True), strict=True)
    kept = {new: earlier.numbers[old] for new, old in pairs if dice[new, old] >= _LEAST_OVERLAP}
    free = (number for number in itertools.count(1) if number not in kept.values())
    numbers = tuple(kept.get(position) or next(free) for position in range(len(dice)))
    return () if numbers == tuple(range(1, len(numbers) + 1)) else numbers


def _shared(first: Membership, second: Membership, *keys: Indices) -> Floats:
    """How many keys each theme of `first` has in common with each of `second`."""
    distinct, codes = np.unique(np.concatenate(keys), return_inverse=True)
    a, b = (
        sparse.csr_array(
            (np.ones(len(own)), (one.positions, own)), (len(one.numbers), len(distinct))
        )
        for one, own in zip((first, second), np.split(codes, [len(keys[0])]), strict=True)
    )
    return np.asarray((a @ b.T).toarray())


def _hashed(ids: Iterable[str]) -> Indices:
    return np.asarray(pd.util.hash_array(np.array([*ids], object), categorize=False), np.int64)
