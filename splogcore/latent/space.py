"""Documents and terms in the K leading dimensions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from splogcore.latent.svd import axis_signs
from splogcore.transform.matrix import Matrix, inverse
from splogcore.transform.recipe import Recipe
from splogcore.transform.side_by_side import SideBySide
from splogcore.transform.transformed import FittedRecipe
from splogcore.values.arrays import Floats, Indices, Mask, Sparse, fingerprint_of, freeze, highest
from splogcore.values.counts import Counts
from splogcore.values.features import Features
from splogcore.values.messages import counted
from splogcore.values.roster import Roster
from splogcore.values.vectors import VectorRows


@dataclass(frozen=True, eq=False)
class LateLoadings:
    known: Floats  # (terms, 2)
    mix: Floats  # (fitted documents, K): but for signs, the loadings are Aᵀ times this
    fitted: FittedRecipe
    features: Features

    @cached_property
    def with_signs(self) -> tuple[Floats, Floats]:
        matrix = self.fitted.apply(self.features.matrix[self.features.fitted_rows])
        tall = Matrix(self.features.transposed(matrix.values), matrix.right, matrix.left)
        loadings = tall @ self.mix
        loadings[:, :2] = self.known
        loadings *= (signs := axis_signs(loadings))
        freeze(loadings)
        return loadings, signs

    @property
    def whole(self) -> Floats:
        return self.with_signs[0]

    @property
    def nbytes(self) -> int:
        """The bytes that it takes once it is whole."""
        return self.mix.nbytes + self.mix[:1].nbytes * len(self.known)


@dataclass(frozen=True, eq=False)
class LateScores:
    known: Floats  # (documents, K), but for the signs of the axes past the second
    loadings: LateLoadings

    @cached_property
    def whole(self) -> Floats:
        freeze(scores := self.known * self.loadings.with_signs[1])
        return scores


Late = LateLoadings | LateScores


@dataclass(frozen=True, eq=False)
class Points:
    """The rows, or the columns, of the transformed matrix."""

    ids: tuple[str, ...]
    metadata: pd.DataFrame
    # Their product is UΣ for documents and VΣ for terms. Apart, V need not be held twice.
    held: Floats | Late  # the rows, (n, K)
    weights: Floats  # (K,)
    lengths: Floats  # (n,): over all dimensions; 0 for a point with no direction
    erased: Mask
    notices: tuple[str, ...]

    def __post_init__(self) -> None:
        known = self.held.known if isinstance(self.held, Late) else self.held
        freeze(known, self.lengths, self.erased)

    @property
    def rows(self) -> Floats:
        return self.held.whole if isinstance(self.held, Late) else self.held

    @property
    def unsigned_rows(self) -> Floats:
        """The rows, with any axis perhaps mirrored, which changes no length or angle."""
        return self.held.known if isinstance(self.held, LateScores) else self.rows

    def mixed(self, mix: Floats, some: Indices | slice = slice(None)) -> Floats:
        """Compute `rows[some] @ mix` from only the columns that it uses, such as two axes of K."""
        used = np.flatnonzero(mix.any(axis=1))
        held = self.held
        rows = held.known if isinstance(held, Late) and not mix[2:].any() else self.rows
        return np.asarray(np.einsum("ik,kj->ij", rows[some][:, used], mix[used]))

    def along(self, directions: Floats) -> Floats:
        """Give the coordinates (n, d) along `directions` (K, d)."""
        return self.mixed(directions * self.weights[:, None]) * (self.lengths > 0)[:, None]

    @property
    def scores(self) -> Floats:
        """The scores UΣ or VΣ, in shape (n, K)."""
        return self.scores_of(slice(None))

    def scores_of(self, rows: Indices | Mask | slice) -> Floats:
        return np.asarray(self.rows[rows] * self.weights * (self.lengths[rows] > 0)[:, None])

    def unit_scores(self, rows: Indices | Mask | slice = slice(None)) -> Floats:
        """The kept coordinates of these points at length 1. Their squares are shares."""
        scores = self.rows[rows] * self.weights
        scores *= inverse(self.lengths[rows])[:, None]
        return scores

    def cosines(self, scores: Floats) -> Floats:
        """Give each point's cosine with a vector, in K dimensions; 0 if it has no direction."""
        return self._cosines(self.rows, scores)

    def cosines_with(self, row: int) -> Floats:
        """Do the same for one of the points. That needs no signs, and so no late loadings."""
        rows = self.unsigned_rows
        return self._cosines(rows, rows[row] * self.weights * (self.lengths[row] > 0))

    def _cosines(self, rows: Floats, scores: Floats) -> Floats:
        products = rows @ (scores * self.weights)
        return np.clip(products * inverse(self.retained_lengths * np.linalg.norm(scores)), -1, 1)

    def nearest(self, row: int, most: int) -> Indices:
        """The others with the highest cosine. An erased point is nobody's neighbour."""
        others = np.flatnonzero(~self.erased & (np.arange(len(self.ids)) != row))
        return others[highest(self.cosines_with(row)[others], most)]

    def find(self, ids: Sequence[str]) -> Indices:
        """The row of each id, or −1."""
        return np.asarray(self._index.get_indexer(pd.Index(ids, dtype=object)))

    @cached_property
    def _index(self) -> pd.Index:
        return pd.Index(self.ids, dtype=object)

    @cached_property
    def retained_lengths(self) -> Floats:
        rows = self.unsigned_rows
        squares = np.einsum("ij,ij,j->i", rows, rows, self.weights**2)
        return np.where(self.lengths > 0, np.sqrt(squares), 0.0)

    @property
    def has_direction(self) -> Mask:
        """Which points have a direction in the K dimensions, beyond the solver's error."""
        return self.retained_lengths > 1e-6 * self.lengths


class Erasure(NamedTuple):
    """A step that turned documents to zeros, and the notice that says so."""

    step: str
    notice: str


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    """A fitted corpus: `singular_values` and `shares` (K,), and term `loadings` (V, K)."""

    singular_values: Floats
    shares: Floats
    roster: Roster
    features: Features  # what was fitted
    counts: Counts  # the documents' words, which name axes and themes
    notices: tuple[str, ...]
    fitted: FittedRecipe
    documents: Points
    columns: Points  # the terms, and then the dimensions of any vectors
    terms: Points  # the words' places: the columns themselves, where only counts were fitted
    mean_length: float  # of the average fitted row of A
    erasures: tuple[Erasure, ...]
    origin: "Space | None" = None  # the fit beneath folded-in documents
    added: tuple[str, ...] = ()  # the fingerprints of columns that the corpus did not bring
    sides: SideBySide | None = None  # how vectors joined the words, if they did

    def __post_init__(self) -> None:
        freeze(self.singular_values, self.shares)

    def __repr__(self) -> str:
        documents = counted(len(self.documents.ids), "document")
        return f"<Space of {documents} in {counted(self.dimensions, 'dimension')}>"

    @property
    def loadings(self) -> Floats:
        return self.columns.rows

    @property
    def dimensions(self) -> int:
        return len(self.singular_values)

    @property
    def fingerprint(self) -> str:
        """The counts' covers folded-in documents, and the singular values the fit beneath them."""
        fit = self.counts.fingerprint, self.recipe, self.singular_values
        return fingerprint_of(*fit, *self.added)

    @property
    def unlabelled(self) -> "Space":
        """The space without added columns, for work that need not be redone when a set changes."""
        return replace(self, added=()) if self.added else self

    def with_column(self, column: pd.Series) -> "Space":
        """Add a column, with a cell for each document of the corpus, to the metadata."""
        corpus = self.roster.corpus
        corpus = replace(corpus, metadata=corpus.metadata.assign(**{str(column.name): column}))
        roster = replace(self.roster, corpus=corpus)
        documents = replace(self.documents, metadata=roster.metadata)
        added = *self.added, fingerprint_of(column.name, tuple(column))
        return replace(self, roster=roster, documents=documents, added=added)

    @property
    def recipe(self) -> Recipe:
        return self.fitted.recipe

    @property
    def matrix(self) -> Matrix:
        """The matrix A, with every row. It is made each time, or a fit's size would double."""
        return self.encoded(self.features.matrix, self.features.vectors)

    def rows_of(self, rows: Indices | Sequence[int]) -> Matrix:
        """Give these rows of A."""
        return self.encoded(self.features.matrix[rows], self.features.vectors[rows])

    def encoded(self, counts: Sparse, vectors: VectorRows) -> Matrix:
        """Turn any documents into rows like those of A."""
        words = self.fitted.apply(counts)
        return self.sides.apply(words, vectors) if self.sides else words

    def words_of(self, rows: Sequence[int] | None = None) -> Matrix:
        """Give the terms' columns of A, or those that would be if only vectors were fitted."""
        counts = self.features.matrix
        words = self.fitted.apply(counts if rows is None else counts[rows])
        return self.sides.of_words(words) if self.sides else words

    def cloud(self, points: str) -> Points:
        return self.terms if points == "terms" else self.documents

    def noun(self, points: str) -> str:
        return "term" if points == "terms" else self.roster.corpus.noun

    def to_frame(self) -> pd.DataFrame:
        """The spectrum: `dimension`, `singular_value`, `share`."""
        return pd.DataFrame(
            {
                "dimension": np.arange(1, self.dimensions + 1),
                "singular_value": self.singular_values,
                "share": self.shares,
            }
        )
