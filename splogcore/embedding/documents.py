"""Give a corpus's counts the vectors that are to be fitted beside them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from scipy import sparse

from splogcore.counting.cleaning import cleaned
from splogcore.counting.counter import NO_TERMS
from splogcore.embedding.models import identity_of
from splogcore.embedding.store import VectorStore, in_steps
from splogcore.runtime.threads import batches_of
from splogcore.values.counts import Cleaning, Counts
from splogcore.values.messages import SplogError, counted, listed
from splogcore.values.vectors import VectorRows, Vectors


def texts_to_embed(texts: Sequence[str], cleaning: Cleaning) -> list[str]:
    """Clean the texts as they are for counting, and close up the gaps that this leaves."""
    batches = batches_of(texts, "Cleaning the texts")
    return [" ".join(text.split()) for batch in batches for text in cleaned(batch, cleaning)]


def with_embedded(
    counts: Counts, texts: Sequence[str], store: VectorStore, model: str, with_words: bool
) -> Counts:
    """Add a model's vectors of `texts`, which are the corpus's as `texts_to_embed` gives them."""
    if not any(texts):
        raise SplogError("There is no text for a model to embed. Set features to words.")
    embed = partial(_embedded, store, model, counts.cleaning)
    rows = store.vectors_of(model, texts)
    return _with_vectors(counts, Vectors(rows, identity_of(model), with_words, embed))


def with_own(counts: Counts, with_words: bool) -> Counts:
    """Add the vectors that came with the corpus."""
    corpus = counts.corpus
    assert corpus.vectors
    rows = corpus.vectors.of(corpus.ids)
    if set(corpus.vectors.keys).isdisjoint(corpus.ids):
        raise SplogError(
            f"The vectors of {corpus.vectors.name} are for another cut, such as the whole "
            "documents. Cut the texts that way (split), or map by the words alone (features)."
        )
    if not rows.any():
        raise SplogError(f"Every vector of {corpus.vectors.name} is all zeros. Give others.")
    if lacking := [corpus.ids[row] for row in np.flatnonzero(~rows.any(axis=1))]:
        said = f"{counted(len(lacking), corpus.noun)} with no vector but zeros: {listed(lacking)}."
        counts = replace(counts, notices=(*counts.notices, said))
    return _with_vectors(counts, Vectors(rows, corpus.vectors.name, with_words))


def _embedded(
    store: VectorStore, model: str, cleaning: Cleaning, texts: Sequence[str]
) -> VectorRows:
    return in_steps(store.embedder(model), texts_to_embed(texts, cleaning), "Embedding new text")


def _with_vectors(counts: Counts, every: Vectors) -> Counts:
    """Take back the documents that have no terms but do have a vector. `every` has them all."""
    roster, cells, size = counts.roster, counts.matrix, len(counts.corpus)
    has_row = np.asarray(every.rows.any(axis=1))
    has_row[roster.rows] = True
    rows, filled = np.flatnonzero(has_row), np.zeros(size, cells.indptr.dtype)
    filled[roster.rows] = np.diff(cells.indptr)
    layout = cells.data, cells.indices, np.append(0, filled[rows].cumsum()).astype(filled.dtype)
    return replace(
        counts,
        matrix=sparse.csr_array(layout, shape=(len(rows), cells.shape[1])),
        roster=replace(roster, rows=rows),
        notices=tuple(line for line in counts.notices if NO_TERMS not in line),
        vectors=replace(every, rows=every.rows if has_row.all() else every.rows[rows]),
    )
