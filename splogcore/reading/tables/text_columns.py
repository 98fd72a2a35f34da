"""Which of a table's columns hold the text."""

import re
from collections.abc import Collection, Mapping, Sequence

from splogcore.reading.tables.names import TEXT_NAMES
from splogcore.reading.tables.rare_fields import GATHERED
from splogcore.values.messages import SplogError

NUMPY_SCALAR = re.compile(r"np\.float\d+\(([^()]*)\)")  # as a list of them is written out
_LIST = re.compile(r"[\[({]?\s*(?:[-+]?[\d.]+(?:[eE][-+]?\d+)?[\s,;|]+){7}")
# Without spaces, two Chinese or Japanese characters, or five Thai, make about a word.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]{1,2}|[\u0e00-\u0eff]{1,5}|[^\W\d_]\S*")
_BETWEEN_TICKS = re.compile("[,;|]")
_SAMPLED_ROWS = 200
_WORDS_IN_AN_ANSWER = 3.5  # on average; names and addresses have fewer
_MOST_CHOICES = 30

Columns = Mapping[str, Sequence[str]]


def count_words(cells: Collection[str]) -> int:
    return sum(len(_WORD.findall(cell[:2000])) for cell in cells)


def by_words(columns: Columns) -> list[str]:
    """The columns that hold words, the wordiest first."""

    def rank(column: str) -> tuple[int, bool]:
        is_named = column.casefold() in TEXT_NAMES
        # "Neither satisfied nor dissatisfied" counts once, however many people ticked it.
        cells = list(filter(None, columns[column] if is_named else dict.fromkeys(columns[column])))
        sample = _sample(cells)
        words = count_words(sample) * len(cells) // max(1, len(sample))
        return min(words, 1) if column == GATHERED else words, is_named

    ranks = {column: rank(column) for column in columns}
    return sorted((c for c in ranks if any(ranks[c])), key=ranks.__getitem__, reverse=True)


def guess_text(columns: Columns, ranked: list[str], answers: Collection[str]) -> list[str]:
    """A survey's open answers, or else the wordiest column that is no list of ticked choices."""
    if not ranked:
        raise SplogError(
            "No column holds words. If this is a table of counts, read it as one (--matrix)."
        )
    if asked := [column for column in ranked if column in answers]:
        best = _best(columns, asked)
        return [c for c in columns if c == best or (c in asked and _is_open(columns[c]))]
    return [_best(columns, ranked)]


def _best(columns: Columns, ranked: list[str]) -> str:
    first = ranked[0]
    if first.casefold() in TEXT_NAMES or not _is_ticked(columns[first]):
        return first
    return next((column for column in ranked if _is_open(columns[column])), first)


def _is_ticked(cells: Sequence[str]) -> bool:
    """Whether different cells are made of the same few parts, as ticked boxes are."""
    sample = _sample([cell for cell in dict.fromkeys(cells) if cell])
    return count_words(_parts(sample)) < 0.7 * count_words(sample)


def _is_open(cells: Sequence[str]) -> bool:
    """Whether people wrote these cells in their own words."""
    sample = _sample(list(filter(None, cells)))
    parts, words = _parts(sample), count_words(sample)
    is_varied = count_words(parts) > words * (0.5 if len(parts) > _MOST_CHOICES else 0.85)
    distinct = set(sample)
    return is_varied and count_words(distinct) >= _WORDS_IN_AN_ANSWER * len(distinct)


def _parts(cells: list[str]) -> set[str]:
    return {part.strip() for cell in cells for part in _BETWEEN_TICKS.split(cell[:2000])}


def _sample(cells: list[str]) -> list[str]:
    return cells[:: max(1, len(cells) // _SAMPLED_ROWS)]


def is_list_of_numbers(cell: object) -> bool:
    return isinstance(cell, str) and bool(_LIST.match(NUMPY_SCALAR.sub(r"\1", cell[:400])))
