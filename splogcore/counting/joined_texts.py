"""Texts as one run of bytes to strike things from. No byte moves, so every place still holds."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from splogcore.values.arrays import Indices, Mask

Strings: TypeAlias = Any  # an Arrow array

GAP, NOTHING, LINE_END = b" \x7f\n"  # NOTHING is struck out without parting the word around it
_MARK = b"\xff"  # never part of UTF-8


class Lines(NamedTuple):
    """Those of a sheet that are not blank."""

    starts: Indices  # of all its lines
    rows: Indices  # among all its lines
    texts: Indices  # that each is in
    contents: Strings  # trimmed
    have_at: Mask  # whether each holds an @


class JoinedTexts:
    def __init__(self, texts: Sequence[str]) -> None:
        encoded = list(map(str.encode, texts))
        self.data = bytearray().join(encoded)
        self.codes = np.frombuffer(self.data, np.uint8)
        self.starts = np.cumsum([0, *map(len, encoded)])

    def strings(self, starts: Indices) -> Strings:
        """What lies between these places, without a copy."""
        buffers = pa.py_buffer(starts), pa.py_buffer(self.data)
        return pa.LargeStringArray.from_buffers(len(starts) - 1, *buffers)

    def spelled(self, spans: Indices) -> Strings:
        """What each span holds. They are in order, and do not overlap."""
        return self.strings(np.append(spans, len(self.data)))[::2]

    def filled_lines(self) -> Lines:
        is_start = np.empty(len(self.codes) + 1, bool)
        np.equal(self.codes, LINE_END, out=is_start[1:])
        is_start[self.starts] = True
        lines = pc.ascii_trim_whitespace(self.strings(starts := np.flatnonzero(is_start)))
        rows = np.flatnonzero(np.asarray(pc.binary_length(lines)))
        sizes = np.diff(starts[rows].searchsorted(self.starts))
        texts = np.repeat(np.arange(len(sizes)), sizes)
        have_at = np.zeros(len(lines), bool)
        have_at[starts.searchsorted(np.flatnonzero(self.codes == ord("@")), "right") - 1] = True
        return Lines(starts, rows, texts, lines.take(rows), have_at[rows])

    def texts_with(self, signs: Iterable[bytes]) -> Indices:
        """Those that may hold one of these, of two bytes or more. Far quicker than a pattern."""
        found = [np.zeros(0, np.intp)]
        for sign in signs:
            at = np.flatnonzero((self.codes[:-1] == sign[0]) & (self.codes[1:] == sign[1]))
            for step in range(2, len(sign)):
                at = at[self.codes.take(at + step, mode="clip") == sign[step]]
            found.append(self.starts.searchsorted(at, "right") - 1)
        return np.flatnonzero(np.bincount(np.concatenate(found)))

    def matches(self, *patterns: str) -> Indices:
        """The start and stop of each match, which never reaches from one text into the next.

        Patterns that each start with a fixed character are far quicker apart than as one.
        """
        texts, found = self.strings(self.starts), []
        for pattern in patterns:
            # Arrow's RE2 gives no places, but it can put a mark on each side of a match.
            marked = pc.replace_substring_regex(texts, pattern, _MARK + rb"\0" + _MARK)
            marks = np.flatnonzero(np.frombuffer(marked.buffers()[2], np.uint8) == _MARK[0])
            found.append((marks - np.arange(len(marks))).reshape(-1, 2))
        return np.sort(np.concatenate(found), axis=0)

    def strike(self, spans: Indices, filler: int = GAP) -> None:
        """Line ends stay."""
        sizes = spans[:, 1] - spans[:, 0]
        places = np.repeat(spans[:, 1] - sizes.cumsum(), sizes) + np.arange(sizes.sum())
        self.codes[places[self.codes[places] != LINE_END]] = filler

    def strike_lines(self, starts: Indices, rows: Indices) -> None:
        is_chosen = np.zeros(len(starts) - 1, bool)
        is_chosen[rows] = True
        ends = starts[rows + 1] - 1
        ends = ends[self.codes[ends] == LINE_END]
        np.copyto(self.codes, GAP, where=np.repeat(is_chosen, np.diff(starts)))
        self.codes[ends] = LINE_END

    def texts(self) -> list[str]:
        texts = self.strings(self.starts).to_numpy(zero_copy_only=False)
        return [text.replace(chr(NOTHING), "") for text in texts]


def matching(strings: Strings, pattern: str) -> Mask:
    if not len(strings):  # compiling the pattern is most of the work on a short text
        return np.zeros(0, bool)
    return np.asarray(pc.match_substring_regex(strings, pattern))


def meeting(strings: Strings, pattern: str, within: Mask) -> Mask:
    found = within.copy()
    found[within] = matching(strings.filter(within), pattern)
    return found


def among(strings: Strings, wanted: Sequence[str]) -> Mask:
    return np.asarray(pc.is_in(strings, pa.array(wanted, pa.large_string())))
