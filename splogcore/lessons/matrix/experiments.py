"""What a table of counts misses, and what a few dimensions put back."""

from typing import NamedTuple

import numpy as np

from splogcore.analysis.scores import correlation
from splogcore.latent.fitting import fold_in
from splogcore.latent.space import Space
from splogcore.lessons.common import EXACT, corner
from splogcore.lessons.lesson import require
from splogcore.transform.matrix import Matrix, inverse
from splogcore.values.arrays import Floats, Indices, Mask, evenly, unit
from splogcore.values.counts import Counts

ROWS, COLUMNS = 9, 12
_PUBLISHED_PAIR = ("human", "user")
_PUBLISHED_QUERY = "human computer interaction"
MOST_COMPARED = 500


def share_without_overlap(counts: Counts) -> float:
    """Measure the share of the pairs of documents that have no term in common."""
    rows = counts.matrix[evenly(counts.matrix.shape[0], MOST_COMPARED)]
    overlaps = (rows @ rows.T).toarray()
    return float(np.mean(overlaps[np.triu_indices(len(overlaps), 1)] == 0))


def rebuilt(space: Space, rank: int, columns: list[int]) -> Floats:
    """Rebuild these columns of the table from its first `rank` dimensions."""
    return np.asarray(space.documents.scores[:, :rank] @ space.loadings[columns, :rank].T)


class WordPair(NamedTuple):
    columns: list[int]
    together: int  # documents that hold both
    before: float
    after: float


def word_pair(space: Space, rank: int, words: tuple[str, ...] = ()) -> WordPair:
    """Correlate two words, in the counts and at `rank`.

    Unless `words` names them, they are the published pair, or the corner's that a plane joins most.
    """
    counts = space.counts
    if not words and is_deerwester(counts):
        words = _PUBLISHED_PAIR
    columns = [counts.terms.index(word) for word in words] or _most_joined(space)
    pair = counts.matrix[:, columns].toarray().T
    together = int(np.count_nonzero(pair.all(axis=0)))
    return WordPair(
        columns, together, correlation(*pair), correlation(*rebuilt(space, rank, columns).T)
    )


class Search(NamedTuple):
    query: str
    shares_a_word: Mask
    cosines: Floats
    place: Floats  # the query on the first two axes


def search(space: Space, rank: int | None) -> Search:
    """A query's cosine with every document in `rank` dimensions, or with None by its words."""
    counts = space.counts
    query = _PUBLISHED_QUERY if is_deerwester(counts) else _telling_word(counts)
    words = np.isin(counts.terms, [query, *query.split()] if is_deerwester(counts) else [query])
    asked = fold_in(space, words[None, :].astype(np.float64)).documents.scores[0]
    shared = counts.matrix @ words.astype(np.float64)
    if rank is None:
        found = shared * inverse(Matrix.of(counts.matrix).row_lengths()) / np.sqrt(words.sum())
    else:
        found = unit(space.documents.scores[:, :rank]) @ unit(asked[None, :rank])[0]
    return Search(query, shared > 0, np.where(np.abs(found) < EXACT, 0.0, found), asked[:2])


def at_true_angles(space: Space, found: Search, rank: int | None) -> Floats:
    """Lay the documents flat, each with its length and its angle to the query in `rank` dimensions.

    Each keeps to the side of the query that it has on the map, so with two, this is the map.
    """
    documents, (across, up) = space.documents, found.place
    if not found.place.any():
        return documents.scores[:, :2]
    lengths = np.linalg.norm(documents.scores[:, :rank], axis=1) if rank else documents.lengths
    sides = np.where(documents.scores[:, :2] @ [-up, across] < 0, -1, 1)
    turns = np.arctan2(up, across) + sides * np.arccos(np.clip(found.cosines, -1, 1))
    return np.asarray(lengths[:, None] * np.column_stack([np.cos(turns), np.sin(turns)]))


def telling_rows(found: Search) -> Indices:
    """All of a few. Or else the best with a word of the query, the best without, and the worst."""
    if len(found.cosines) <= ROWS:
        return np.arange(len(found.cosines))
    order = np.argsort(-found.cosines, kind="stable")
    has = found.shares_a_word[order]
    return order[np.isin(order, [*order[has][:3], *order[~has][:4], *order[-2:]])]


class Find(NamedTuple):
    row: int
    cosine: float
    words: list[str]  # its own, which carry it farthest the query's way


def best_find(space: Space, found: Search) -> Find:
    """Find the best match among the documents that have no word of the query."""
    row = int(np.argmax(np.where(found.shares_a_word, -2, found.cosines)))
    cells = space.counts.matrix[[row]]
    pulls = cells.data * (space.loadings[cells.indices, :2] @ found.place)
    strongest = [at for at in np.argsort(-pulls, kind="stable")[:3] if pulls[at] > EXACT]
    words = [space.counts.terms[column] for column in cells.indices[strongest]]
    return Find(row, float(found.cosines[row]), words)


def is_deerwester(counts: Counts) -> bool:
    return len(counts.terms) == COLUMNS and {"human", "user", "computer"} <= set(counts.terms)


def _most_joined(space: Space) -> list[int]:
    columns = corner(space.counts, ROWS, COLUMNS).columns.tolist()
    before, after = (
        unit((table - table.mean(axis=0)).T)
        for table in (space.counts.matrix[:, columns].toarray(), rebuilt(space, 2, columns))
    )
    first, second = np.triu_indices(len(columns), 1)
    most = np.argmax((after @ after.T - before @ before.T)[first, second])
    return [columns[first[most]], columns[second[most]]]


def _telling_word(counts: Counts) -> str:
    """The commonest word that most documents lack."""
    documents, terms = counts.matrix.shape
    df = np.bincount(counts.matrix.indices, minlength=terms)
    totals = counts.matrix.sum(axis=0) * (df <= max(documents / 4, df[df > 0].min()))
    column = int(np.argmax(totals))
    require(
        df[column] < documents,
        "Every document holds every term, so no query can miss one for lack of a shared word.",
    )
    return counts.terms[column]
