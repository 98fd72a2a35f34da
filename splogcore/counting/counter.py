"""Choose the terms to keep, and set aside documents that are left with none."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from splogcore.counting.languages import LANGUAGES
from splogcore.counting.rules import (
    UNITS,
    StopWords,
    chosen_ignored,
    chosen_language,
    chosen_stop_words,
    ngram_range,
)
from splogcore.counting.signatures import ROWS, letter_signatures, word_signatures
from splogcore.counting.stems import can_stem, stems_of
from splogcore.counting.tally import tally
from splogcore.reading.filters import parse_conditions, reasons_to_leave_out
from splogcore.reading.in_memory import as_corpus, is_matrix
from splogcore.values.arrays import Indices, Mask, Sparse
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts, TermRules
from splogcore.values.errors import SplogError, require_choice, require_whole
from splogcore.values.threads import THREADS, in_threads
from splogcore.values.wording import counted, listed

UNKNOWN_TERMS = "Left out, as not among the fitted terms"
_CELLS_AT_ONCE = 2_000_000


def count(
    corpus: Corpus | Iterable[str],
    *,
    stop_words: StopWords = "auto",
    min_docs: int | None = None,
    max_terms: int | None = None,
    numbers: bool = False,
    language: str | None = None,
    keep_negations: bool = False,
    stem: bool = False,
    ngrams: int | Sequence[int] = (1, 1),
    unit: str = "words",
    rows: str = "documents",
    hold_out: str | Sequence[str] | None = None,
    ignore: str | Sequence[str] = (),
) -> Counts:
    """Count the terms of a `Corpus` or a list of strings. A table of counts passes through.

    `stop_words` is "auto", "none", a language, a file of words, or a list of words.
    `ignore` names more terms to leave out.
    A term must occur in `min_docs` documents: by default 2, or 1 under ten documents.
    `max_terms` keeps only the commonest terms. `ngrams` is the shortest and longest run of
    `unit`s, which are "words" or "characters". With `rows` "words" or "letters", those take
    the place of documents, and their neighbours that of terms. Documents that meet `hold_out`,
    such as "author=disputed", have no say in the terms or in a fit. docs/input.md has the details.
    """
    corpus = as_corpus(corpus)
    require_choice("kind of row", rows, ROWS)
    if corpus.table and rows != "documents":
        raise SplogError(
            f"A table of counts has no running text to take {rows} from. Set rows to documents."
        )
    if corpus.table:
        return _of_table(corpus, [], hold_out)
    if min_docs is None:
        min_docs = default_min_docs(corpus)
    require_whole("min_docs", min_docs)
    if max_terms is not None:
        require_whole("max_terms", max_terms)
    language = chosen_language(language, stop_words, corpus.texts)
    require_choice("unit", unit, UNITS)
    by_word = unit == "words"
    stopped = chosen_stop_words(stop_words, language, keep_negations)
    stems = bool(stem) and by_word and can_stem(language)
    rules = TermRules(language, stopped * by_word, bool(numbers), stems, ngram_range(ngrams), unit)
    rules = replace(rules, ignored=chosen_ignored(ignore, language))
    if rows == "letters":
        return _of_table(*letter_signatures(corpus, language), hold_out)
    if rows == "words":
        return _of_table(*word_signatures(corpus, rules, min_docs, max_terms), hold_out)
    counts = _of_texts(corpus, rules, min_docs, max_terms, _held_out(corpus, hold_out))
    if stem and not stems:
        subject = LANGUAGES[language] if by_word else "characters"
        notices = (*counts.notices, f"There is no stemming for {subject}, so none was done.")
        return replace(counts, notices=notices)
    return counts


def _of_texts(
    corpus: Corpus, rules: TermRules, min_docs: int, max_terms: int | None, held_out: Mask
) -> Counts:
    matrix, terms = tally(corpus.texts, rules)
    if not len(terms):
        raise SplogError(
            "No terms are left: the text holds only stop words, numbers or punctuation, "
            "or is shorter than the n-grams. "
            "Set stop words to none, count numbers, or choose another text column."
        )
    fitted = matrix[~held_out] if held_out.any() else matrix
    common = np.flatnonzero(np.bincount(fitted.indices, minlength=len(terms)) >= min_docs)
    if not common.size:
        raise SplogError(
            f"No terms are left: none occurs in {min_docs} or more documents. "
            "Lower the minimum documents (min-docs)."
        )
    # Alphabetical, so that ties and signs do not depend on the order of the documents.
    kept = common[pc.sort_indices(terms.take(common)).to_numpy()]
    if max_terms is not None:
        kept = kept[np.sort(np.argsort(-fitted.sum(axis=0)[kept], kind="stable")[:max_terms])]
    matrix = fitted = _columns(matrix, kept)
    pa.default_memory_pool().release_unused()  # or Arrow keeps it all through the fit
    names = tuple(terms.take(kept).to_pylist())
    return _without_empty_documents(matrix, names, corpus, rules, held_out)


def default_min_docs(corpus: Corpus) -> int:
    return 2 if len(corpus) >= 10 else 1


def as_counts(given: Any) -> Counts:
    if isinstance(given, Counts):
        return given
    if not is_matrix(given):
        raise SplogError(
            f"Expected counts or a matrix of them, not a {type(given).__name__}. Call count first."
        )
    return count(given)


def count_like(fitted: Counts, documents: Any) -> Counts:
    """Count new documents over the fitted terms. None is set aside, so rows match the input."""
    corpus = as_corpus([documents] if isinstance(documents, str) else documents)
    if is_matrix(documents) and not hasattr(documents, "columns"):
        assert corpus.table
        matrix, terms = corpus.table.matrix, list(fitted.terms)
        if matrix.shape[1] != len(terms):
            raise SplogError(
                f"The matrix has {counted(matrix.shape[1], 'column')}, but the space was fitted "
                f"on {counted(len(terms), 'term')}. Give one column for each, in the same order."
            )
    elif corpus.table:
        matrix, terms = corpus.table.matrix, list(corpus.table.terms)
    elif fitted.rules:
        matrix, found = tally(corpus.texts, fitted.rules)
        terms = found.to_pylist()
    else:
        matrix, terms = _tally_by_white_space(corpus.texts)
    matrix, unknown = _over_fitted_terms(matrix, terms, fitted)
    notices = []
    if unknown:
        notices.append(f"{UNKNOWN_TERMS}: {listed(unknown, 10)}.")
    if empty := [corpus.ids[row] for row in np.flatnonzero(np.diff(matrix.indptr) == 0)]:
        notices.append(f"No known term, so no direction: {listed(empty)}.")
    rows = np.arange(len(corpus))
    return Counts(matrix, fitted.terms, corpus, rows, fitted.rules, tuple(notices), rows < 0)


def _of_table(corpus: Corpus, notices: list[str], hold_out: str | Sequence[str] | None) -> Counts:
    assert corpus.table
    counts = _without_empty_documents(*corpus.table, corpus, None, _held_out(corpus, hold_out))
    return replace(counts, notices=(*notices, *counts.notices))


def _held_out(corpus: Corpus, hold_out: str | Sequence[str] | None) -> Mask:
    if not (conditions := parse_conditions(hold_out)):
        return np.zeros(len(corpus), dtype=bool)
    aside = [name for name, _ in corpus.receipt.set_aside]
    reasons = reasons_to_leave_out(corpus.ids, corpus.metadata, conditions, set_aside=aside)
    held_out = np.array(reasons, object) == ""
    # Those that were to be held out may have been dropped as copies, as the receipt says.
    are_aside = {condition.value for condition in conditions} <= set(aside)
    if held_out.all() or not (held_out.any() or are_aside):
        raise SplogError(
            f"{'Every' if held_out.any() else 'No'} {corpus.noun} meets the conditions to be held "
            "out. Change or remove them."
        )
    return np.asarray(held_out)


def _columns(matrix: Sparse, kept: Indices) -> Sparse:
    """These columns, in this order, as float64."""

    def select(rows: slice) -> Sparse:
        return matrix[rows][:, kept].tocsc().tocsr()  # sorts the indices, faster than sorting

    step = -(-matrix.shape[0] // max(THREADS, matrix.nnz // _CELLS_AT_ONCE))
    slabs = (slice(start, start + step) for start in range(0, matrix.shape[0], step))
    selected = sparse.vstack(list(in_threads(select, slabs)), format="csr")
    selected.data = selected.data.astype(np.float64)
    return selected


def _without_empty_documents(
    matrix: Sparse, terms: tuple[str, ...], corpus: Corpus, rules: TermRules | None, held_out: Mask
) -> Counts:
    has_terms = np.diff(matrix.indptr) > 0
    if not has_terms.any():
        raise SplogError("Every count in the table is zero, so there is nothing to map.")
    notices: tuple[str, ...] = ()
    if empty := [corpus.ids[row] for row in np.flatnonzero(~has_terms).tolist()]:
        notices = (
            f"{counted(len(empty), corpus.noun)} set aside, with no terms: {listed(empty)}.",
        )
        matrix = matrix[has_terms]
    return Counts(
        matrix, terms, corpus, np.flatnonzero(has_terms), rules, notices, held_out[has_terms]
    )


def _tally_by_white_space(texts: Sequence[str]) -> tuple[Sparse, list[str]]:
    pieces = [text.split() for text in texts]
    terms = [piece for row in pieces for piece in row]
    starts = np.cumsum([0, *map(len, pieces)])
    layout = np.ones(len(terms)), np.arange(len(terms)), starts
    return sparse.csr_array(layout, shape=(len(texts), len(terms))), terms


def _over_fitted_terms(
    matrix: Sparse, terms: list[str], fitted: Counts
) -> tuple[Sparse, list[str]]:
    """Move each column to its fitted term, matched in any case; name the terms that have none."""
    keys, fitted_keys = terms, list(fitted.terms)
    if fitted.rules and fitted.rules.stem:
        keys, fitted_keys = (stems_of(some, fitted.rules.language) for some in (keys, fitted_keys))
    exact = {key: column for column, key in enumerate(fitted_keys)}
    any_case = {key.casefold(): column for key, column in exact.items()}
    target = np.array([exact.get(key, any_case.get(key.casefold(), -1)) for key in keys], int)
    known = np.flatnonzero(target >= 0)
    layout = np.ones(len(known)), (known, target[known])
    moved = matrix @ sparse.csr_array(layout, shape=(len(terms), len(fitted_keys)))
    moved.sort_indices()
    return moved, list(dict.fromkeys(terms[i] for i in np.flatnonzero(target < 0).tolist()))
