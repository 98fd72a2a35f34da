"""N-grams, found as numbers, one length at a time. Only those that stay are spelled out.

A run is a shorter run and one more unit. It is in no more documents than that shorter run, so
one that is too rare is never lengthened.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from splogcore.counting.joined_texts import Strings
from splogcore.counting.lexicon import Batch
from splogcore.counting.words import END
from splogcore.runtime import costs, memory
from splogcore.runtime.progress import report
from splogcore.runtime.threads import in_threads
from splogcore.values.arrays import Indices, Sparse
from splogcore.values.counts import TermRules

_NONE = -1  # no run that counts starts here
# Bytes for each unit of the text, and for each distinct run of a batch.
_UNIT, _CANDIDATE = 12, 32


class _Found(NamedTuple):
    """The runs of one length in one batch, by their order among its own `keys`."""

    keys: Indices  # ascending
    at: Indices  # the run that starts at each unit
    counts: Sparse


class _Length(NamedTuple):
    """All the runs of one length."""

    keys: Indices  # the shorter run's number times the number of units, plus the last unit's
    spread: Indices  # how many documents each is in
    blocks: list[Sparse]  # of counts, one a batch


def runs_in(
    batches: list[Batch],
    units: Strings,
    rules: TermRules,
    joint: str,
    min_docs: int | None,
    corpus: float,
) -> tuple[Sparse, Strings]:
    """Count and name runs of units, less some rarer than `min_docs`. It empties `batches`.

    `corpus` is the bytes that the texts take.
    """
    shortest, longest = rules.ngrams
    # Then two runs may be spelled alike, and be common enough only together.
    is_ambiguous = bool(joint) and bool(pc.any(pc.match_substring(units, joint)).as_py())
    least = 1 if is_ambiguous else min_docs or 1
    lengths, need = _lengths(batches, units, rules, least, corpus)
    if len(lengths) < longest:
        if least == 1 and min_docs and not is_ambiguous:
            lengths.clear()
            lengths, _ = _lengths(batches, units, rules, 2, corpus)
        job = costs.Job(sum(len(batch.starts) - 1 for batch in batches), 0, 0, corpus)
        work = f"Counting runs of up to {longest} {rules.unit} (ngrams={shortest},{longest})"
        remedy = _remedy(lengths, job, rules.ngrams, min_docs) if min_docs else None
        raise memory.refusal(need, work, remedy)
    batches.clear()
    names = pa.concat_arrays(list(_names(lengths, units, joint))[shortest - 1 :])
    wanted = [length.blocks for length in lengths[shortest - 1 :]]
    rows_of = [sparse.hstack([some.pop(0) for some in wanted]) for _ in range(len(wanted[0]))]
    matrix = sparse.vstack(rows_of, format="csr")
    return merged(matrix, names) if is_ambiguous else (matrix, names)


def counted_in(which: Indices, starts: Indices, terms: int) -> Sparse:
    layout = np.ones(len(which), np.int32), which, starts
    by_term = sparse.csr_array(layout, shape=(len(starts) - 1, terms)).tocsc()
    by_term.sum_duplicates()  # transposing has put them side by side, with no sorting
    return by_term.tocsr()


def merged(matrix: Sparse, names: Strings) -> tuple[Sparse, Strings]:
    """Add up the columns that have the same name."""
    encoded = names.dictionary_encode()
    columns = encoded.indices.to_numpy()[matrix.indices]
    layout = matrix.data.astype(np.int32, copy=False), columns, matrix.indptr
    matrix = sparse.csr_array(layout, shape=(matrix.shape[0], len(encoded.dictionary)))
    matrix.sum_duplicates()
    return matrix, encoded.dictionary


def _lengths(
    batches: list[Batch], units: Strings, rules: TermRules, least: int, corpus: float
) -> tuple[list[_Length], float]:
    """Number the runs of each length that there is room for, and estimate the memory of all."""
    lengths: list[_Length] = []
    ngrams, end = rules.ngrams, pc.index(units, END).as_py() if rules.ends_runs else _NONE
    ats: list[Indices] = [np.zeros(len(batch.which), np.int32) for batch in batches]
    of_units, kept = _UNIT * sum(map(len, ats)), corpus
    for size in range(1, ngrams[1] + 1):
        found: list[_Found] = []
        working = of_units
        shorter = (ats.pop(0) for _ in batches)
        find = partial(_found, size, len(units), end)
        for one in in_threads(find, zip(batches, shorter, strict=True)):
            report("Counting runs", (size - 1 + len(found) / len(batches)) / ngrams[1])
            found.append(one)
            working += _CANDIDATE * len(one.keys) + 8 * one.counts.nnz
            if not memory.fits(kept / 2 + working):  # as yet, no run is spelled or copied
                return lengths, kept + working * len(batches) / len(found)
        length, ats = _numbered(found, least, is_wanted=size >= ngrams[0])
        cost = costs.of_counts(len(length.keys), length.spread.sum()) * (size >= ngrams[0])
        if not memory.fits(kept := kept + cost):
            return lengths, kept + cost * (ngrams[1] - size)
        lengths.append(length)
    return lengths, kept


def _found(size: int, units: int, end: int, given: tuple[Batch, Indices]) -> _Found:
    batch, shorter = given
    goes_on = shorter != _NONE
    if size > 1:  # no run crosses from one text into the next
        ends = batch.starts[1:] - (size - 1)
        goes_on[ends[ends >= batch.starts[:-1]]] = False
    places = np.flatnonzero(goes_on)
    places = places[batch.which[places + (size - 1)] != end]  # nor the end of a sentence
    keys = shorter[places].astype(np.int64) * units + batch.which[places + (size - 1)]
    encoded = pa.array(keys).dictionary_encode()
    order = np.argsort(distinct := encoded.dictionary.to_numpy())
    ranks = np.empty(len(order), np.int32)
    ranks[order] = np.arange(len(order))
    at = np.full(len(shorter), _NONE, np.int32)
    at[places] = which = ranks[encoded.indices.to_numpy()]
    starts = places.searchsorted(batch.starts).astype(np.int32)
    return _Found(distinct[order], at, counted_in(which, starts, len(order)))


def _numbered(found: list[_Found], least: int, is_wanted: bool) -> tuple[_Length, list[Indices]]:
    """Number the batches' runs alike, without the rare ones. Empties `found`."""
    keys = np.concatenate([one.keys for one in found])
    keys.sort()
    keys = keys[np.append(True, keys[1:] != keys[:-1])[: len(keys)]]
    places = list(in_threads(lambda one: keys.searchsorted(one.keys).astype(np.int32), found))
    spread = np.zeros(len(keys), np.int32)
    for one, place in zip(found, places, strict=True):
        spread[place] += np.bincount(one.counts.indices, minlength=len(place))
    stays = spread >= least
    numbers, total = np.where(stays, stays.cumsum(dtype=np.int32) - 1, _NONE), int(stays.sum())

    def renumbered(given: tuple[_Found, Indices]) -> tuple[Indices, Sparse]:
        one, own = given[0], numbers[given[1]]
        columns = np.flatnonzero((own != _NONE) & is_wanted)
        counts = one.counts[:, columns]
        narrow = counts.data.astype(np.min_scalar_type(counts.data.max(initial=0)))
        layout = narrow, own[columns][counts.indices], counts.indptr
        at = np.append(own, np.int32(_NONE))[one.at]
        return at, sparse.csr_array(layout, shape=(counts.shape[0], total))

    done = list(in_threads(renumbered, ((found.pop(0), place) for place in places)))
    return _Length(keys[stays], spread[stays], [one[1] for one in done]), [one[0] for one in done]


def _names(lengths: list[_Length], units: Strings, joint: str) -> Iterator[Strings]:
    yield (names := units.take(lengths[0].keys))
    between = pa.scalar(joint, pa.large_string())
    for length in lengths[1:]:
        shorter, last = np.divmod(length.keys, max(len(units), 1))
        yield (names := pc.binary_join_element_wise(names.take(shorter), units.take(last), between))


def _remedy(
    lengths: list[_Length], job: costs.Job, ngrams: tuple[int, int], min_docs: int
) -> memory.Remedy:
    """The longest of these runs that leave room for a usual fit too."""

    def need(choice: tuple[tuple[int, int], int]) -> float:
        (shortest, longest), least = choice
        spreads = [one.spread[one.spread >= least] for one in lengths[shortest - 1 : longest]]
        terms, cells = sum(map(len, spreads)), sum(int(one.sum()) for one in spreads)
        return job._replace(terms=terms, cells=cells).to_fit() if terms else np.inf

    leasts = sorted({max(min_docs, least) for least in (2, 3, 5)})
    ranges = [(min(ngrams[0], size), size) for size in range(len(lengths), 0, -1)]
    choices = ((ends, least) for ends in ranges for least in leasts)
    ends, least = memory.first_fitting(choices, need) or ((1, 1), min_docs)
    remedy: memory.Remedy = {} if ends == ngrams else {"ngrams": ends}
    return remedy | ({} if least == min_docs else {"min_docs": least})
