"""Choose the terms to keep, and set aside documents that are left with none."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from splogcore.counting.languages import guess_language, language_code, stop_words_of
from splogcore.counting.tally import tally
from splogcore.counting.words import normalized
from splogcore.reading.decoding import decode
from splogcore.reading.in_memory import as_corpus, is_matrix
from splogcore.reading.sources import read_bytes
from splogcore.values.arrays import Sparse, fingerprint_of
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts, TermRules
from splogcore.values.errors import SplogError, require_whole
from splogcore.values.wording import counted, listed

StopWords = str | Path | Iterable[str] | None


def count(
    corpus: Corpus | Iterable[str],
    *,
    stop_words: StopWords = "auto",
    min_docs: int | None = None,
    max_terms: int | None = None,
    numbers: bool = False,
) -> Counts:
    """Count the terms of a `Corpus` or a list of strings. A table of counts passes through.

    `stop_words` is "auto", "none", a language, a file of words, or a list of words.
    A term must occur in `min_docs` documents: by default 2, or 1 under ten documents.
    `max_terms` keeps only the commonest terms.
    """
    corpus = as_corpus(corpus)
    if corpus.table:
        return _without_empty_documents(corpus.table.matrix, corpus.table.terms, corpus, None)
    if min_docs is None:
        min_docs = default_min_docs(corpus)
    require_whole("min_docs", min_docs)
    if max_terms is not None:
        require_whole("max_terms", max_terms)
    language, stopped = _language_and_stop_words(stop_words, corpus.texts)
    rules = TermRules(language, stopped, bool(numbers))
    matrix, terms = tally(corpus.texts, rules)
    if not terms:
        raise SplogError(
            "No terms are left: the text holds only stop words, numbers or punctuation. "
            "Set stop words to none, count numbers, or choose another text column."
        )
    common = np.flatnonzero(np.bincount(matrix.indices, minlength=len(terms)) >= min_docs)
    if not common.size:
        raise SplogError(
            f"No terms are left: none occurs in {min_docs} or more documents. "
            "Lower the minimum documents (min-docs)."
        )
    # Alphabetical, so that ties and signs do not depend on the order of the documents.
    kept = np.array(sorted(common.tolist(), key=terms.__getitem__))
    if max_terms is not None:
        kept = kept[np.sort(np.argsort(-matrix.sum(axis=0)[kept], kind="stable")[:max_terms])]
    matrix = matrix[:, kept]
    matrix.sort_indices()
    return _without_empty_documents(matrix, tuple(terms[i] for i in kept.tolist()), corpus, rules)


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
        matrix, terms = tally(corpus.texts, fitted.rules)
    else:
        matrix, terms = _tally_by_white_space(corpus.texts)
    matrix, unknown = _over_fitted_terms(matrix, terms, fitted.terms)
    notices = []
    if unknown:
        notices.append(f"Left out, as not among the fitted terms: {listed(unknown, 10)}.")
    if empty := [corpus.ids[row] for row in np.flatnonzero(np.diff(matrix.indptr) == 0)]:
        notices.append(f"No known term, so no direction: {listed(empty)}.")
    key = fingerprint_of(fitted.fingerprint, corpus.fingerprint)
    rows = np.arange(len(corpus))
    return Counts(matrix, fitted.terms, corpus, rows, fitted.rules, tuple(notices), key)


def _language_and_stop_words(
    stop_words: StopWords, texts: Sequence[str]
) -> tuple[str, frozenset[str]]:
    if isinstance(stop_words, str) and (named := language_code(stop_words)):
        return named, stop_words_of(named)
    language = guess_language(texts)
    if stop_words is None or stop_words == "none":
        return language, frozenset()
    if stop_words == "auto":
        return language, stop_words_of(language)
    if isinstance(stop_words, str | Path):
        if not Path(stop_words).is_file():
            raise SplogError(
                f"Stop words: {str(stop_words)!r} is neither a known language nor a file. "
                "Give auto, none, a language such as french or fr, or a file of words."
            )
        stop_words = decode(read_bytes(Path(stop_words))).text.replace(",", " ").split()
    if not isinstance(stop_words, Iterable):
        raise SplogError(f"stop_words must be a name or a list of words, not {stop_words!r}.")
    return language, frozenset(normalized(str(word), language) for word in stop_words)


def _without_empty_documents(
    matrix: Sparse, terms: tuple[str, ...], corpus: Corpus, rules: TermRules | None
) -> Counts:
    has_terms = np.diff(matrix.indptr) > 0
    if not has_terms.any():
        raise SplogError("Every count in the table is zero, so there is nothing to map.")
    notices: tuple[str, ...] = ()
    if empty := [corpus.ids[row] for row in np.flatnonzero(~has_terms).tolist()]:
        notices = (f"{counted(len(empty), 'document')} set aside, with no terms: {listed(empty)}.",)
        matrix = matrix[has_terms]
    described = rules and (rules.language, sorted(rules.stop_words), rules.numbers)
    key = fingerprint_of(corpus.fingerprint, terms, described)
    return Counts(matrix, terms, corpus, np.flatnonzero(has_terms), rules, notices, key)


def _tally_by_white_space(texts: Sequence[str]) -> tuple[Sparse, list[str]]:
    pieces = [text.split() for text in texts]
    terms = [piece for row in pieces for piece in row]
    starts = np.cumsum([0, *map(len, pieces)])
    layout = np.ones(len(terms)), np.arange(len(terms)), starts
    return sparse.csr_array(layout, shape=(len(texts), len(terms))), terms


def _over_fitted_terms(
    matrix: Sparse, terms: Sequence[str], fitted: Sequence[str]
) -> tuple[Sparse, list[str]]:
    """Move each column to its fitted term, matched in any case; name the terms that have none."""
    exact = {term: column for column, term in enumerate(fitted)}
    any_case = {term.casefold(): column for term, column in exact.items()}
    target = np.array([exact.get(term, any_case.get(term.casefold(), -1)) for term in terms], int)
    known = np.flatnonzero(target >= 0)
    layout = np.ones(len(known)), (known, target[known])
    moved = matrix @ sparse.csr_array(layout, shape=(len(terms), len(fitted)))
    moved.sort_indices()
    return moved, list(dict.fromkeys(terms[i] for i in np.flatnonzero(target < 0).tolist()))
