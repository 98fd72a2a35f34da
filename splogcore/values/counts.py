"""The document-by-term matrix."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from splogcore.values.arrays import Floats, Indices, Mask, Sparse, fingerprint_of, freeze
from splogcore.values.corpus import Corpus
from splogcore.values.wording import counted


class Cleaning(NamedTuple):
    """What is struck from a text before it is counted."""

    removals: tuple[str, ...] = ()
    patterns: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()  # those that the corpus repeats


NO_CLEANING = Cleaning()


@dataclass(frozen=True)
class TermRules:
    """How text became terms, kept so that new text is counted the same way."""

    language: str
    stop_words: tuple[str, ...]
    numbers: bool
    stem: bool
    ngrams: tuple[int, int]
    unit: str
    ignored: tuple[str, ...] = ()
    stop_lists: tuple[str, ...] = ()  # the languages whose lists are among the stop words
    own_stop_words: int = 0  # how many others there are
    by_language: tuple[tuple[str, ...], ...] = ()  # in a mixed corpus, the stop words for each
    cleaning: Cleaning = NO_CLEANING
    keep: tuple[str, ...] = ()
    spellings: tuple[tuple[str, str], ...] = ()  # each listed one, and the term that it counts as
    only: tuple[str, ...] = ()
    separator: str = ""
    by_sentence: bool = True  # whether the end of a sentence ends a run of words

    @property
    def ends_runs(self) -> bool:
        return self.by_sentence and self.unit == "words" and self.ngrams[1] > 1


@dataclass(frozen=True, eq=False, repr=False)
class Counts:
    """`matrix[i, j]` counts `terms[j]` in document `ids[i]`, which is `corpus` row `rows[i]`."""

    matrix: Sparse
    terms: tuple[str, ...]
    corpus: Corpus
    rows: Indices
    rules: TermRules | None  # None for a table of counts
    notices: tuple[str, ...]
    held_out: Mask  # these rows have no say in a fit, and are placed afterwards
    copies: Mask  # and so are these, since a text that they repeat is fitted
    cleaning: Cleaning = NO_CLEANING  # as in the rules, but known for rows of words and letters too

    def __post_init__(self) -> None:
        freeze(self.matrix.data, self.matrix.indices, self.matrix.indptr)
        freeze(self.rows, self.held_out, self.copies)

    def __repr__(self) -> str:
        documents, terms = self.matrix.shape
        return f"<Counts of {counted(terms, 'term')} in {counted(documents, self.corpus.noun)}>"

    @cached_property
    def fingerprint(self) -> str:
        choices = self.terms, self.rules, self.notices, self.held_out, self.copies
        return fingerprint_of(self.corpus.fingerprint, *choices)

    @cached_property
    def totals(self) -> Floats:
        """n: each document's count of all the kept terms."""
        return np.asarray(self.matrix.sum(axis=1))

    @property
    def unfitted(self) -> Mask:
        return self.held_out | self.copies

    @property
    def fitted_matrix(self) -> Sparse:
        """The rows that a fit learns from."""
        return self.matrix[~self.unfitted] if self.unfitted.any() else self.matrix

    @cached_property
    def ids(self) -> tuple[str, ...]:
        return tuple(map(self.corpus.ids.__getitem__, self.rows.tolist()))

    @cached_property
    def metadata(self) -> pd.DataFrame:
        return self.corpus.metadata.iloc[self.rows].reset_index(drop=True)

    @cached_property
    def fitted_rows(self) -> Indices:
        """Those that a fit learns from, in the order of a hash of their counts.

        Work done in this order owes nothing to the file's, and the first few are a fair sample.
        """
        rows, salts = (
            np.flatnonzero(~self.unfitted),
            np.random.default_rng(0).random(len(self.terms)),
        )
        hashes = np.sin(self.matrix @ (1e3 * salts)) * 1e3 % 1
        return np.asarray(rows[np.argsort(hashes[rows])])

    def transposed(self, values: Floats) -> Sparse:
        """Terms by documents, for new `values` of the cells of `matrix[fitted_rows]`."""
        order = self._order_by_term
        layout = values.take(order.data, mode="clip"), order.indices, order.indptr
        return type(order)(layout, shape=order.shape)

    @cached_property
    def _order_by_term(self) -> Sparse:
        """Kept, since it is the same for every recipe, and a tenth of a quick fit."""
        cells = self.matrix[self.fitted_rows]
        layout = np.arange(cells.nnz, dtype=cells.indices.dtype), cells.indices, cells.indptr
        return type(cells)(layout, shape=cells.shape).T.tocsr()

    def to_frame(self) -> pd.DataFrame:
        """`id`, `term` and `count` for each cell that occurs."""
        cells = self.matrix.tocoo()
        whole = np.all((cells.data % 1 == 0) & (cells.data < 2**53))
        return pd.DataFrame(
            {
                "id": pd.array(self.ids, dtype="str").take(cells.row),
                "term": pd.array(self.terms, dtype="str").take(cells.col),
                "count": cells.data.astype(np.int64) if whole else cells.data,
            }
        )
