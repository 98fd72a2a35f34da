"""Fit a space to counts, and place new text in it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from splogcore.counting.counter import UNKNOWN_TERMS, as_counts, count_like
from splogcore.latent.room import room_to_fit
from splogcore.latent.space import Erasure, LateLoadings, LateScores, Points, Space
from splogcore.latent.svd import truncated_svd
from splogcore.latent.vector_fit import fit_vectors
from splogcore.runtime.threads import single_threaded_blas
from splogcore.transform.recipe import Recipe
from splogcore.transform.side_by_side import FOR_WORDS_ONLY
from splogcore.transform.transformed import Transformed, Zeroed, transform
from splogcore.values.arrays import Floats, Mask
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts
from splogcore.values.features import Features
from splogcore.values.messages import SplogError, StepError, counted, listed, require_whole
from splogcore.values.roster import Roster
from splogcore.values.vectors import Vectors, checked_vectors

DEFAULT_DIMENSIONS = 100


def default_recipe(corpus: Corpus) -> Recipe:
    """Choose `balanced`, except for a table with no zero cell, all of which IDF would erase.

    A table with fractions and negative numbers is treated as vectors are.
    """
    if corpus.table:
        matrix = corpus.table.matrix
        if matrix.data.min(initial=0) < 0 and np.any(matrix.data % 1):
            return Recipe(length="l2", demean="terms", postnormalize="l2")
        used = (
            np.count_nonzero(np.diff(matrix.indptr)),
            np.count_nonzero(np.bincount(matrix.indices)),
        )
        if matrix.nnz == math.prod(used):
            return Recipe.preset("correspondence")
    return Recipe.preset("balanced")


def fit(counts: Any, recipe: Recipe | None = None, dimensions: int | None = None) -> Space:
    """Apply `recipe` to `counts` and keep the leading `dimensions` of the SVD.

    `counts` comes from `count`, or is a NumPy or SciPy matrix of shape (documents, terms).
    `dimensions` defaults to 100, and is cut to the matrix's rank.
    """
    counts = as_counts(counts)
    if recipe is None:
        recipe = default_recipe(counts.corpus)
    if not isinstance(recipe, Recipe):
        raise SplogError(f"Expected a Recipe, such as Recipe.preset('raw'), not {recipe!r}.")
    return _fit(counts, recipe, dimensions, is_rough=False)


def rough_fit(counts: Counts, recipe: Recipe, dimensions: int | None) -> Space:
    """Fit a large corpus quickly, to single precision: enough to find neighbours by."""
    return _fit(counts, recipe, dimensions, is_rough=True)


def _fit(counts: Counts, recipe: Recipe, dimensions: int | None, is_rough: bool) -> Space:
    wanted = DEFAULT_DIMENSIONS if dimensions is None else dimensions
    require_whole("dimensions", wanted)
    require_documents(counts)
    require_suited(recipe, counts)
    with room_to_fit(counts, wanted), single_threaded_blas():
        space = (fit_vectors if counts.vectors else _fit_words)(counts, recipe, wanted, is_rough)
    if counts.roster.held_out.any():
        told = *space.documents.notices, held_out_notice(counts.roster)
        space = replace(space, documents=replace(space.documents, notices=told))
    if dimensions is None or space.dimensions == dimensions:
        return space
    notice = (
        f"Kept {counted(space.dimensions, 'dimension')}, not {dimensions:,}: "
        "that is the rank of the matrix, so there are no more."
    )
    return replace(space, notices=(notice,))


def require_suited(recipe: Recipe, counts: Counts) -> None:
    """Refuse negative numbers to a step that needs counts."""
    steps = [s for s in ("size", *FOR_WORDS_ONLY) if getattr(recipe, s) not in ("none", "zscore")]
    if steps and counts.is_signed:
        cells = counts.matrix.tocoo()
        at = np.argmax(cells.data < 0)
        raise StepError(
            f"The cell in row {counts.ids[cells.row[at]]}, column {counts.terms[cells.col[at]]} is "
            f"{cells.data[at]:g}, and {steps[0]} {getattr(recipe, steps[0])} needs counts. Mend "
            "it; or if these are not counts, choose a recipe with only length and demeaning.",
            steps[0],
        )


def _fit_words(counts: Counts, recipe: Recipe, dimensions: int, is_rough: bool) -> Space:
    roster, features = counts.roster, counts.features
    result = transform(features.matrix[features.fitted_rows], recipe)
    values, loadings, scores, mix = truncated_svd(
        result.matrix, dimensions, result.magnitude, features.transposed, is_rough
    )
    held = loadings if mix is None else LateLoadings(loadings, mix, result.fitted, features)
    terms = _terms(counts, result, held, values)
    ids = _names(roster.ids, features.is_fitted) if roster.unfitted.any() else roster.ids
    back = np.argsort(features.fitted_rows)
    causes = [cause._replace(which=cause.which[back]) for cause in result.zeroed_documents]
    erased = tuple(_zeroed(counts.corpus.noun, ids, causes, result.document_lengths[back]))
    is_centred = recipe.demean in ("terms", "both") and recipe.postnormalize != "l2"
    return Space(
        singular_values=values,
        shares=np.minimum(values**2 / np.sum(result.document_lengths**2), 1),
        roster=roster,
        features=features,
        counts=counts,
        notices=(),
        fitted=result.fitted,
        documents=_all_documents(roster, features, result, terms, scores, erased),
        columns=terms,
        terms=terms,
        mean_length=0.0 if is_centred else float(np.linalg.norm(result.matrix.T.row_means())),
        erasures=tuple(map(Erasure, (cause.step for cause in causes), erased)),
    )


def fold_in(space: Space, documents: Any, vectors: Any = None) -> Space:
    """The same axes, with `documents` in place of the fitted ones. Nothing is refitted.

    `documents` is a string, a list of strings, a `Corpus`, or a matrix with the fitted columns.
    If one's own vectors were fitted, give theirs too.
    """
    counts = count_like(space.counts, documents, are_queries=False)
    require_suited(space.recipe, counts)
    counts = _with_vectors_like(space.counts.vectors, counts, vectors)
    matrix = space.encoded(counts.matrix, counts.features.vectors)
    lengths = matrix.row_lengths()
    notices = list(counts.notices)
    if names := _names(counts.ids, (lengths == 0) & (np.diff(counts.matrix.indptr) > 0)):
        notices.append(f"The recipe leaves no direction to {listed(names)}.")
    return replace(
        space,
        roster=counts.roster,
        features=counts.features,
        counts=counts,
        documents=_documents(counts.roster, matrix @ space.loadings, lengths, tuple(notices)),
        origin=space.origin or space,
    )


def _with_vectors_like(fitted: Vectors | None, new: Counts, given: Any) -> Counts:
    if not fitted:
        if given is not None:
            raise SplogError("This space was fitted on words alone, so it takes no vectors.")
        return new
    if given is not None:
        rows = checked_vectors(given, "The array", new.ids)
    elif own := new.corpus.vectors:
        rows = own.of(new.ids)
    else:
        rows = fitted.of_texts(new.corpus.texts)
    if rows.shape[1] != (width := fitted.rows.shape[1]):
        raise SplogError(f"The fitted vectors have {width:,} numbers each, not {rows.shape[1]:,}.")
    notices = tuple(line for line in new.notices if line.startswith(UNKNOWN_TERMS))
    return replace(new, vectors=replace(fitted, rows=rows), notices=notices)


def require_documents(counts: Counts) -> None:
    if len(counts.roster.rows) < 2:
        raise SplogError(
            f"A map needs two or more documents with terms, and only {counts.ids[0]!r} has any. "
            "Add documents, keep any that were dropped, or split the text into passages."
        )
    if np.count_nonzero(~counts.roster.unfitted) < 2:
        raise SplogError("A fit needs two or more documents that are not held out. Hold out fewer.")


def _all_documents(
    roster: Roster,
    features: Features,
    result: Transformed,
    columns: Points,
    scores: Floats,
    notices: tuple[str, ...],
) -> Points:
    """The fitted documents back at their own rows, and the others folded in at theirs."""
    held = roster.unfitted
    late = columns.held if isinstance(columns.held, LateLoadings) else None
    if held.any() and late:
        scores, late = LateScores(scores, late).whole, None
    placed = np.empty((len(held), scores.shape[1]), float if held.any() else scores.dtype)
    lengths = np.empty(len(held))
    placed[features.fitted_rows], lengths[features.fitted_rows] = scores, result.document_lengths
    if held.any():
        later = result.fitted.apply(features.matrix[held])
        placed[held], lengths[held] = later @ columns.rows, later.row_lengths()
    documents = _documents(roster, placed, lengths, notices)
    return replace(documents, held=LateScores(documents.rows, late)) if late else documents


def held_out_notice(roster: Roster) -> str:
    names = _names(roster.ids, roster.held_out)
    return (
        f"{counted(len(names), roster.corpus.noun)} held out of the fit and placed afterwards: "
        f"{listed(names, 3)}."
    )


def _documents(roster: Roster, scores: Floats, lengths: Floats, notices: tuple[str, ...]) -> Points:
    weights = np.ones(scores.shape[1])
    return Points(roster.ids, roster.metadata, scores, weights, lengths, lengths == 0, notices)


def _terms(
    counts: Counts, result: Transformed, loadings: Floats | LateLoadings, values: Floats
) -> Points:
    lengths = result.term_lengths
    notices = list(_zeroed("term", counts.terms, result.zeroed_terms, lengths))
    # Only a ready-made table can have an empty column.
    if counts.corpus.table and (
        unused := _names(counts.terms, counts.features.fitted_matrix.sum(axis=0) == 0)
    ):
        notices.append(f"{counted(len(unused), 'term')} erased, as never used: {listed(unused)}.")
    no_metadata = pd.DataFrame(index=range(len(lengths)))
    erased = result.erased_terms | (lengths == 0)
    return Points(counts.terms, no_metadata, loadings, values, lengths, erased, tuple(notices))


def _zeroed(
    noun: str, ids: Sequence[str], causes: Sequence[Zeroed], lengths: Floats
) -> Iterator[str]:
    for cause in causes:
        names = _names(ids, cause.which)
        if noun == "term":
            fate = "erased, marked ×"
        elif lengths[cause.which].any():
            fate = "erased, so that they all sit at one spot that says nothing about them"
        else:
            fate = "left with no direction, marked × at the centre"
        yield (
            f"{len(names):,} of {counted(len(ids), noun)} {fate} ({listed(names, quoted=True)}). "
            f"Setting {cause.step} to {cause.option} turns {noun}s to zeros when {cause.reason}."
        )


def _names(ids: Sequence[str], which: Mask) -> list[str]:
    return [ids[index] for index in np.flatnonzero(which).tolist()]
