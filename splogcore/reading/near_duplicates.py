"""Find texts that share at least 0.8 (Jaccard) of their five-word runs, in linear time.

MinHash proposes a few earlier texts for each, and the runs themselves decide.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from splogcore.reading.passages import UNSPACED, segments
from splogcore.runtime.progress import report
from splogcore.runtime.threads import batches_of, in_threads
from splogcore.values.arrays import Indices

Hashes = NDArray[np.unsignedinteger[Any]]

LIKENESS, RUN = 0.8, 5
# A pair at 0.8 shares a band 9,998 times in 10,000, and agrees in 0.6 of its bins about as often.
_BINS, _BAND, _LEAST_AGREEMENT, _TRIED = 64, 4, 0.6, 4
_EMPTY = np.iinfo(np.uint32).max
_ODD = np.uint64(0x9E3779B97F4A7C15)
_PAIRS_AT_ONCE = 100_000
_FOLDED = bytes(
    code if code > 127 else ord(chr(code).lower() if chr(code).isalnum() else " ")
    for code in range(256)
)
_MARKS = re.compile("[\x80-\xbf\u2000-\u206f\u3000-\u303f]")
_FIRST_BYTES = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)


def with_copies_dropped(ids: Sequence[str], texts: Sequence[str], reasons: list[str]) -> list[str]:
    """Add to `reasons` for leaving out: each later member of a family of copies gets one."""
    rows = [row for row, reason in enumerate(reasons) if not reason]
    first_with = {texts[row]: row for row in reversed(rows)}
    distinct = sorted(first_with.values())
    family = first_of_family([texts[row] for row in distinct]).tolist()
    kept_for = {texts[row]: distinct[first] for row, first in zip(distinct, family, strict=True)}
    reasons = list(reasons)
    for row in rows:
        if (kept := kept_for[texts[row]]) != row:
            kind = "duplicate" if texts[row] == texts[kept] else "near-duplicate"
            reasons[row] = f"It is a {kind} of {ids[kept]}."
    return reasons


def first_of_family(texts: Sequence[str]) -> Indices:
    """Give each text the first of those that it is linked to by likeness: itself, for most."""
    first = list(range(len(texts)))

    def root(row: int) -> int:
        while first[row] != row:
            first[row] = first[first[row]]
            row = first[row]
        return row

    @lru_cache(256)
    def runs(row: int) -> Hashes:
        hashes = np.sort(_runs([texts[row]])[0])  # several times as quick as np.unique
        return np.append(hashes[:1], hashes[1:][hashes[1:] != hashes[:-1]])

    # Small batches stay in the processor's cache.
    batches = in_threads(_signatures, batches_of(texts, "Finding near-duplicates", shrink=8))
    pairs = _likely_pairs(np.concatenate([np.empty((0, _BINS), np.uint32), *batches])).tolist()
    for done, (later, earlier) in enumerate(pairs):
        if not done % 1_000:
            report("Comparing near-duplicates", done / len(pairs))
        if root(later) != root(earlier):
            shared = len(np.intersect1d(runs(later), runs(earlier), assume_unique=True))
            if shared / (len(runs(later)) + len(runs(earlier)) - shared) >= LIKENESS:
                one, other = sorted((root(later), root(earlier)))
                first[other] = one
    return np.array([root(row) for row in range(len(texts))], np.intp)


def _spaced(text: str) -> bytes:
    if not text.isascii():
        text = _MARKS.sub(" ", unicodedata.normalize("NFKC", text).casefold())
        text = " ".join(segments(text)) if UNSPACED.search(text) else text
    return text.encode()


def _runs(texts: Sequence[str]) -> tuple[Hashes, Indices]:
    """A hash of each run, and the text that it is in. A text of fewer words is one run."""
    encoded = list(map(_spaced, texts))
    data = b" ".join([b"", *encoded, b" " * 8]).translate(_FOLDED)
    is_word = np.frombuffer(data, np.uint8) != ord(" ")
    starts, stops = (np.flatnonzero(is_word[1:] != is_word[:-1]) + 1).reshape(-1, 2).T
    # A word is known by its length, and by its first and last eight bytes.
    eights = np.ndarray(len(data) - 7, "<u8", data, strides=1)
    sizes = stops - starts
    words = eights[starts] & _FIRST_BYTES[np.minimum(sizes, 8)]
    long = np.flatnonzero(sizes > 8)
    words[long] += _mixed(eights[stops[long] - 8]) + sizes[long].astype(np.uint64)
    bounds = np.searchsorted(starts, np.cumsum([0, *(len(text) + 1 for text in encoded)]))
    rows = np.repeat(np.arange(len(texts)), lengths := np.diff(bounds))
    left = bounds[1:][rows] - np.arange(len(words))  # in its text, with itself
    words = np.append(_mixed(words), np.zeros(RUN, np.uint64))
    hashes = np.zeros(len(left), np.uint64)
    for step in range(RUN):
        hashes *= _ODD
        hashes += words[step : step + len(left)] * (left > step)
    is_run = left >= np.minimum(lengths, RUN)[rows]
    return _mixed(hashes[is_run]), rows[is_run]


def _mixed(values: Hashes) -> Hashes:
    values = (values ^ values >> np.uint64(32)) * _ODD
    return values ^ values >> np.uint64(29)


def _signatures(texts: Sequence[str]) -> Hashes:
    """Give MinHash signatures: a text's runs are dealt into bins, and each keeps its least."""
    hashes, rows = _runs(texts)
    least = np.full(len(texts) * _BINS, _EMPTY, np.uint32)
    bins = rows * _BINS + (hashes % np.uint64(_BINS)).astype(np.intp)
    np.minimum.at(least, bins, (hashes >> np.uint64(33)).astype(np.uint32))
    return least.reshape(-1, _BINS)


def _likely_pairs(signatures: Hashes) -> Indices:
    """List pairs of (later, earlier). A text meets only two of those that share a band with it."""
    found = []
    for start in range(0, _BINS, _BAND):
        band = signatures[:, start : start + _BAND]
        rows = np.flatnonzero(band.min(axis=1) != _EMPTY)
        keys = np.zeros(len(rows), np.uint64)
        for column in band[rows].T:
            keys = keys * _ODD + column
        rows, keys = rows[order := np.argsort(keys, kind="stable")], keys[order]
        at = np.flatnonzero(keys[1:] == keys[:-1]) + 1
        found += [rows[at] << 32 | rows[other] for other in (at - 1, keys.searchsorted(keys[at]))]
    pairs = np.column_stack(np.divmod(np.unique(np.concatenate(found)), 1 << 32))
    agreement = np.zeros(len(pairs))
    for start in range(0, len(pairs), _PAIRS_AT_ONCE):
        one, other = signatures[pairs[start : start + _PAIRS_AT_ONCE].T]
        used = np.minimum(one, other) != _EMPTY
        agreement[start : start + len(one)] = ((one == other) & used).sum(axis=1) / used.sum(axis=1)
    order = np.lexsort((-agreement, pairs[:, 0]))
    pairs = pairs[order][agreement[order] >= _LEAST_AGREEMENT]
    return np.asarray(pairs[np.arange(len(pairs)) - pairs[:, 0].searchsorted(pairs[:, 0]) < _TRIED])
