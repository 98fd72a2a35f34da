"""Which documents the rows of a matrix stand for."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from splogcore.values.arrays import Indices, Mask, freeze, linked
from splogcore.values.corpus import Corpus
from splogcore.values.frames import as_text, blanks_as_text, parent_column, with_metadata


@dataclass(frozen=True, eq=False)
class Roster:
    """Row i of a matrix is row `rows[i]` of the corpus. A document with no terms has none."""

    corpus: Corpus
    rows: Indices
    all_held_out: Mask  # these two are for the whole corpus
    all_families: Indices

    def __post_init__(self) -> None:
        freeze(self.rows, self.held_out, self.families)

    @cached_property
    def held_out(self) -> Mask:
        """The rows that have no say in a fit, and are placed afterwards."""
        return self.all_held_out[self.rows]

    @cached_property
    def families(self) -> Indices:
        """The corpus's row that stands for each row: its own, unless it is a copy."""
        return self.all_families[self.rows]

    @property
    def copies(self) -> Mask:
        """Mark the rows that repeat a fitted text, and so are placed afterwards."""
        return np.asarray(self.families != self.rows)

    @property
    def unfitted(self) -> Mask:
        return self.held_out | self.copies

    @cached_property
    def ids(self) -> tuple[str, ...]:
        return tuple(map(self.corpus.ids.__getitem__, self.rows.tolist()))

    @cached_property
    def metadata(self) -> pd.DataFrame:
        return self.corpus.metadata.iloc[self.rows].reset_index(drop=True)

    @cached_property
    def ranks(self) -> Indices:
        """Each row's place among the sorted ids, which owes nothing to the order of the file."""
        return np.asarray(pd.factorize(pd.Series(self.ids, dtype="str"), sort=True)[0])

    @cached_property
    def parent_column(self) -> str | None:
        return parent_column(self.ids, self.metadata)

    @cached_property
    def parents(self) -> Indices:
        """A number for each row, which the passages of one document share."""
        if not self.parent_column:
            return self.ranks
        return np.asarray(pd.factorize(as_text(self.metadata[self.parent_column]), sort=True)[0])

    @cached_property
    def sources(self) -> Indices:
        """A number for each row, which passages of one document share, and so do its copies."""
        parents, copies = self.parents, np.flatnonzero(self.copies)
        if not len(copies):
            return parents
        lengths = np.array([len(self.corpus.texts[row]) for row in self.rows.tolist()])
        # One passage that many documents share, such as a disclaimer, does not join them.
        is_copy = np.bincount(parents, lengths * self.copies) > np.bincount(parents, lengths) / 2
        copies = copies[is_copy[parents[copies]] & np.isin(self.families[copies], self.rows)]
        originals = self.rows.searchsorted(self.families[copies])
        links = np.append(parents, parents[copies]), np.append(parents, parents[originals])
        return linked(*links)[parents]

    @cached_property
    def size(self) -> int:
        """The number of rows; or if they are sentences, of the texts that they come from."""
        return self.size_of(np.arange(len(self.rows)))

    def whole(self) -> "Roster":
        """Give the roster of every document, with terms or without."""
        return replace(self, rows=np.arange(len(self.corpus)))

    def size_of(self, rows: Indices) -> int:
        """Count these rows; or if they are sentences, the texts that they come from."""
        return len(np.unique(self.parents[rows])) if self.corpus.has_sentences else len(rows)

    def text_of(self, row: int) -> str:
        return self.corpus.texts[int(self.rows[row])]

    def for_every_document(self, columns: Mapping[str, object]) -> pd.DataFrame:
        """Spread `columns` over the whole corpus, between its ids and its metadata."""
        own = pd.DataFrame(columns).set_axis(self.rows).reindex(np.arange(len(self.corpus)))
        every = {"id": self.corpus.ids, **dict(blanks_as_text(own).items())}
        return with_metadata(every, self.corpus.metadata)
