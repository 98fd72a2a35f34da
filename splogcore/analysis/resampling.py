"""Whether points and axes come back when the words are drawn or dealt again."""

import math
from typing import NamedTuple

import numpy as np
from scipy import sparse

from splogcore.analysis.alignment import procrustes
from splogcore.analysis.scores import correlation
from splogcore.latent.fitting import fit, fold_in
from splogcore.latent.space import Space
from splogcore.latent.view import View, plane_view, seen_like
from splogcore.values.arrays import Floats, Mask, Sparse
from splogcore.values.messages import SplogError

RESAMPLES, COVERAGE = 200, 0.95
_OUTLINE_POINTS = 72


class Ellipse(NamedTuple):
    centre: Floats  # (2,)
    radii: Floats  # (2,)
    directions: Floats  # (2, 2): a column for each radius

    def outline(self) -> Floats:
        angles = np.linspace(0, 2 * np.pi, _OUTLINE_POINTS, endpoint=False)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        return np.asarray(self.centre + circle * self.radii @ self.directions.T)


def resampled(space: Space, view: View, row: int, times: int, seed: int) -> Floats:
    """Where a document lands, (times, 2), when its words are redrawn with replacement."""
    if view.wedges:
        raise SplogError("The wheel's angles only put points in order. Open the theme to see this.")
    _require_words_alone(space)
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
    _require_words_alone(space)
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
    return not np.any((cells.data % 1 != 0) | (cells.data < 0)) and bool(cells.data.sum() <= most)


def _require_words_alone(space: Space) -> None:
    if space.sides:
        raise SplogError("Only words can be redrawn, and not vectors. Map by words to see this.")


def _whole(cells: Sparse) -> Sparse:
    if not is_whole(cells):
        raise SplogError("Only whole counts can be redrawn, and this table holds other numbers.")
    return cells
