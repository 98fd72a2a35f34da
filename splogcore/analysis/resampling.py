"""Whether points, axes and themes come back when the words are drawn or dealt again."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import sparse

from splogcore.analysis.alignment import procrustes
from splogcore.analysis.scores import correlation
from splogcore.latent.fitting import fit, fold_in
from splogcore.latent.room import room_for
from splogcore.latent.space import Space
from splogcore.latent.themes import Themes, clusters_of, to_cluster
from splogcore.latent.view import View, plane_view, seen_like
from splogcore.runtime import costs
from splogcore.runtime.memory import Room
from splogcore.values.arrays import Floats, Indices, Mask, Sparse
from splogcore.values.counts import Counts
from splogcore.values.messages import SplogError

RESAMPLES, COVERAGE = 200, 0.95
_OUTLINE_POINTS = 72
REPEATS, BARELY = 0.5, 0.25  # from the first a theme repeats; under the second it does not
_MOST_DEALT = 30_000  # documents
_FEWEST = 4
_IN_A_HALF = 0.65  # of the cells: most hold one use, which goes to only one half
_MOST_BANDS, _LEAST_IN_BAND = 40, 50  # of length


class Ellipse(NamedTuple):
    centre: Floats  # (2,)
    radii: Floats  # (2,)
    directions: Floats  # (2, 2): a column for each radius

    def holds(self, xy: Floats) -> Mask:
        along = (xy - self.centre) @ self.directions / self.radii
        return np.asarray(np.sum(along**2, axis=1) <= 1)

    def outline(self) -> Floats:
        angles = np.linspace(0, 2 * np.pi, _OUTLINE_POINTS, endpoint=False)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        return np.asarray(self.centre + circle * self.radii @ self.directions.T)


def resampled(space: Space, view: View, row: int, times: int, seed: int) -> Floats:
    """Where a document lands, (times, 2), when its words are redrawn with replacement."""
    if view.wedges:
        raise SplogError("The wheel's angles only put points in order. Open the theme to see this.")
    cells = _whole(space.counts.matrix[[row]])
    total = cells.data.sum()
    draws = np.random.default_rng(seed).multinomial(int(total), cells.data / total, times)
    drawn = sparse.csr_array(draws.astype(np.float64))
    layout = drawn.data, cells.indices[drawn.indices], drawn.indptr
    redrawn = sparse.csr_array(layout, shape=(times, cells.shape[1]))
    return seen_like(view, fold_in(space, redrawn)).xy


def landing_ellipse(space: Space, view: View, row: int) -> Ellipse:
    """Find the ellipse round 95% of a document's resamples. It need not hold the document."""
    xy = resampled(space, view, row, RESAMPLES, seed=0)
    centre = xy.mean(axis=0)
    variances, directions = np.linalg.eigh(np.cov(xy.T))
    spreads = np.sqrt(np.maximum(variances, 0)) + 1e-12 * (np.abs(xy).max() or 1)
    squares = np.sum(((xy - centre) @ directions / spreads) ** 2, axis=1)
    # Each draw is measured as if it had had no part in the mean and spread, as a fresh one has not.
    n = RESAMPLES
    leverage = np.minimum(n * squares / (n - 1) ** 2, 0.5)
    fresh = n * (n - 2) / (n - 1) * leverage / (1 - leverage)
    reach = np.sqrt(np.sort(fresh)[math.ceil(COVERAGE * (n + 1)) - 1])
    return Ellipse(centre, spreads * max(reach, 1), directions)


def split_half(space: Space, axes: tuple[int, int] = (1, 2), seed: int = 0) -> tuple[float, float]:
    """How well each axis repeats: its correlation between separate fits of half of the words.

    Folding both halves into one fit would flatter it, since that fit has seen the noise of both.
    """
    halves, in_both = halves_of(_whole(space.features.fitted_matrix), seed)
    if in_both.sum() < 3:
        raise SplogError("Too few documents have words to put in both halves.")
    maps = [plane_view(fit(half, space.recipe, max(axes)), axes).xy for half in halves]
    # First onto the real map, so that the two figures belong to its axes.
    real = plane_view(space, axes).xy[~space.roster.unfitted][in_both]
    one = maps[0] @ procrustes(maps[0], real)
    other = maps[1] @ procrustes(maps[1], one)
    return correlation(one[:, 0], other[:, 0]), correlation(one[:, 1], other[:, 1])


def halves_of(whole: Sparse, seed: int) -> tuple[list[Sparse], Mask]:
    """Each word goes to one half at random. Only the rows with words in both are kept."""
    first = whole.copy()
    first.data = np.random.default_rng(seed).binomial(whole.data.astype(np.int64), 0.5) * 1.0
    halves = first, whole - first
    in_both = np.all([half.sum(axis=1) > 0 for half in halves], axis=0)
    return [half[in_both] for half in halves], np.asarray(in_both)


def is_whole(cells: Sparse, most: int = 2**53) -> bool:
    return not np.any(cells.data % 1) and bool(cells.data.sum() <= most)


def _whole(cells: Sparse) -> Sparse:
    if not is_whole(cells):
        raise SplogError("Only whole counts can be redrawn, and this table holds other numbers.")
    return cells


def room_to_repeat(counts: Counts, dimensions: int, count: int | None, are_parts: bool) -> Room:
    def need(job: costs.Job, dimensions: int) -> float:
        rows = min(job.rows, _MOST_DEALT * (1 + are_parts))
        cells = job.cells * rows / job.rows
        half = job.alike(rows, _IN_A_HALF * cells)
        work = max(half.to_fit(dimensions), to_cluster(half, dimensions, count))
        return job.held(dimensions) + 12 * half.cells + work

    return room_for(counts, dimensions, "Testing whether themes repeat in {} of {}", need)


def repeats_of(space: Space, themes: Themes) -> Floats | None:
    """Score each theme from 0 for chance to 1 for identity. None if the counts cannot be halved.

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
            f"{'comes' if firm == 1 else 'come'} back clearly {test}."
        )
    but = f" (all but {firm} of {total})" if firm else ""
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
    """Give Cohen's kappa for each pair of clusters: their Dice overlap, corrected for chance.

    Chance is taken within bands of length, since a short document is short in both halves.
    """
    table = np.zeros((bands.max() + 1, count + 1, count + 1))  # −1 falls in the last place
    np.add.at(table, (bands, first, second), 1)
    a, b = table.sum(axis=2), table.sum(axis=1)
    expected = a.T @ (b / np.maximum(b.sum(axis=1, keepdims=True), 1))
    possible = (a.sum(axis=0)[:, None] + b.sum(axis=0)) / 2
    kappa = (table.sum(axis=0) - expected) / np.maximum(possible - expected, 1e-9)
    return np.asarray(kappa[:count, :count])
