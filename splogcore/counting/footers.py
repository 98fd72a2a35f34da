"""Lines that many documents repeat, and the signatures that close messages."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from splogcore.counting.markup import strike_markup
from splogcore.counting.sheet import Sheet, Strings, among, matching
from splogcore.values.arrays import Indices, Mask
from splogcore.values.batches import batches_of
from splogcore.values.threads import in_threads

REPEATED_IN, _FEWEST, _MOST_OF_A_FEW = 10, 3, 0.75  # documents, documents, and their share
# A paragraph's last word, alone on its line, repeats by chance. A subject line is about something.
_NO_FOOTER = r"""^[^\pL\pN]*$|^\p{Ll}+[.?!]["”')]*$|^(?i:re|fwd?): """
_RULE = r"^[-=_*~+#|/\\<>.:^ ]{10,}$|^---$"
_LONGEST_SIGNATURE, _WIDEST = 12, 120  # lines that are not blank, and bytes of each


def footers_in(sheet: Sheet, repeated: Sequence[str]) -> Indices:
    """The start and stop of each such line.

    A signature is a text's last few short lines: those after --, or after a rule if they hold an @.
    """
    starts = sheet.line_starts()
    lines = _trimmed(sheet, starts)
    is_footer = among(lines, repeated).copy()
    rows = np.flatnonzero(np.asarray(pc.binary_length(lines)))
    texts = np.searchsorted(sheet.starts, starts[rows], side="right")
    ends = texts.searchsorted(texts, side="right")
    at = np.arange(len(rows))
    is_late = (ends - at <= _LONGEST_SIGNATURE) & (at > texts.searchsorted(texts))
    rows, texts = rows[is_late], texts[is_late]
    late, ends = lines.take(rows), texts.searchsorted(texts, side="right")

    def from_here_on(these: Mask) -> Indices:
        before = np.append(0, these.cumsum())
        return np.asarray(before[ends] - before[:-1])

    opens = among(late, ["--"]) | (matching(late, _RULE) & (from_here_on(matching(late, "@")) > 0))
    opens &= from_here_on(np.diff(starts)[rows] > _WIDEST) == 0
    opened = np.append(0, opens.cumsum())
    is_footer[rows[opened[1:] > opened[texts.searchsorted(texts)]]] = True
    return np.column_stack([starts[:-1], starts[1:]])[is_footer]


def repeated_lines(texts: Sequence[str], without_markup: bool) -> tuple[str, ...]:
    distinct = list(dict.fromkeys(texts))  # or ten answers of "No" would be a footer
    least = min(REPEATED_IN, max(_FEWEST, math.ceil(_MOST_OF_A_FEW * len(distinct))))
    batches = batches_of(distinct, "Finding repeated lines")
    tables = in_threads(partial(_documents_by_line, without_markup), batches)
    table = pa.concat_tables(tables).group_by("line", False).aggregate([("documents", "sum")])
    lines = table["line"].filter(pc.greater_equal(table["documents_sum"], least))
    return tuple(sorted(lines.filter(~matching(lines, _NO_FOOTER)).to_pylist()))


def _documents_by_line(without_markup: bool, texts: Sequence[str]) -> pa.Table:
    sheet = Sheet(texts)
    if without_markup:
        strike_markup(sheet)
    starts = sheet.line_starts()
    lines = _trimmed(sheet, starts).dictionary_encode()
    rows = np.searchsorted(sheet.starts, starts[:-1], side="right")
    pairs = np.unique(lines.indices.to_numpy().astype(np.int64) << 32 | rows)
    return pa.table({"line": lines.dictionary, "documents": np.bincount(pairs >> 32)})


def _trimmed(sheet: Sheet, starts: Indices) -> Strings:
    return pc.ascii_trim_whitespace(sheet.strings(starts))
