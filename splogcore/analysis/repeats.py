"""Whether themes come back when each document's words are dealt into two halves."""

import numpy as np

from splogcore.analysis.resampling import halves_of, is_whole
from splogcore.latent.fitting import fit
from splogcore.latent.space import Space
from splogcore.latent.themes import Themes, clusters_of
from splogcore.values.arrays import Floats, Indices, Mask, Sparse
from splogcore.values.errors import SplogError

REPEATS, BARELY = 0.5, 0.25  # from the first a theme repeats; under the second it does not
_MOST_DEALT = 30_000  # documents
_FEWEST = 4


def repeats_of(space: Space, themes: Themes) -> Floats | None:
    """For each member, from 0 for chance to 1 for identity. None if the counts cannot be halved.

    A theme's best matches in the two halves are compared with each other, and not with the theme,
    which has seen the noise of both.
    """
    space, real = space.origin or space, themes.of_documents()
    rows = space.content_order[~space.counts.held_out[space.content_order]]
    is_dealt = np.arange(len(rows)) < _MOST_DEALT
    is_dealt[np.flatnonzero(real[rows] >= 0)[:_MOST_DEALT]] = True
    counts, real = space.counts.matrix[rows[is_dealt]], real[rows[is_dealt]]
    if not is_whole(counts):
        return None
    halves, in_both = halves_of(counts, seed=0)
    real, count = real[in_both], len(themes.members)
    if np.count_nonzero(real >= 0) < _FEWEST or count < 2:
        return None
    try:
        first, second = (_parted(space, half, real >= 0, count)[real >= 0] for half in halves)
    except SplogError:  # half of a tiny corpus can leave nothing to map
        return None
    real = real[real >= 0]
    a, b = (_overlaps(real, half, count).argmax(axis=1) for half in (first, second))
    is_present = np.bincount(real, minlength=count) > 0
    return np.asarray(np.clip(_overlaps(first, second, count)[a, b], 0, 1) * is_present)


def verdict(repeats: Floats | None, noun: str = "theme") -> str:
    """One sentence."""
    if repeats is None:
        return f"Whether the {noun}s repeat cannot be tested: that needs whole counts, and enough."
    test = "when each document's words are dealt into two halves"
    firm, total = int(np.sum(repeats >= REPEATS)), len(repeats)
    if firm == total:
        return f"The {noun}s repeat: all {total} come back {test}."
    if 2 * firm > total:
        return f"Most {noun}s repeat: {firm} of {total} come back {test}."
    if firm or np.median(repeats) >= BARELY:
        return (
            f"The {noun}s repeat only in part: {firm or 'none'} of {total} "
            f"come{'s' * (firm == 1)} back clearly {test}."
        )
    return f"The {noun}s do not repeat {test}, so they may be no more than chance."


def _parted(space: Space, half: Sparse, is_member: Mask, count: int) -> Indices:
    """Each row's cluster in a fit of its own, or −1."""
    other = fit(half, space.recipe, space.dimensions)
    rows = np.flatnonzero(is_member & other.documents.has_direction)
    labels = np.full(len(is_member), -1)
    for n, cluster in enumerate(clusters_of(other, rows, count) if len(rows) else ()):
        labels[cluster.rows] = n
    return labels


def _overlaps(first: Indices, second: Indices, count: int) -> Floats:
    """Cohen's kappa for each pair of clusters: their Dice overlap, corrected for chance."""
    cells = np.bincount((first + 1) * (count + 1) + second + 1, minlength=(count + 1) ** 2)
    table = cells.reshape(count + 1, -1)
    a, b = table.sum(axis=1)[1:, None], table.sum(axis=0)[1:]
    expected = a * b / len(first)
    return np.asarray((table[1:, 1:] - expected) / np.maximum((a + b) / 2 - expected, 1e-9))
