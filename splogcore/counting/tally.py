"""Texts -> a sparse matrix of every term in them, a batch at a time."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from splogcore.counting.stems import commonest_forms
from splogcore.counting.words import is_number, normalized, words_of_pieces
from splogcore.values.arrays import Indices, Sparse
from splogcore.values.counts import TermRules
from splogcore.values.progress import report

SPACE = "␣"  # in a run of characters
_BATCH_CHARACTERS = 4_000_000


class _Units:
    """Numbers the words, or the characters, and breaks each distinct piece of text only once."""

    def __init__(self, rules: TermRules) -> None:
        self.rules = rules
        self.numbers: dict[str, int] = {}
        self._stop_words = frozenset(rules.stop_words)
        self._of_piece: dict[str, tuple[int, ...]] = {"": ()}

    def of_pieces(self, pieces: list[str]) -> list[tuple[int, ...]]:
        new = [piece for piece in pieces if piece not in self._of_piece]
        for piece, units in zip(new, self._broken(new), strict=True):
            numbered = (self.numbers.setdefault(unit, len(self.numbers)) for unit in units)
            self._of_piece[piece] = tuple(numbered)
        return [self._of_piece[piece] for piece in pieces]

    def _broken(self, pieces: list[str]) -> Iterator[Sequence[str]]:
        language, numbers = self.rules.language, self.rules.numbers
        if self.rules.unit == "characters":
            for piece in pieces:
                kept = "".join(c for c in normalized(piece, language) if numbers or not c.isdigit())
                yield "".join(part + SPACE for part in kept.split())
        else:
            for words in words_of_pieces(pieces, language):
                kept_words = (word for word in words if word not in self._stop_words)
                yield [word for word in kept_words if numbers or not is_number(word)]


def tally(texts: Sequence[str], rules: TermRules) -> tuple[Sparse, list[str]]:
    """Counts of shape (texts, terms), and the terms in no particular order."""
    units = _Units(rules)
    terms = units.numbers if rules.ngrams == (1, 1) else {}
    uses = np.zeros(0, np.intp)
    blocks = []
    for batch in _batches(texts):
        tokens, starts = _tokens(batch, units)
        if rules.stem:
            uses = np.pad(uses, (0, len(units.numbers) - len(uses)))
            uses += np.bincount(tokens, minlength=len(uses))
        rows = np.repeat(np.arange(len(batch)), np.diff(starts))
        if terms is not units.numbers:
            rows, tokens = _runs(rows, tokens, units, terms)
        cells = np.ones(len(tokens)), (rows, tokens)
        blocks.append(sparse.csr_array(cells, shape=(len(batch), len(terms))).copy())
    for block in blocks:
        block.resize(block.shape[0], len(terms))
    matrix = sparse.vstack(blocks, format="csr")
    if not rules.stem:
        return matrix, list(terms)
    forms = commonest_forms(dict(zip(units.numbers, uses.tolist(), strict=True)), rules.language)
    return _merged(matrix, [" ".join(forms[word] for word in term.split(" ")) for term in terms])


def _batches(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    ends = np.cumsum([len(text) + 1 for text in texts])
    cuts = np.flatnonzero(np.diff(ends // _BATCH_CHARACTERS)) + 1
    for start, stop in pairwise([0, *cuts.tolist(), len(texts)]):
        report("Counting words", start / len(texts))
        yield texts[start:stop]


def _tokens(texts: Sequence[str], units: _Units) -> tuple[Indices, Indices]:
    """Every unit's number in reading order, and where each text starts among them."""
    split = pc.utf8_split_whitespace(pa.array(texts, pa.large_string()))
    encoded = pc.dictionary_encode(split.flatten())
    words = units.of_pieces(encoded.dictionary.to_pylist())
    sizes = np.fromiter(map(len, words), np.intp, len(words))
    flat = np.fromiter(chain.from_iterable(words), np.int32, sizes.sum())
    pieces = encoded.indices.to_numpy()
    bounds = np.concatenate([[0], np.cumsum(sizes[pieces])])
    shift = (np.cumsum(sizes) - sizes)[pieces] - bounds[:-1]
    tokens = flat[np.repeat(shift, sizes[pieces]) + np.arange(bounds[-1])]
    return tokens, bounds[split.offsets.to_numpy()]


def _runs(
    rows: Indices, tokens: Indices, units: _Units, terms: dict[str, int]
) -> tuple[Indices, Indices]:
    """The row and term number of every n-gram. None crosses from one text into the next."""
    spelled = pa.array(list(units.numbers), pa.string()).take(tokens)
    between = " " if units.rules.unit == "words" else ""
    shortest, longest = units.rules.ngrams
    all_rows, all_terms = [rows[:0]], [tokens[:0]]
    for length in range(shortest, min(longest, len(tokens)) + 1):
        places = len(tokens) - length + 1
        whole = rows[:places] == rows[length - 1 :]
        parts = (spelled.slice(offset, places) for offset in range(length))
        runs = pc.binary_join_element_wise(*parts, between).filter(whole).dictionary_encode()
        numbers = [terms.setdefault(run, len(terms)) for run in runs.dictionary.to_pylist()]
        all_rows.append(rows[:places][whole])
        all_terms.append(np.array(numbers, np.int32)[runs.indices.to_numpy()])
    return np.concatenate(all_rows), np.concatenate(all_terms)


def _merged(matrix: Sparse, names: list[str]) -> tuple[Sparse, list[str]]:
    """Add up the columns that have the same name."""
    numbers: dict[str, int] = {}
    target = np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int32)
    layout = matrix.data, target[matrix.indices], matrix.indptr
    merged = sparse.csr_array(layout, shape=(matrix.shape[0], len(numbers)))
    merged.sum_duplicates()
    return merged, list(numbers)
