"""Texts -> a sparse matrix of every term in them.

Texts go through in batches, so that memory follows the counts and not the words. Arrow cuts
each batch into pieces; only a piece that is new, and not plain ASCII, reaches Python.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, pairwise
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from splogcore.counting.stems import commonest_forms, stems_of
from splogcore.counting.words import UNFINISHED, normalized, presplit, words_of_pieces
from splogcore.values.arrays import Indices, Mask, Sparse
from splogcore.values.counts import TermRules
from splogcore.values.progress import report
from splogcore.values.threads import in_threads

Strings: TypeAlias = Any  # an Arrow array

SPACE = "␣"  # in a run of characters
_BATCH_CHARACTERS = 2_000_000
_BATCHES_A_ROUND = 20


class _Batch(NamedTuple):
    """The n-th item of all the texts together is `strings[which[n]]`."""

    strings: Strings
    which: Indices
    starts: Indices  # where each text starts in `which`


class _Numbering:
    """Numbers strings in the order in which they first come."""

    def __init__(self) -> None:
        self.strings: Strings = pa.array([], pa.large_string())

    def number(self, arrays: Sequence[Strings]) -> list[Indices]:
        ends = np.cumsum([len(self.strings), *map(len, arrays)])
        encoded = pa.concat_arrays([self.strings, *arrays]).dictionary_encode()
        self.strings = encoded.dictionary
        return np.split(encoded.indices.to_numpy(), ends[:-1])[1:]


class _Lexicon:
    """The words, or the characters, in each distinct piece of text."""

    def __init__(self, rules: TermRules) -> None:
        self.rules, self.units, self._pieces = rules, _Numbering(), _Numbering()
        # Piece p holds the units flat[first[p] : first[p] + size[p]].
        self._flat, self._first, self._size = np.zeros((3, 0), np.int32)

    def learn(self, batches: list[_Batch]) -> list[Indices]:
        """Break the pieces not seen before, and give each batch's pieces their numbers."""
        known = len(self._pieces.strings)
        numbers = self._pieces.number([batch.strings for batch in batches])
        new = self._pieces.strings[known:]
        units, owners = self._broken(new)
        is_kept = pc.invert(pc.is_in(units, pa.array(self.rules.stop_words, pa.large_string())))
        if self.rules.ignored and self.rules.unit != "characters":
            is_kept = pc.and_(is_kept, ~are_ignored(units, self.rules))
        if not self.rules.numbers:
            wanted = r"\pL" if self.rules.unit == "words" else r"\PN"
            is_kept = pc.and_(is_kept, pc.match_substring_regex(units, wanted))
        owners = owners[np.asarray(is_kept)]
        order = np.argsort(owners, kind="stable")
        size = np.bincount(owners, minlength=len(new)).astype(np.int32)
        first = len(self._flat) + size.cumsum(dtype=np.int32) - size
        self._flat = np.append(self._flat, self.units.number([units.filter(is_kept)])[0][order])
        self._first, self._size = np.append(self._first, first), np.append(self._size, size)
        return numbers

    def units_of(self, batch: _Batch, numbers: Indices) -> _Batch:
        sizes = self._size[numbers][batch.which]
        bounds = np.zeros(len(sizes) + 1, np.int32)
        np.cumsum(sizes, out=bounds[1:])
        places = np.repeat(self._first[numbers][batch.which] - bounds[:-1], sizes)
        places += np.arange(len(places), dtype=np.int32)
        return _Batch(self.units.strings, self._flat[places], bounds[batch.starts])

    def _broken(self, pieces: Strings) -> tuple[Strings, Indices]:
        """Units, and the piece that each is from. A piece's units are in order."""
        language = self.rules.language
        broken: Sequence[Sequence[str]]
        if self.rules.unit == "words":
            awkward = np.asarray(pc.match_substring_regex(pieces, UNFINISHED))
            broken = words_of_pieces(pieces.filter(awkward).to_pylist(), language)
        else:
            awkward = np.ones(len(pieces), dtype=bool)
            parts = (normalized(piece, language).split() for piece in pieces.to_pylist())
            broken = ["".join(part + SPACE for part in some) for some in parts]
        units = pa.array([unit for some in broken for unit in some], pa.large_string())
        owners = np.repeat(np.flatnonzero(awkward), np.fromiter(map(len, broken), np.intp))
        finished = pieces.filter(~awkward)
        return pa.concat_arrays([finished, units]), np.append(np.flatnonzero(~awkward), owners)


def tally(texts: Sequence[str], rules: TermRules) -> tuple[Sparse, Strings]:
    """Whole counts of shape (texts, terms), and the terms in no particular order."""
    lexicon = _Lexicon(rules)
    terms = lexicon.units if rules.ngrams == (1, 1) else _Numbering()
    uses = np.zeros(0, np.intp)
    blocks: list[Sparse] = []
    cut = in_threads(partial(_cut, rules), batches_of(texts))
    while batches := list(islice(cut, _BATCHES_A_ROUND)):
        numbered = zip(batches, lexicon.learn(batches), strict=True)
        batches = list(in_threads(lambda pair: lexicon.units_of(*pair), numbered))
        if rules.stem:
            uses = np.pad(uses, (0, len(lexicon.units.strings) - len(uses)))
            uses += sum(np.bincount(batch.which, minlength=len(uses)) for batch in batches)
        if terms is not lexicon.units:
            batches = list(in_threads(partial(_runs, rules), batches))
            numbers = zip(batches, terms.number([batch.strings for batch in batches]), strict=True)
            batches = [_Batch(terms.strings, new[old.which], old.starts) for old, new in numbers]
        blocks += in_threads(_counted, batches)
    for block in blocks:
        block.resize(block.shape[0], len(terms.strings))
    matrix = sparse.vstack(blocks, format="csr")
    names = terms.strings
    if rules.stem:
        words = dict(zip(lexicon.units.strings.to_pylist(), uses.tolist(), strict=True))
        matrix, names = _by_stem(matrix, names, commonest_forms(words, rules.language))
    if rules.ignored and (is_ignored := are_ignored(names, rules)).any():  # a run of units
        return matrix[:, ~is_ignored], names.filter(~is_ignored)
    return matrix, names


def are_ignored(terms: Strings, rules: TermRules) -> Mask:
    """Where word forms merge, to ignore one is to ignore them all."""
    ignored: Sequence[str] = rules.ignored
    if rules.stem:
        ignored = stems_of(ignored, rules.language)
        terms = pa.array(stems_of(terms.to_pylist(), rules.language), pa.large_string())
    return np.asarray(pc.is_in(terms, pa.array(ignored, pa.large_string())))


def batches_of(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    ends = np.cumsum(np.fromiter(map(len, texts), np.intp, len(texts)) + 1)
    cuts = np.flatnonzero(np.diff(ends // _BATCH_CHARACTERS)) + 1
    for start, stop in pairwise([0, *cuts.tolist(), len(texts)]):
        report("Counting words", start / len(texts))
        yield texts[start:stop]


def _cut(rules: TermRules, texts: Sequence[str]) -> _Batch:
    encoded = list(map(str.encode, texts))
    data = b"\n".join([*encoded, b""])  # the line ends keep presplit from joining two texts
    if rules.unit == "words":
        data = presplit(data, rules.language)
    offsets = np.cumsum([0, *map(len, encoded)]) + np.arange(len(texts) + 1)
    strings = pa.LargeStringArray.from_buffers(
        len(texts), pa.py_buffer(offsets), pa.py_buffer(data)
    )
    split = (pc.ascii_split_whitespace if data.isascii() else pc.utf8_split_whitespace)(strings)
    pieces = split.flatten().dictionary_encode()
    return _Batch(pieces.dictionary, pieces.indices.to_numpy(), split.offsets.to_numpy())


def _runs(rules: TermRules, units: _Batch) -> _Batch:
    """Every n-gram. None crosses from one text into the next."""
    spelled, length = units.strings.take(units.which), len(units.which)
    between = pa.scalar(" " if rules.unit == "words" else "", pa.large_string())
    rows = np.repeat(np.arange(len(units.starts) - 1), np.diff(units.starts))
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
    return _Batch(encoded.dictionary, encoded.indices.to_numpy()[order], starts)


def _counted(batch: _Batch) -> Sparse:
    layout = np.ones(len(batch.which), np.int32), batch.which, batch.starts
    by_term = sparse.csr_array(layout, shape=(len(batch.starts) - 1, len(batch.strings))).tocsc()
    by_term.sum_duplicates()  # transposing has put them side by side, with no sorting
    return by_term.tocsr()


def _by_stem(matrix: Sparse, terms: Strings, forms: dict[str, str]) -> tuple[Sparse, Strings]:
    """Add up the columns whose words have the same stems."""
    names = [" ".join(map(forms.__getitem__, term.split(" "))) for term in terms.to_pylist()]
    encoded = pa.array(names, pa.large_string()).dictionary_encode()
    layout = matrix.data, encoded.indices.to_numpy()[matrix.indices], matrix.indptr
    merged = sparse.csr_array(layout, shape=(matrix.shape[0], len(encoded.dictionary)))
    merged.sum_duplicates()
    return merged, encoded.dictionary
