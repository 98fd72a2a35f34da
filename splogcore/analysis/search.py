"""Rank a space's documents against a query, which is a direction and not a document."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from splogcore.counting.counter import UNKNOWN_TERMS, count_like
from splogcore.latent.shards import slabs
from splogcore.latent.space import Points, Space
from splogcore.transform.matrix import Matrix, inverse, without_dust
from splogcore.values.arrays import Floats, Mask, Sparse, unit
from splogcore.values.messages import SplogError, listed, require_whole, shortened
from splogcore.values.vectors import NoModelError

# One hyphen before a letter: well-known, a - b, --so and -5 are ordinary text.
_AGAINST = re.compile(r"-[^\W\d_]")


class Queries(NamedTuple):
    counts: Sparse  # (queries, V); negative for a word that counts against
    cells: Sparse  # scaled by the recipe
    points: Points  # the same in K dimensions
    vectors: Floats | None = None  # as rows of E, if the fit has vectors and a model for more

    @property
    def have_direction(self) -> Mask:
        has_vector = False if self.vectors is None else self.vectors.any(axis=1)
        return np.asarray((self.points.retained_lengths > 0) | has_vector)


def require_searchable(space: Space) -> None:
    if (noun := space.counts.corpus.noun) != "document":
        raise SplogError(
            f"A search ranks documents, but the rows are {noun}s. Set rows to documents."
        )


def as_queries(space: Space, counts: Sparse) -> Queries:
    """Scale `counts` by the recipe, but take no mean away. A negative count weighs against.

    Demeaned, a short query is mostly "everything absent", and finds the shortest documents.
    """

    def without(*steps: str) -> Matrix:
        learned = {name: fit for name, fit in space.fitted.learned.items() if name not in steps}
        return Matrix.of(replace(space.fitted, learned=learned).apply(abs(counts)).cells)

    matrix = without("demean")
    is_zeroed = (matrix.row_lengths() == 0)[matrix.cell_rows]  # as splog does to words typed once
    values = np.where(is_zeroed, without("demean", "distortion").values, matrix.values)
    matrix = matrix.with_values(np.where(counts.data < 0, -np.abs(values), values))
    lengths, ids = matrix.row_lengths(), ("query",) * matrix.shape[0]
    scores = without_dust(matrix @ space.terms.rows, lengths[:, None])
    if space.sides and not space.sides.with_words:  # then the words' places are no rotation
        lengths = np.maximum(lengths, np.linalg.norm(scores, axis=1))
    weights = np.ones(space.dimensions)
    points = Points(ids, pd.DataFrame(), scores, weights, lengths, lengths == 0, ())
    return Queries(counts, matrix.cells, points)


def with_vectors(space: Space, queries: Queries, texts: Sequence[str]) -> Queries:
    """Embed the queries' texts, and take the fitted mean from them as from the documents."""
    assert space.sides
    assert space.counts.vectors
    return queries._replace(vectors=space.sides.of_vectors(space.counts.vectors.of_texts(texts)))


def typed_query(space: Space, text: str) -> tuple[Queries, list[str]]:
    """One query, in which `-word` counts against; and what its author must know."""
    require_searchable(space)
    words = text.split()
    # A table's own term may begin with a hyphen.
    against = {word for word in words if _AGAINST.match(word) and word not in space.counts.terms}
    sides = [word for word in words if word not in against], [w[1:] for w in words if w in against]
    counts = count_like(space.counts, [" ".join(side) for side in sides])
    net = sparse.csr_array(counts.matrix[[0]] - counts.matrix[[1]])
    query = as_queries(space, net)
    notices = [line for line in counts.notices if line.startswith(UNKNOWN_TERMS)]
    if space.sides:
        try:
            both = with_vectors(space, query, [" ".join(side) for side in sides]).vectors
            assert both is not None
            # The model reads every word, so none is left out.
            query, notices = query._replace(vectors=unit(both[:1] - both[1:] / 2)), []
        except NoModelError as error:
            notices.append(f"This search goes by words alone. {error}")
    if query.vectors is not None and query.have_direction[0]:
        notices += [f"Counted against: {listed(sides[1])}."] if sides[1] else []
    elif not counts.matrix.nnz:
        notices.append("None of the query's words is among the terms, so nothing is found.")
    elif not query.points.retained_lengths[0]:
        notices.append(
            "Nothing is found, as no part of this query lies in the kept dimensions: its words "
            "cancel, the recipe erases them, or no fitted document has them. Try more words or "
            "dimensions."
        )
    elif names := [counts.terms[column] for column in counts.matrix[[1]].indices.tolist()]:
        notices.append(f"Counted against: {listed(names)}.")
        if net.data.max() < 0:
            notices[-1] += " Nothing counts in favour, so these are the documents least like that."
    return query, notices


def similarities(space: Space, queries: Queries) -> Floats:
    """Give what the documents are ranked by, in shape (queries, documents).

    That is the cosine of the words in K dimensions, or of the whole vectors, or the mean of both.
    """
    by_words = np.array([space.documents.cosines(scores) for scores in queries.points.scores])
    if queries.vectors is None or not space.sides:
        return by_words
    by_vectors = vector_similarities(space, queries.vectors)
    has_words = (queries.points.retained_lengths > 0) & space.sides.with_words
    return np.where(has_words[:, None], (by_words + by_vectors) / 2, by_vectors)


def vector_similarities(space: Space, asked: Floats) -> Floats:
    """Give the cosines of some rows of E with the documents' rows."""
    assert space.sides
    vectors, sides = space.features.vectors, space.sides
    parts = [
        unit(asked) @ unit(sides.of_vectors(vectors[rows])).T for rows in slabs(*vectors.shape)
    ]
    return np.asarray(np.clip(np.hstack(parts), -1, 1))


def direction_of(space: Space, query: Queries) -> Points:
    """Give a query's place in K dimensions: by its words, by its vector, or by both alike."""
    if query.vectors is None or not space.sides:
        return query.points
    has_words = space.sides.with_words and bool(query.points.lengths[0])
    scores = query.vectors @ space.loadings[len(space.terms.ids) :]
    scores += query.points.unit_scores() if has_words else 0
    lengths = np.sqrt([1.0 + has_words])
    return replace(query.points, held=scores, lengths=lengths, erased=lengths == 0)


def word_similarities(space: Space, queries: Queries) -> Floats:
    """Give the cosines of the queries with the rows of A, in shape (queries, documents)."""
    ours, theirs = queries.cells, space.words_of()
    lengths = theirs.row_lengths() if space.sides else space.documents.lengths
    products = (ours @ theirs.cells.T).toarray() + (ours @ theirs.right) @ theirs.left.T
    scales = np.outer(inverse(Matrix.of(ours).row_lengths()), inverse(lengths))
    return np.asarray(np.clip(products * scales, -1, 1))


def search(space: Space, query: str, top: int | None = 10) -> pd.DataFrame:
    """Rank the `top` documents, or all with None, by `similarity` to the query.

    `-word` counts against. A query with no direction finds nothing; `attrs["notices"]` says why.
    """
    if top is not None:
        require_whole("top", top)
    if not isinstance(query, str):
        raise SplogError(f"Give the query as one text, not {shortened(repr(query))}.")
    if not query.strip():
        raise SplogError("The query is empty. Give some words to search for.")
    asked, notices = typed_query(space, query)
    [similarity] = similarities(space, asked)
    order = np.argsort(-similarity, kind="stable")[: top if asked.have_direction[0] else 0]
    ids = pd.array([space.documents.ids[row] for row in order.tolist()], dtype="str")
    found = pd.DataFrame({"id": ids, "similarity": similarity[order] + 0.0})
    found.attrs["notices"] = notices
    return found
