"""Whether themes come back when each document's words are dealt into two halves."""

from functools import partial

import numpy as np

from splogcore.analysis.resampling import halves_of, is_whole
from splogcore.latent.fitting import fit
from splogcore.latent.room import room_for
from splogcore.latent.space import Space
from splogcore.latent.themes import Themes, clusters_of, to_cluster
from splogcore.runtime import costs
from splogcore.runtime.memory import Room
from splogcore.values.arrays import Floats, Indices, Mask, Sparse
from splogcore.values.counts import Counts
from splogcore.values.errors import SplogError

REPEATS, BARELY = 0.5, 0.25  # from the first a theme repeats; under the second it does not
_MOST_DEALT = 30_000  # documents
_FEWEST = 4
_IN_A_HALF = 0.65  # of the cells: most hold one use, which goes to only one half
_MOST_BANDS, _LEAST_IN_BAND = 40, 50  # of length


def room_to_repeat(counts: Counts, dimensions: int, count: int | None, are_parts: bool) -> Room:
    def need(job: costs.Job, dimensions: int) -> float:
        rows = min(job.rows, _MOST_DEALT * (1 + are_parts))
        cells = job.cells * rows / job.rows
        half = job.alike(rows, _IN_A_HALF * cells)
        work = max(half.to_fit(dimensions), to_cluster(half, dimensions, count))
        return job.held(dimensions) + 12 * half.cells + work

    return room_for(counts, dimensions, "Testing whether themes repeat in {} of {}", need)


def repeats_of(space: Space, themes: Themes) -> Floats | None:
    """For each member, from 0 for chance to 1 for identity. None if the counts cannot be halved.

    A theme's best matches in the two halves are compared with each other, and not with the theme,
    which has seen the noise of both.
    """
    space = space.origin or space
    if not is_whole(space.features.fitted_matrix):
        return None
    with room_to_repeat(space.counts, space.dimensions, len(themes.members), bool(themes.whole)):
        return _repeats(space, themes)


def _repeats(space: Space, themes: Themes) -> Floats | None:
    real, rows = themes.of_documents(), space.features.fitted_rows
    is_dealt = np.arange(len(rows)) < _MOST_DEALT
    is_dealt[np.flatnonzero(real[rows] >= 0)[:_MOST_DEALT]] = True
    counts, real = space.counts.matrix[rows[is_dealt]], real[rows[is_dealt]]
    halves, in_both = halves_of(counts, seed=0)
    real, lengths, count = real[in_both], counts.sum(axis=1)[in_both], len(themes.members)
    del counts
    if np.count_nonzero(real >= 0) < _FEWEST or count < 2:
        return None
    try:
        first, second = (_parted(space, half, real >= 0, count)[real >= 0] for half in halves)
    except SplogError:  # half of a tiny corpus can leave nothing to map
        return None
    lengths, real = lengths[real >= 0], real[real >= 0]
    cuts = np.linspace(0, 1, min(len(real) // _LEAST_IN_BAND, _MOST_BANDS) + 1)[1:-1]
    bands = np.searchsorted(np.quantile(lengths, cuts), lengths)
    overlaps = partial(_overlaps, bands=bands, count=count)
    a, b = (overlaps(real, half).argmax(axis=1) for half in (first, second))
    is_present = np.bincount(real, minlength=count) > 0
    return np.asarray(np.clip(overlaps(first, second)[a, b], 0, 1) * is_present)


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
    if 10 * firm > total or np.median(repeats) >= BARELY:
        return (
            f"The {noun}s repeat only in part: {firm or 'none'} of {total} "
            f"come{'s' * (firm == 1)} back clearly {test}."
        )
    but = f" (all but {firm} of {total})" * bool(firm)
    return f"The {noun}s do not repeat{but} {test}, so they may be no more than chance."


def _parted(space: Space, half: Sparse, is_member: Mask, count: int) -> Indices:
    """Each row's cluster in a fit of its own, or −1."""
    other = fit(half, space.recipe, space.dimensions)
    rows = np.flatnonzero(is_member & other.documents.has_direction)
    labels = np.full(len(is_member), -1)
    for n, cluster in enumerate(clusters_of(other, rows, count) if len(rows) else ()):
        labels[cluster.rows] = n
    return labels


def _overlaps(first: Indices, second: Indices, bands: Indices, count: int) -> Floats:
    """Cohen's kappa for each pair of clusters: their Dice overlap, corrected for chance.

    Chance is taken within bands of length, since a short document is short in both halves.
    """
    table = np.zeros((bands.max() + 1, count + 1, count + 1))  # −1 falls in the last place
    np.add.at(table, (bands, first, second), 1)
    a, b = table.sum(axis=2), table.sum(axis=1)
    expected = a.T @ (b / np.maximum(b.sum(axis=1, keepdims=True), 1))
    possible = (a.sum(axis=0)[:, None] + b.sum(axis=0)) / 2
    kappa = (table.sum(axis=0) - expected) / np.maximum(possible - expected, 1e-9)
    return np.asarray(kappa[:count, :count])
