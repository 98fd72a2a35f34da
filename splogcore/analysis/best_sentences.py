"""Find the sentence of each search result that best matches the query."""

import numpy as np

from splogcore.analysis.search import Queries
from splogcore.counting.counter import count_like
from splogcore.embedding.documents import texts_to_embed
from splogcore.latent.space import Space
from splogcore.reading.passages import sentences_in
from splogcore.values.arrays import Floats, Indices, highest, unit

_MOST_CHARACTERS = 400_000  # of one document
_EMBEDDED = 6  # of each document's sentences: those that its words speak for most
_BY_DIRECTION = 0.2  # beside the share of the query that a sentence holds


def best_sentences(space: Space, query: Queries, rows: Indices) -> list[str]:
    """Choose a sentence of each document in `rows`, as it is after cleaning.

    It holds most of the query's weight. Among equals, its words point most nearly the query's
    way. A model, if there is one, has half of the say.
    """
    counts = space.counts
    texts = [counts.roster.text_of(row)[:_MOST_CHARACTERS] for row in rows.tolist()]
    if not (counts.rules and texts):
        return texts
    parts = [sentences_in(text) or [""] for text in texts_to_embed(texts, counts.cleaning)]
    sentences = [sentence for some in parts for sentence in some]
    scores = _by_words(space, query, sentences)
    own = np.split(
        np.arange(len(sentences)), np.cumsum([len(some) for some in parts[:-1]], dtype=int)
    )
    own = [some[highest(scores[some], _EMBEDDED)] for some in own]
    doubtful = [at for some in own if len(some) > 1 for at in some.tolist()]
    if query.vectors is not None and counts.vectors and space.sides and doubtful:
        vectors = counts.vectors.of_texts([sentences[at] for at in doubtful])
        scores[doubtful] += unit(space.sides.of_vectors(vectors)) @ query.vectors[0]
    return [sentences[some[scores[some].argmax()]].strip() for some in own]


def _by_words(space: Space, query: Queries, sentences: list[str]) -> Floats:
    cells = count_like(space.counts, sentences, are_queries=False).matrix.sign()
    weights = query.cells.toarray()[0]
    held = cells @ weights / (np.abs(weights).sum() or 1)
    directions = unit(cells @ (space.terms.rows * ~space.terms.erased[:, None]))
    return np.asarray(held + _BY_DIRECTION * directions @ unit(query.points.scores)[0])
