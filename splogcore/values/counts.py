"""The document-by-term matrix."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from splogcore.values.arrays import Floats, Mask, Sparse, fingerprint_of, freeze
from splogcore.values.corpus import Corpus
from splogcore.values.features import Features
from splogcore.values.messages import counted
from splogcore.values.roster import Roster
from splogcore.values.vectors import Vectors


class Cleaning(NamedTuple):
    """What is struck from a text before it is counted."""

    removals: tuple[str, ...] = ()
    patterns: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()  # those that the corpus repeats
    names: tuple[str, ...] = ()  # in lower case, commonest first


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
    lemmas: bool = False
    nouns: tuple[str, ...] = ()  # looked up in the dictionary with a capital

    @property
    def merges_forms(self) -> bool:
        return self.stem or self.lemmas

    @property
    def ends_runs(self) -> bool:
        return self.by_sentence and self.unit == "words" and self.ngrams[1] > 1


@dataclass(frozen=True, eq=False, repr=False)
class Counts:
    """`matrix[i, j]` counts `terms[j]` in document `ids[i]`."""

    matrix: Sparse
    terms: tuple[str, ...]
    roster: Roster
    rules: TermRules | None  # None for a table of counts
    notices: tuple[str, ...]
    cleaning: Cleaning = NO_CLEANING  # as in the rules, but known for rows of words and letters too
    vectors: Vectors | None = None  # if they are fitted too; then a row may have no terms

    def __post_init__(self) -> None:
        freeze(self.matrix.data, self.matrix.indices, self.matrix.indptr)

    def __repr__(self) -> str:
        documents, terms = self.matrix.shape
        return f"<Counts of {counted(terms, 'term')} in {counted(documents, self.corpus.noun)}>"

    @property
    def corpus(self) -> Corpus:
        return self.roster.corpus

    @property
    def ids(self) -> tuple[str, ...]:
        return self.roster.ids

    @property
    def metadata(self) -> pd.DataFrame:
        return self.roster.metadata

    @property
    def held_out(self) -> Mask:
        return self.roster.held_out

    @property
    def copies(self) -> Mask:
        return self.roster.copies

    @cached_property
    def features(self) -> Features:
        vectors = self.vectors.rows if self.vectors else np.zeros((self.matrix.shape[0], 0))
        return Features(self.matrix, ~self.roster.unfitted, vectors)

    @cached_property
    def fingerprint(self) -> str:
        choices = self.terms, self.rules, self.notices, self.held_out, self.roster.families
        vectors = [self.vectors.fingerprint] if self.vectors else []
        return fingerprint_of(self.corpus.fingerprint, *choices, *vectors)

    @cached_property
    def totals(self) -> Floats:
        """Each document's count of all the kept terms, which the formulas call n."""
        return np.asarray((abs(self.matrix) if self.is_signed else self.matrix).sum(axis=1))

    @cached_property
    def is_signed(self) -> bool:
        """Whether it is a program's table with negative numbers, and so not of counts at all."""
        return bool(self.corpus.table and self.matrix.data.min(initial=0) < 0)

    def to_frame(self) -> pd.DataFrame:
        """Tabulate `id`, `term` and `count` for each cell that occurs."""
        cells = self.matrix.tocoo()
        whole = np.all((cells.data % 1 == 0) & (cells.data < 2**53))
        return pd.DataFrame(
            {
                "id": pd.array(self.ids, dtype="str").take(cells.row),
                "term": pd.array(self.terms, dtype="str").take(cells.col),
                "count": cells.data.astype(np.int64) if whole else cells.data,
            }
        )
