"""What a map would show if the same words were dealt at random into the same documents."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from splogcore.analysis.resampling import is_whole
from splogcore.counting.counter import as_counts, count_like
from splogcore.counting.words import words_of_pieces
from splogcore.embedding.documents import texts_to_embed
from splogcore.latent.fitting import fit
from splogcore.latent.planes import chosen_basis
from splogcore.latent.room import room_for
from splogcore.latent.space import Space
from splogcore.latent.themes import best_plane, clusters_of, parts_of, shown_in, to_cluster
from splogcore.latent.view import View, plane_view
from splogcore.runtime import costs
from splogcore.runtime.memory import Room
from splogcore.runtime.progress import report
from splogcore.runtime.threads import single_threaded_blas
from splogcore.values.arrays import Floats, Sparse
from splogcore.values.counts import Counts
from splogcore.values.messages import SplogError
from splogcore.values.vectors import Vectors

NO_RING = (
    "This view cannot be repeated on words dealt at random, so it has no chance ring. That needs "
    "whole counts, the share scale, and the wheel, a theme, plain axes or a rotation."
)
_STAGE = "Dealing the words at random"
_PERCENTILE = 95
_ENOUGH_POINTS, _MOST_DEALS = 1_500, 20
_MOST_TOKENS = 10**9  # NumPy's limit for drawing without replacement
_TOKENS_AT_ONCE = 4_000_000
_MOST_WORDS, _MOST_CHARACTERS = 60_000, 1_500_000
_BANDS = 20  # of length


class Chance(NamedTuple):
    ring: float  # a share shown: the ring's radius is its root
    beyond: float  # the share of the fitted points that show more

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame([self])


def chance_in(view: View, ring: float | None) -> Chance | None:
    """Measure the share of points beyond `ring`. In an opened theme, only its own points count."""
    if ring is None:
        return None
    counts = ~view.held_out if view.is_faint is None else ~view.held_out & ~view.is_faint
    return Chance(ring, float(np.sum(view.shown[counts] > ring + 1e-9) / max(counts.sum(), 1)))


def deals_of(counts: Counts) -> Iterator[Counts]:
    """Deal the words at random, often enough for a steady ring. No deal depends on the recipe."""
    if counts.vectors:
        yield from _deals_of_texts(counts, counts.vectors)
        return
    for seed in range(_deals_for(len(counts.features.fitted_rows))):
        yield as_counts(dealt(counts.features.fitted_matrix, seed))


def _deals_of_texts(counts: Counts, vectors: Vectors) -> Iterator[Counts]:
    """Deal every word, stop words too, and embed what comes out."""
    rows = counts.features.fitted_rows
    texts = texts_to_embed([counts.roster.text_of(row) for row in rows.tolist()], counts.cleaning)
    hands = words_of_pieces(texts, counts.rules.language if counts.rules else "en")
    words = np.array([word for hand in hands for word in hand], object)
    ends = np.cumsum([len(hand) for hand in hands[:-1]])
    for seed in range(min(_deals_for(len(rows)), math.ceil(_MOST_WORDS / max(len(words), 1)))):
        shuffled = np.split(np.random.default_rng(seed).permutation(words), ends)
        deal = count_like(counts, [" ".join(hand) for hand in shuffled], are_queries=False)
        yield replace(deal, vectors=replace(vectors, rows=vectors.of_texts(deal.corpus.texts)))


def why_no_ring(counts: Counts) -> str:
    """Say why these vectors can have no ring in any view. Returns "" if they can."""
    if not counts.vectors:
        return ""
    if not counts.vectors.embed:
        return "There is no chance ring, as words dealt at random would have no vectors."
    rows = counts.features.fitted_rows.tolist()
    if sum(len(counts.roster.text_of(row)) for row in rows) > _MOST_CHARACTERS:
        return "There is no chance ring, as there is too much text to embed again when it is dealt."
    return ""


def _deals_for(rows: int) -> int:
    return min(math.ceil(_ENOUGH_POINTS / rows), _MOST_DEALS)


def room_for_ring(counts: Counts, dimensions: int, axes: int | None, themes: int | None) -> Room:
    """Take room to fit the dealt words as far as `axes`, or with None to every dimension."""
    uses, more = counts.matrix.sum(axis=0), -counts.matrix.nnz
    # Real words come in bursts, so dealt ones fill more cells: at most this many more.
    for lengths in np.array_split(np.sort(counts.totals), min(len(counts.roster.rows), _BANDS)):
        more -= len(lengths) * np.expm1(-lengths.mean() * uses / (uses.sum() or 1)).sum()

    def need(job: costs.Job, dimensions: int) -> float:
        deal = job.alike(job.rows, job.cells + max(more, 0))
        dealing = 24 * deal.cells + 20 * min(uses.sum(), _TOKENS_AT_ONCE)
        fitting = deal.to_fit(min(axes or dimensions, dimensions))
        clustering = 0 if axes else to_cluster(deal, dimensions, themes)
        kept = (_deals_for(len(counts.features.fitted_rows)) - 1) * (
            28 * deal.cells + 80 * job.terms
        )
        return job.held(dimensions) + kept + float(max(dealing, fitting, clustering))

    return room_for(counts, dimensions, "The chance ring for {} of {}", need)


def ring_of(
    space: Space,
    view: View,
    rotate: str,
    rotate_dimensions: int,
    deals: Callable[[Counts], Iterable[Counts]] = deals_of,
) -> float | None:
    """Find the chance ring, or None if the view cannot be chosen in the same way on dealt words."""
    space = space.origin or space
    is_themed = bool(view.wedges or view.opened)
    is_repeatable = view.points == "documents" if is_themed else not view.is_chosen
    can_deal = is_whole(space.features.fitted_matrix, _MOST_TOKENS - 1)
    can_deal = can_deal and not why_no_ring(space.counts)
    if view.themes and view.themes.column and is_themed:
        return None
    if not (is_repeatable and view.scale == "share" and can_deal):
        return None
    needed = max(*view.axes, rotate_dimensions if rotate else 0)
    dimensions = space.dimensions if is_themed else min(needed, space.dimensions)

    def shown(deal: Counts) -> Floats:
        other = fit(deal, space.recipe, dimensions)
        if is_themed:
            return np.concatenate(list(_shown_in_themes(other, view)))
        basis = chosen_basis(other, view.points, rotate=rotate, rotate_dimensions=rotate_dimensions)
        return plane_view(other, view.axes, view.points, basis=basis).shown

    pooled = []
    themes = len(view.themes.members) if view.themes else None
    with room_for_ring(space.counts, space.dimensions, None if is_themed else needed, themes):
        for deal in deals(space.counts):
            with suppress(SplogError):  # in a tiny corpus, a deal can leave nothing to map
                pooled.append(shown(deal))
    return float(np.percentile(np.concatenate(pooled), _PERCENTILE)) if pooled else None


def dealt(counts: Sparse, seed: int) -> Sparse:
    """The same tokens in documents of the same lengths, shortest first."""
    rng = np.random.default_rng(seed)
    left, lengths = counts.sum(axis=0).astype(np.int64), counts.sum(axis=1).astype(np.int64)
    lengths.sort()
    ends = np.flatnonzero(np.diff(np.cumsum(lengths) // _TOKENS_AT_ONCE)) + 1
    hands: list[Sparse] = []
    for some in np.split(lengths, ends):
        report(_STAGE, len(hands) / (len(ends) + 1))
        drawn = rng.multivariate_hypergeometric(left, some.sum())
        left -= drawn
        if len(some) == 1:  # however long it is
            hands.append(sparse.csr_array(drawn[None] * 1.0))
            continue
        tokens = rng.permutation(np.repeat(np.arange(len(left), dtype=np.int32), drawn))
        layout = np.ones(len(tokens)), tokens, np.append(0, np.cumsum(some)).astype(np.int32)
        hands.append(sparse.csr_array(layout, shape=(len(some), len(left))))
        hands[-1].sum_duplicates()
    return sparse.vstack(hands, format="csr")


def _shown_in_themes(space: Space, view: View) -> Iterator[Floats]:
    """Yield each document's share shown in its own new theme, or in its part at the open depth."""
    themes, depth = view.themes, view.opened.number.count(".") if view.opened else 0
    while themes and themes.parent:
        themes = themes.parent
    rows = np.flatnonzero(space.documents.has_direction)
    clusters = clusters_of(space, rows, len(themes.members) if themes else None)
    for _ in range(depth):
        clusters = [part for cluster in clusters for part in parts_of(space, cluster.rows)]
    with single_threaded_blas():
        for cluster in clusters:
            rows = np.append(cluster.rows, cluster.strays)
            yield shown_in(space, rows, best_plane(space, cluster.fitted))
