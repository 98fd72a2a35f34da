"""Texts as one run of bytes to strike things from. No byte moves, so every place still holds."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from splogcore.values.arrays import Indices, Mask

Strings: TypeAlias = Any  # an Arrow array

GAP, NOTHING, LINE_END = b" \x7f\n"  # NOTHING is struck out without parting the word around it
_MARK = b"\xff"  # never part of UTF-8


class Sheet:
    def __init__(self, texts: Sequence[str]) -> None:
        encoded = list(map(str.encode, texts))
        self.data = bytearray().join(encoded)
        self.codes = np.frombuffer(self.data, np.uint8)
        self.starts = np.cumsum([0, *map(len, encoded)])

    def strings(self, starts: Indices) -> Strings:
        """What lies between these places, without a copy."""
        buffers = pa.py_buffer(starts), pa.py_buffer(self.data)
        return pa.LargeStringArray.from_buffers(len(starts) - 1, *buffers)

    def line_starts(self) -> Indices:
        is_start = np.append(True, self.codes == LINE_END)
        is_start[self.starts] = True
        return np.flatnonzero(is_start)

    def matches(self, pattern: str) -> Indices:
        """The start and stop of each match, which never reaches from one text into the next."""
        # Arrow's RE2 gives no places, but it can put a mark on each side of a match.
        texts = self.strings(self.starts)
        marked = pc.replace_substring_regex(texts, pattern, _MARK + rb"\0" + _MARK)
        marks = np.flatnonzero(np.frombuffer(marked.buffers()[2], np.uint8) == _MARK[0])
        return (marks - np.arange(len(marks))).reshape(-1, 2)

    def strike(self, spans: Indices, filler: int = GAP) -> None:
        """Line ends stay."""
        sizes = spans[:, 1] - spans[:, 0]
        places = np.repeat(spans[:, 1] - sizes.cumsum(), sizes) + np.arange(sizes.sum())
        self.codes[places[self.codes[places] != LINE_END]] = filler

    def strike_lines(self, starts: Indices, chosen: Mask | Indices) -> None:
        self.strike(np.column_stack([starts[:-1], starts[1:]])[chosen])

    def texts(self) -> list[str]:
        parts = (self.data[start:stop] for start, stop in pairwise(self.starts.tolist()))
        return [part.replace(bytes([NOTHING]), b"").decode() for part in parts]


def matching(strings: Strings, pattern: str) -> Mask:
    return np.asarray(pc.match_substring_regex(strings, pattern))


def among(strings: Strings, wanted: Sequence[str]) -> Mask:
    return np.asarray(pc.is_in(strings, pa.array(wanted, pa.large_string())))
