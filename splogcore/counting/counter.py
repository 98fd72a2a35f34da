"""Choose the terms to keep, and set aside documents that are left with none."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from splogcore.counting.cleaning import AUTO, NON_ANSWERS
from splogcore.counting.copies import families_among
from splogcore.counting.names import CAPITALIZING_NOUNS, nouns_in
from splogcore.counting.needs import are_non_answers, chosen_cleaning
from splogcore.counting.notices import notices_on, on_cleaning, why_no_terms
from splogcore.counting.patterns import require_quick
from splogcore.counting.rules import TermList, with_lists
from splogcore.counting.signatures import letter_signatures, word_signatures
from splogcore.counting.stop_words import Stopped, StopWords, chosen_language, chosen_stop_words
from splogcore.counting.tally import room_to_count, tally
from splogcore.counting.word_forms import can_stem, has_dictionary, keys_of_terms
from splogcore.reading.filters import parse_conditions, reasons_to_leave_out
from splogcore.reading.in_memory import as_corpus, is_matrix
from splogcore.runtime.threads import THREADS, in_threads
from splogcore.values.arrays import Indices, Mask, Sparse
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts, TermRules
from splogcore.values.messages import SplogError, counted, listed
from splogcore.values.roster import Roster

NO_TERMS = "set aside, with no terms"
UNKNOWN_TERMS = "Left out, as not among the fitted terms"
_CELLS_AT_ONCE, _TEXTS_TRIED = 2_000_000, 200


class NoTermsError(SplogError):
    """Counting leaves nothing to fit, though vectors would still do."""


def count(
    corpus: Corpus,
    *,
    stop_words: StopWords = "auto",
    min_docs: int | None = None,
    max_terms: int | None = None,
    numbers: bool = False,
    language: str | None = None,
    keep_negations: bool | None = True,
    stem: bool = False,
    lemmas: bool = False,
    ngrams: tuple[int, int] = (1, 1),
    unit: str = "words",
    rows: str = "documents",
    hold_out: str | Sequence[str] | None = None,
    ignore: str | Sequence[str] = (),
    remove: tuple[str, ...] = (AUTO,),
    remove_pattern: str | Sequence[str] = (),
    keep_names: Sequence[str] = (),
    keep: tuple[str, ...] = (),
    terms: TermList = (),
    only: TermList = (),
    term_separator: str = "",
    copies: str = "once",
) -> Counts:
    """Count a corpus's terms, under settings that are checked. A table of counts passes through."""
    if corpus.table and rows != "documents":
        raise SplogError(
            f"A table of counts has no running text to take {rows} from. Set rows to documents."
        )
    if corpus.table:
        return _of_table(corpus, [], hold_out)
    if min_docs is None:
        min_docs = default_min_docs(corpus)
    held_out = _held_out(corpus, hold_out if rows == "documents" else None)
    mixed = corpus.texts if language is None else ()
    language = chosen_language(language, stop_words, corpus.texts)
    separator = str(term_separator or "") if unit == "pieces" else ""
    stopped = chosen_stop_words(stop_words, language, keep_negations, mixed)
    # A keyword such as IT or WHO is no function word.
    if unit == "characters" or (separator.strip() and stop_words == "auto"):
        stopped = Stopped(())
    rules = TermRules(
        language=language,
        numbers=numbers,
        stem=stem and unit != "characters" and can_stem(language),
        lemmas=lemmas and unit != "characters" and has_dictionary(language),
        ngrams=ngrams,
        unit=unit,
        cleaning=chosen_cleaning(remove, remove_pattern, corpus, held_out, language, keep_names),
        keep=keep,
        separator=separator,
        **stopped._asdict(),
    )
    if rules.lemmas and language in CAPITALIZING_NOUNS:
        fitted = list(compress(corpus.texts, ~held_out))
        rules = replace(rules, nouns=nouns_in(fitted, rules.cleaning, language))
    rules = with_lists(rules, terms, only, ignore)
    if rows == "letters":
        counts = _of_table(*letter_signatures(corpus, rules), hold_out)
    elif rows == "words":
        with room_to_count(corpus.texts, rules):
            counts = _of_table(*word_signatures(corpus, rules, min_docs, max_terms), hold_out)
    else:
        with room_to_count(corpus.texts, rules):
            families = np.arange(len(corpus))
            if copies == "once":
                families = families_among(corpus.texts, rules.cleaning, held_out)
            counts = _of_texts(corpus, rules, min_docs, max_terms, held_out, families)
    notices = [*on_cleaning(corpus.texts, rules, remove), *counts.notices]
    if counts.rules:
        merging = "stemming" if stem else "dictionary of lemmas" if lemmas else ""
        notices += notices_on(counts.terms, rules, merging, bool(term_separator))
    return replace(counts, notices=tuple(notices), cleaning=rules.cleaning)


def _of_texts(
    corpus: Corpus,
    rules: TermRules,
    min_docs: int,
    max_terms: int | None,
    held_out: Mask,
    families: Indices,
) -> Counts:
    matrix, terms = tally(corpus.texts, rules, min_docs=min_docs)
    # If a few of the texts have terms, then those were all too rare.
    if not (len(terms) or len(tally(corpus.texts[:_TEXTS_TRIED], rules)[1])):
        raise NoTermsError(f"No terms are left: {why_no_terms(rules)}")
    unfitted = held_out | (families != np.arange(len(corpus)))
    fitted = matrix[~unfitted] if unfitted.any() else matrix
    spread = _spread(fitted)
    common = np.flatnonzero(spread >= min_docs)
    if not common.size:
        raise NoTermsError(
            f"No terms are left: none occurs in {min_docs} or more documents. "
            "Lower the minimum documents (min-docs)."
        )
    # Alphabetical, so that ties and signs do not depend on the order of the documents.
    kept = common[pc.sort_indices(terms.take(common)).to_numpy()]
    if max_terms is not None:
        kept = kept[np.sort(np.argsort(-fitted.sum(axis=0)[kept], kind="stable")[:max_terms])]
    cells = (spread if fitted is matrix else _spread(matrix))[kept].sum()
    matrix = fitted = _columns(matrix, kept, cells)
    pa.default_memory_pool().release_unused()  # or Arrow keeps it all through the fit
    names = tuple(terms.take(kept).to_pylist())
    return _without_empty_documents(matrix, names, corpus, rules, held_out, families)


def without_words(corpus: Corpus, hold_out: Sequence[str]) -> Counts:
    """Make counts for texts that have no terms, with one empty column and no row as yet."""
    every = np.arange(len(corpus))
    roster = Roster(corpus, every[:0], _held_out(corpus, hold_out), every)
    notice = "The texts have no words to count, so only their vectors are mapped."
    return Counts(sparse.csr_array((0, 1)), ("(no words)",), roster, None, (notice,))


def _spread(matrix: Sparse) -> Indices:
    """How many rows each term is in."""
    spread = np.zeros(matrix.shape[1], np.intp)
    np.add.at(spread, matrix.indices, 1)  # bincount would copy them, at twice the width
    return spread


def default_min_docs(corpus: Corpus) -> int:
    return 2 if len(corpus) >= 10 else 1


def as_counts(given: Any) -> Counts:
    if isinstance(given, Counts):
        return given
    if not is_matrix(given):
        raise SplogError(
            f"Expected counts or a matrix of them, not a {type(given).__name__}. Call count first."
        )
    return count(as_corpus(given))


def count_like(fitted: Counts, documents: Any, are_queries: bool = True) -> Counts:
    """Count new texts over the fitted terms. None is set aside, so rows match the input."""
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
        require_quick(fitted.rules.cleaning.patterns, corpus.texts)
        cleaning = fitted.rules.cleaning
        if are_queries:  # whoever searches for "nothing" means the word
            removals = tuple(code for code in cleaning.removals if code != NON_ANSWERS)
            cleaning = cleaning._replace(removals=removals)
        matrix, found = tally(corpus.texts, replace(fitted.rules, cleaning=cleaning))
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
    roster = Roster(corpus, rows, rows < 0, rows)
    return Counts(matrix, fitted.terms, roster, fitted.rules, tuple(notices))


def _of_table(corpus: Corpus, notices: list[str], hold_out: str | Sequence[str] | None) -> Counts:
    assert corpus.table
    held_out = _held_out(corpus, hold_out)
    counts = _without_empty_documents(*corpus.table, corpus, None, held_out, np.arange(len(corpus)))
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


def _columns(matrix: Sparse, kept: Indices, cells: int) -> Sparse:
    """Select the `kept` columns, in that order, as float64. It uses `matrix` up."""

    def select(rows: slice) -> Sparse:
        return matrix[rows][:, kept].tocsc().tocsr()  # sorts the indices, faster than sorting

    step = -(-matrix.shape[0] // max(THREADS, matrix.nnz // _CELLS_AT_ONCE))
    slabs = (slice(start, start + step) for start in range(0, matrix.shape[0], step))
    # A slab is written only over those that have been read.
    values, columns = np.empty(cells), matrix.indices
    starts = [np.zeros(1, matrix.indptr.dtype)]
    for slab in in_threads(select, slabs):
        span = slice(done := starts[-1][-1], done + slab.nnz)
        values[span], columns[span] = slab.data, slab.indices
        starts.append(done + slab.indptr[1:])
    layout = values, columns[:cells], np.concatenate(starts)
    return sparse.csr_array(layout, shape=(matrix.shape[0], len(kept)))


def _without_empty_documents(
    matrix: Sparse,
    terms: tuple[str, ...],
    corpus: Corpus,
    rules: TermRules | None,
    held_out: Mask,
    families: Indices,
) -> Counts:
    has_terms = np.diff(matrix.indptr) > 0
    if not has_terms.any():
        raise SplogError("Every count in the table is zero, so there is nothing to map.")
    rows, empty = np.flatnonzero(has_terms), np.flatnonzero(~has_terms)
    is_none = np.zeros(len(empty), bool)
    if rules and NON_ANSWERS in rules.cleaning.removals:
        is_none = are_non_answers([corpus.texts[row] for row in empty.tolist()])
    notices = tuple(
        f"{counted(len(names), corpus.noun)} {why}: {listed(names)}."
        for why, some in (
            ("set aside, with no answer", empty[is_none]),
            (NO_TERMS, empty[~is_none]),
        )
        if (names := [corpus.ids[row] for row in some.tolist()])
    )
    matrix = matrix[has_terms] if len(empty) else matrix
    return Counts(matrix, terms, Roster(corpus, rows, held_out, families), rules, notices)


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
    if fitted.rules:  # a tally has given lemmas already
        keys, fitted_keys = (keys_of_terms(some, fitted.rules) for some in (keys, fitted_keys))
    exact = {key: column for column, key in enumerate(fitted_keys)}
    any_case = {key.casefold(): column for key, column in exact.items()}
    target = np.array([exact.get(key, any_case.get(key.casefold(), -1)) for key in keys], int)
    known = np.flatnonzero(target >= 0)
    layout = np.ones(len(known)), (known, target[known])
    moved = matrix @ sparse.csr_array(layout, shape=(len(terms), len(fitted_keys)))
    moved.sort_indices()
    return moved, list(dict.fromkeys(terms[i] for i in np.flatnonzero(target < 0).tolist()))
