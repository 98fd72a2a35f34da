"""Texts -> a sparse matrix of every term in them."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from splogcore.counting.cleaning import cleaned
from splogcore.counting.lexicon import (
    Batch,
    Lexicon,
    Numbering,
    are_wanted,
    pieces_of,
    stopped_by_language,
)
from splogcore.counting.sheet import Strings
from splogcore.counting.stems import commonest_forms
from splogcore.values.arrays import Indices, Sparse
from splogcore.values.batches import batches_of
from splogcore.values.counts import TermRules
from splogcore.values.threads import in_threads

APART = "\n"  # between the units of a run, where they must be told from the words of one unit
_BATCHES_A_ROUND = 20


def tally(texts: Sequence[str], rules: TermRules, between: str = " ") -> tuple[Sparse, Strings]:
    """Whole counts of shape (texts, terms), and the terms in no particular order."""
    lexicon = Lexicon(rules)
    terms = lexicon.units if rules.ngrams == (1, 1) else Numbering()
    joint = "" if rules.unit == "characters" else APART if rules.stem else between
    uses = np.zeros(0, np.intp)
    blocks: list[Sparse] = []

    def units_of(numbered: tuple[Batch, Indices]) -> Batch:
        units = lexicon.units_of(*numbered)
        return units.only(~stopped_by_language(units, rules)) if rules.by_language else units

    cut = in_threads(
        lambda some: pieces_of(cleaned(some, rules.cleaning), rules), batches_of(texts)
    )
    while batches := list(islice(cut, _BATCHES_A_ROUND)):
        batches = list(in_threads(units_of, zip(batches, lexicon.learn(batches), strict=True)))
        if rules.stem:
            uses = np.pad(uses, (0, len(lexicon.units.strings) - len(uses)))
            uses += sum(np.bincount(batch.which, minlength=len(uses)) for batch in batches)
        if terms is not lexicon.units:
            batches = list(in_threads(partial(_runs, rules, joint), batches))
            numbers = zip(batches, terms.number([batch.strings for batch in batches]), strict=True)
            batches = [Batch(terms.strings, new[old.which], old.starts) for old, new in numbers]
        blocks += in_threads(_counted, batches)
    for block in blocks:
        block.resize(block.shape[0], len(terms.strings))
    matrix, names = sparse.vstack(blocks, format="csr"), terms.strings
    if rules.stem:
        words = dict(zip(lexicon.units.strings.to_pylist(), uses.tolist(), strict=True))
        matrix, names = _by_stem(matrix, names, commonest_forms(words, rules.language), between)
    is_wanted = are_wanted(names, rules)
    if rules.by_language:  # a stop word was numbered before it was known to be one
        is_wanted &= np.bincount(matrix.indices, minlength=len(names)) > 0
    return (matrix, names) if is_wanted.all() else (matrix[:, is_wanted], names.filter(is_wanted))


def _runs(rules: TermRules, joint: str, units: Batch) -> Batch:
    """Every n-gram. None crosses from one text into the next."""
    spelled, length, rows = units.strings.take(units.which), len(units.which), units.rows
    between = pa.scalar(joint, pa.large_string())
    runs, owners = [spelled[:0]], [rows[:0]]
    for size in range(rules.ngrams[0], min(rules.ngrams[1], length) + 1):
        places = length - size + 1
        is_whole = rows[:places] == rows[size - 1 :]
        parts = (spelled.slice(offset, places) for offset in range(size))
        runs.append(pc.binary_join_element_wise(*parts, between).filter(is_whole))
        owners.append(rows[:places][is_whole])
    encoded, rows = pa.concat_arrays(runs).dictionary_encode(), np.concatenate(owners)
    order = np.argsort(rows, kind="stable")
    starts = np.searchsorted(rows[order], np.arange(len(units.starts))).astype(np.int32)
    return Batch(encoded.dictionary, encoded.indices.to_numpy()[order], starts)


def _counted(batch: Batch) -> Sparse:
    layout = np.ones(len(batch.which), np.int32), batch.which, batch.starts
    by_term = sparse.csr_array(layout, shape=(len(batch.starts) - 1, len(batch.strings))).tocsc()
    by_term.sum_duplicates()  # transposing has put them side by side, with no sorting
    return by_term.tocsr()


def _by_stem(
    matrix: Sparse, terms: Strings, forms: dict[str, str], between: str
) -> tuple[Sparse, Strings]:
    """Add up the columns whose words have the same stems."""
    names = [between.join(map(forms.__getitem__, term.split(APART))) for term in terms.to_pylist()]
    encoded = pa.array(names, pa.large_string()).dictionary_encode()
    layout = matrix.data, encoded.indices.to_numpy()[matrix.indices], matrix.indptr
    merged = sparse.csr_array(layout, shape=(matrix.shape[0], len(encoded.dictionary)))
    merged.sum_duplicates()
    return merged, encoded.dictionary
