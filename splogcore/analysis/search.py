"""Rank a space's documents against new text."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from splogcore.counting.counter import UNKNOWN_TERMS
from splogcore.latent.fitting import fold_in, require_space
from splogcore.latent.space import Space
from splogcore.transform.matrix import inverse
from splogcore.values.arrays import Floats
from splogcore.values.errors import SplogError, require_whole


def similarities(space: Space, texts: Sequence[str]) -> tuple[Floats, Floats]:
    """Cosines of shape (texts, documents): by LSA, then by word matching."""
    queries = folded_queries(space, texts)
    return latent_similarities(space, queries), word_similarities(space, queries)


def folded_queries(space: Space, texts: Sequence[str]) -> Space:
    if (noun := space.counts.corpus.noun) != "document":
        raise SplogError(
            f"A search ranks documents, but the rows are {noun}s. Set rows to documents."
        )
    return fold_in(space, list(texts))


def query_notices(query: Space) -> list[str]:
    """What someone must know about one folded query."""
    notices = [line for line in query.documents.notices if line.startswith(UNKNOWN_TERMS)]
    if not query.counts.matrix.nnz:
        notices.append("None of the query's words is among the terms, so nothing is found.")
    elif not query.documents.retained_lengths[0]:
        notices.append(
            "Nothing is found, as no part of this query lies in the kept dimensions: the recipe "
            "erases it, or no fitted document has its words. Try more words or dimensions."
        )
    elif is_swamped(query):
        notices.append(
            "Demeaning takes more from this short query than its words put in, so the results may "
            "say little about them. Set demean to none, give more words, or cut the documents "
            "into passages."
        )
    return notices


def is_swamped(query: Space) -> bool:
    """Whether what demeaning takes from a folded query outweighs the query's own words."""
    if query.recipe.demean not in ("terms", "both") or not query.counts.matrix.nnz:
        return False
    own = query.matrix.cells @ query.loadings
    return bool(np.linalg.norm(query.documents.scores - own) > np.linalg.norm(own))


def latent_similarities(space: Space, queries: Space) -> Floats:
    """Cosines between rows of UΣ."""
    return np.array([space.documents.cosines(scores) for scores in queries.documents.scores])


def word_similarities(space: Space, queries: Space) -> Floats:
    """Cosines between rows of A."""
    ours, theirs = queries.matrix, space.matrix
    products = (ours.cells @ theirs.cells.T).toarray()
    products += (ours @ theirs.right) @ theirs.left.T + ours.left @ (theirs.cells @ ours.right).T
    scales = np.outer(inverse(queries.documents.lengths), inverse(space.documents.lengths))
    return np.asarray(np.clip(products * scales, -1, 1))


def ranking(space: Space, similarity: Floats, top: int | None) -> pd.DataFrame:
    order = np.argsort(-similarity, kind="stable")[:top]
    ids = pd.array([space.documents.ids[row] for row in order.tolist()], dtype="str")
    return pd.DataFrame({"id": ids, "similarity": similarity[order] + 0.0})


def search(space: Space, query: str, top: int | None = 10) -> pd.DataFrame:
    """`id` and `similarity` of the `top` documents, or of all with None, by cosine in K dimensions.

    A query with no direction finds nothing. The frame's `attrs["notices"]` names unknown words.
    """
    require_space(space)
    if top is not None:
        require_whole("top", top)
    if not isinstance(query, str) or not query.strip():
        raise SplogError("The query is empty. Give some words to search for.")
    folded = folded_queries(space, [query])
    has_direction = folded.documents.retained_lengths[0] > 0
    found = ranking(space, latent_similarities(space, folded)[0], top if has_direction else 0)
    found.attrs["notices"] = query_notices(folded)
    return found
