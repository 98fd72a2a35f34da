"""Which documents the rows of a matrix stand for."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from splogcore.values.arrays import Indices, Mask, freeze
from splogcore.values.corpus import Corpus
from splogcore.values.frames import blanks_as_text, with_metadata


@dataclass(frozen=True, eq=False)
class Roster:
    """Row i of a matrix is row `rows[i]` of the corpus. A document with no terms has none."""

    corpus: Corpus
    rows: Indices
    held_out: Mask  # these rows have no say in a fit, and are placed afterwards
    copies: Mask  # and so are these, since a text that they repeat is fitted

    def __post_init__(self) -> None:
        freeze(self.rows, self.held_out, self.copies)

    @property
    def unfitted(self) -> Mask:
        return self.held_out | self.copies

    @cached_property
    def ids(self) -> tuple[str, ...]:
        return tuple(map(self.corpus.ids.__getitem__, self.rows.tolist()))

    @cached_property
    def metadata(self) -> pd.DataFrame:
        return self.corpus.metadata.iloc[self.rows].reset_index(drop=True)

    def text_of(self, row: int) -> str:
        return self.corpus.texts[int(self.rows[row])]

    def for_every_document(self, columns: Mapping[str, object]) -> pd.DataFrame:
        """Spread `columns` over the whole corpus, between its ids and its metadata."""
        own = pd.DataFrame(columns).set_axis(self.rows).reindex(np.arange(len(self.corpus)))
        every = {"id": self.corpus.ids, **dict(blanks_as_text(own).items())}
        return with_metadata(every, self.corpus.metadata)
