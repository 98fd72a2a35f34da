"""Texts -> a sparse matrix of every term in them, a batch at a time."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from splogcore.counting.words import is_number, words_of_pieces
from splogcore.values.arrays import Indices, Sparse
from splogcore.values.counts import TermRules
from splogcore.values.progress import report

_BATCH_CHARACTERS = 4_000_000


class _Vocabulary:
    """Numbers the words, and breaks each distinct piece of text only once."""

    def __init__(self, rules: TermRules) -> None:
        self.rules = rules
        self.numbers: dict[str, int] = {}
        self._of_piece: dict[str, tuple[int, ...]] = {}

    def of_pieces(self, pieces: list[str]) -> list[tuple[int, ...]]:
        rules, numbers = self.rules, self.numbers
        new = [piece for piece in pieces if piece not in self._of_piece]
        for piece, words in zip(new, words_of_pieces(new, rules.language), strict=True):
            self._of_piece[piece] = tuple(
                numbers.setdefault(word, len(numbers))
                for word in words
                if word not in rules.stop_words and (rules.numbers or not is_number(word))
            )
        return [self._of_piece[piece] for piece in pieces]


def tally(texts: Sequence[str], rules: TermRules) -> tuple[Sparse, list[str]]:
    """Counts of shape (texts, terms), and the terms in no particular order."""
    vocabulary = _Vocabulary(rules)
    blocks = []
    for batch in _batches(texts):
        tokens, starts = _tokens(batch, vocabulary)
        shape = len(batch), len(vocabulary.numbers)
        block = sparse.csr_array((np.ones(len(tokens)), tokens, starts), shape=shape)
        block.sum_duplicates()
        blocks.append(block.copy())  # lets go of the room that the tokens took
    for block in blocks:
        block.resize(block.shape[0], len(vocabulary.numbers))
    return sparse.vstack(blocks, format="csr"), list(vocabulary.numbers)


def _batches(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    ends = np.cumsum([len(text) + 1 for text in texts])
    cuts = np.flatnonzero(np.diff(ends // _BATCH_CHARACTERS)) + 1
    for start, stop in pairwise([0, *cuts.tolist(), len(texts)]):
        report("Counting words", start / len(texts))
        yield texts[start:stop]


def _tokens(texts: Sequence[str], vocabulary: _Vocabulary) -> tuple[Indices, Indices]:
    """Every word's number in reading order, and where each text starts among them."""
    split = pc.utf8_split_whitespace(pa.array(texts, pa.large_string()))
    encoded = pc.dictionary_encode(split.flatten())
    words = vocabulary.of_pieces(encoded.dictionary.to_pylist())
    sizes = np.fromiter(map(len, words), np.intp, len(words))
    flat = np.fromiter(chain.from_iterable(words), np.int32, sizes.sum())
    pieces = encoded.indices.to_numpy()
    bounds = np.concatenate([[0], np.cumsum(sizes[pieces])])
    shift = (np.cumsum(sizes) - sizes)[pieces] - bounds[:-1]
    tokens = flat[np.repeat(shift, sizes[pieces]) + np.arange(bounds[-1])]
    return tokens, bounds[split.offsets.to_numpy()]
