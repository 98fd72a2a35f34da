"""Texts -> a sparse matrix of every term in them."""

from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractContextManager
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from splogcore.counting.cleaning import cleaned
from splogcore.counting.joined_texts import Strings
from splogcore.counting.lexicon import (
    Batch,
    Lexicon,
    are_wanted,
    pieces_of,
    stopped_by_language,
)
from splogcore.counting.runs import counted_in, merged, runs_in
from splogcore.counting.word_forms import terms_for
from splogcore.runtime import costs, memory
from splogcore.runtime.threads import batches_of, in_threads
from splogcore.values.arrays import Indices, Sparse
from splogcore.values.counts import TermRules

APART = "\n"  # between the units of a run, where they must be told from the words of one unit
_BATCHES_A_ROUND, _CHARACTERS_A_WORD = 20, 6
_A_ROUND = 100 * memory.MEGABYTE


def tally(
    texts: Sequence[str], rules: TermRules, between: str = " ", min_docs: int | None = None
) -> tuple[Sparse, Strings]:
    """Count into a matrix of shape (texts, terms), and give the terms in no particular order.

    Runs that are in fewer than `min_docs` texts may be left out.
    """
    lexicon, has_runs = Lexicon(rules), rules.ngrams != (1, 1)
    uses = np.zeros(0, np.intp)
    blocks: list[Sparse] = []
    kept: list[Batch] = []

    def units_of(numbered: tuple[Batch, Indices]) -> Batch:
        units = lexicon.units_of(*numbered)
        return units.only(~stopped_by_language(units, rules)) if rules.by_language else units

    # A character takes the memory of a word, so those batches are shorter.
    shrink = _CHARACTERS_A_WORD if rules.unit == "characters" else 1
    cut = in_threads(
        lambda some: pieces_of(cleaned(some, rules.cleaning), rules),
        batches_of(texts, shrink=shrink),
    )
    while batches := list(islice(cut, _BATCHES_A_ROUND)):
        batches = list(in_threads(units_of, zip(batches, lexicon.learn(batches), strict=True)))
        if rules.merges_forms:
            uses = np.pad(uses, (0, len(lexicon.units.strings) - len(uses)))
            uses += sum(np.bincount(batch.which, minlength=len(uses)) for batch in batches)
        if has_runs:
            kept += batches
        else:
            blocks += in_threads(lambda b: counted_in(b.which, b.starts, len(b.strings)), batches)
    names = _named(lexicon.units.strings, uses, rules)
    if has_runs:
        units = names.dictionary_encode()
        numbers = units.indices.to_numpy()
        for position, batch in enumerate(kept):
            kept[position] = Batch(units.dictionary, numbers[batch.which], batch.starts)
        joint = "" if rules.unit == "characters" else between
        corpus = costs.of_texts(texts)
        matrix, names = runs_in(kept, units.dictionary, rules, joint, min_docs, corpus)
    else:
        for block in blocks:
            block.resize(block.shape[0], len(names))
        matrix = sparse.vstack(blocks, format="csr")
        if rules.merges_forms or len(names.unique()) < len(names):
            matrix, names = merged(matrix, names)
    is_wanted = are_wanted(names, rules)
    if rules.by_language:  # a stop word was numbered before it was known to be one
        is_wanted &= np.bincount(matrix.indices, minlength=len(names)) > 0
    return (matrix, names) if is_wanted.all() else (matrix[:, is_wanted], names.filter(is_wanted))


def _named(units: Strings, uses: Indices, rules: TermRules) -> Strings:
    """The term that each unit counts as. Several may have one."""
    names = pc.ascii_lower(units)
    if not rules.merges_forms:
        return names
    words, totals = names.to_pylist(), Counter[str]()
    for word, times in zip(words, uses.tolist(), strict=True):
        totals[word] += times
    forms = terms_for(totals, rules)
    return pa.array([forms[word] for word in words], pa.large_string())


def room_to_count(texts: Sequence[str], rules: TermRules) -> AbstractContextManager[None]:
    """Take room to count. Runs hold all that they might need, as their number is not yet known."""
    characters, has_runs = sum(map(len, texts)), rules.ngrams != (1, 1)
    is_of_characters = rules.unit == "characters"
    units = characters / (1 if is_of_characters else _CHARACTERS_A_WORD)
    cells = units / (8 if is_of_characters and not has_runs else 2)
    working = min(_A_ROUND, 3 * characters)
    need = costs.of_corpus(len(texts), characters) + costs.of_counts(0, cells) + working
    work = f"Counting the {rules.unit} in {characters / memory.MEGABYTE:,.0f} MB of text"
    remedy = {"unit": "words", "ngrams": (1, 1)} if is_of_characters else {}
    memory.require(need, work, lambda: remedy)
    at_most = need + has_runs * costs.of_counts(units, units) * rules.ngrams[1] / 2
    return memory.holding(at_most)
