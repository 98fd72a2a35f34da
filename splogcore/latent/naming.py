"""The words that tell groups of documents apart."""

from collections.abc import Iterable, Sequence

import numpy as np

from splogcore.latent.space import Space
from splogcore.values.arrays import Floats, Indices, Sparse

_TOO_FEW_FOR_PRESENCE = 0.5
_WORDS_IN_NAME, _CANDIDATES = 3, 40
_MOST_READ = 2_000  # documents of each group
_STEM = 4  # letters


def is_mostly_filled(matrix: Sparse) -> bool:
    """Whether so many cells occur that counts must be compared, as presence says little."""
    return bool(matrix.nnz > _TOO_FEW_FOR_PRESENCE * matrix.shape[0] * matrix.shape[1])


def excess(hits: Floats, tries: float, other_hits: Floats, other_tries: float) -> Floats:
    """Give half of Dunning's G² where the first rate is the higher, and 0 elsewhere."""

    def x_log_x(x: Floats | float) -> Floats:
        return np.asarray(x * np.log(np.where(np.greater(x, 0), x, 1)))

    def likelihood(k: Floats, n: float) -> Floats:
        return x_log_x(k) + x_log_x(np.maximum(n - k, 0)) - x_log_x(n)

    other_hits = np.maximum(other_hits, 0)
    apart = likelihood(hits, tries) + likelihood(other_hits, other_tries)
    together = likelihood(hits + other_hits, tries + other_tries)
    return np.where(hits * other_tries > other_hits * tries, apart - together, 0.0)


def telling_words(space: Space, groups: Sequence[Indices]) -> list[dict[str, float]]:
    """Find, for each group, the words that set it apart from the others, by falling strength.

    The first rows of a large group stand for it. A group like all the rest gets its commonest.
    """
    matrix = space.counts.matrix
    by_uses, tallies = is_mostly_filled(matrix), []
    for rows in groups:
        cells = matrix[rows[:_MOST_READ]]
        weight = len(rows) / cells.shape[0]
        hits = np.bincount(cells.indices, cells.data if by_uses else None, matrix.shape[1]) * weight
        used = np.flatnonzero(hits)
        tallies.append((used, hits[used], hits.sum() if by_uses else len(rows)))
    all_hits, all_tries = np.zeros(matrix.shape[1]), sum(tally[2] for tally in tallies)
    for used, hits, _ in tallies:
        all_hits[used] += hits
    found = []
    for used, hits, tries in tallies:
        strength = excess(hits, tries, all_hits[used] - hits, all_tries - tries).round(9)
        order = np.lexsort((-hits, -strength))[:_CANDIDATES]
        order = order[strength[order] > 0] if strength.any() else order
        found.append({space.counts.terms[used[i]]: float(strength[i]) for i in order.tolist()})
    return found


def names_from(words: Sequence[dict[str, float]], taken: Iterable[str] = ()) -> list[str]:
    """A word names only the group that it suits best, and no name holds two forms of one word."""
    names: list[list[str]] = [[] for _ in words]
    used = set(taken)
    claims = [(-fit, n, word) for n, own in enumerate(words) for word, fit in own.items()]
    for _, n, word in sorted(claims, key=lambda claim: claim[0]):
        is_new = word not in used and not any(_alike(word, other) for other in names[n])
        if is_new and len(names[n]) < _WORDS_IN_NAME:
            names[n].append(word)
            used.add(word)
    return [", ".join(name or list(own)[:1]) for name, own in zip(names, words, strict=True)]


def _alike(first: str, second: str) -> bool:
    """Whether two words are forms of one, as car and cars, or study and studies."""
    short, long = sorted((first, second), key=len)
    stem = short[:-1] if len(short) > _STEM else short
    return len(stem) >= _STEM - 1 and long.startswith(stem) and len(long) - len(stem) <= _STEM
