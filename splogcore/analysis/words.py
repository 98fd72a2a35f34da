"""The words behind a point, a pair or a group."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from splogcore.latent.naming import LEAST_TELLING, excess, is_mostly_filled
from splogcore.latent.space import Space
from splogcore.latent.view import View
from splogcore.transform.matrix import inverse
from splogcore.values.arrays import Floats, Indices, Mask, highest


class Contributions(NamedTuple):
    """A point's shares, split exactly among the cells of its row (for a term, of its column)."""

    names: tuple[str, ...]
    shown: Floats
    lost: Floats
    occurs: Mask  # demeaning gives the absent words a part too

    def strongest(self, parts: Floats, most: int) -> Indices:
        order = np.flatnonzero(self.occurs & (parts > 1e-12))
        return order[highest(parts[order], most)]


def counts_of(space: Space, points: str, row: int) -> Floats:
    """One document's counts of every term, or one term's in every document."""
    matrix = space.counts.matrix
    return np.asarray((matrix[:, [row]] if points == "terms" else matrix[[row]]).toarray().ravel())


def vector_of(space: Space, points: str, row: int) -> Floats:
    """The point's whole row or column of A, at length 1."""
    if points == "terms":
        return words_in(space, points, row)
    return np.asarray(space.rows_of([row]).dense()[0] * inverse(space.documents.lengths[[row]]))


def words_in(space: Space, points: str, row: int) -> Floats:
    """Give the part of a point's vector that comes from the counts.

    Without vectors, that is all.
    """
    if points == "documents":
        return np.asarray(words_in_documents(space, [row])[0])
    vector = space.words_of() @ np.eye(1, len(space.terms.ids), row)[0] * ~space.roster.unfitted
    return np.asarray(vector * inverse(space.terms.lengths[[row]]))


def words_in_documents(space: Space, rows: list[int]) -> Floats:
    """Do the same for a few documents at once, in shape (rows, V)."""
    vectors, is_apart = space.words_of(rows).dense(), space.sides and not space.sides.with_words
    return vectors if is_apart else vectors * inverse(space.documents.lengths[rows])[:, None]


def shown_by_words(space: Space, view: View, row: int) -> float:
    """Give the part of a document's `shown` that its words bring. Its vector brings the rest."""
    return float(contributions(space, view, row).shown.sum())


def contributions(space: Space, view: View, row: int) -> Contributions:
    """Share out `shown`: cell j of the unit vector a holds aⱼâⱼ of it, where â is a's shadow."""
    vector, plane = words_in(space, view.points, row), view.plane_of(row)
    cloud, rows = space.cloud(view.points), np.array([row])
    place = cloud.mixed(plane * cloud.weights[:, None], rows)[0] * inverse(cloud.lengths[rows])
    if view.points == "terms":
        others = space.documents
        shadow = others.along(plane / space.singular_values[:, None]) @ place
    else:
        others, shadow = space.terms, space.terms.mixed(plane) @ place
    occurs = counts_of(space, view.points, row) > 0
    return Contributions(others.ids, vector * shadow, vector * (vector - shadow), occurs)


def shared(space: Space, points: str, first: int, second: int, most: int) -> list[str]:
    """What two points both hold, by how much it adds to their cosine."""
    both = np.flatnonzero(counts_of(space, points, first) * counts_of(space, points, second))
    parts = (words_in(space, points, first) * words_in(space, points, second))[both]
    names = space.documents.ids if points == "terms" else space.terms.ids
    return [names[i] for i in both[highest(parts, most)].tolist()]


def distinctive_terms(space: Space, rows: Indices, most: int) -> pd.DataFrame:
    """Tabulate `term`, and the share of documents with it `inside` and `outside` the group.

    Terms are ranked by the log-likelihood ratio of those shares, so that no one long document
    speaks for a group. Where most cells occur, presence says little, and counts are ranked instead.
    """
    matrix = space.counts.matrix
    documents, width = matrix.shape
    group = matrix[rows]
    within = np.bincount(group.indices, minlength=width).astype(np.float64)
    beyond = np.bincount(matrix.indices, minlength=width) - within
    if is_mostly_filled(matrix):
        uses, rest = group.sum(axis=0), matrix.sum(axis=0) - group.sum(axis=0)
        surprise = excess(uses, uses.sum(), rest, rest.sum())
    else:
        surprise = excess(within, len(rows), beyond, documents - len(rows))
        surprise[within < min(LEAST_TELLING * len(rows), within.max())] = 0  # such as typing slips
    order = np.lexsort((-group.sum(axis=0), -surprise.round(9)))[:most]
    order = order[surprise[order] > 1e-9]
    return pd.DataFrame(
        {
            "term": pd.array([space.terms.ids[i] for i in order.tolist()], dtype="str"),
            "inside": within[order] / len(rows),
            "outside": beyond[order] / max(documents - len(rows), 1),
        }
    )
