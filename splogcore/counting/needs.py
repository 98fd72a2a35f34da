"""Which removals a corpus needs, judged from a sample whose size does not follow its own."""

import heapq
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from splogcore.counting.cleaning import AUTO, NAMES, NON_ANSWERS, REMOVALS, struck_texts
from splogcore.counting.footers import repeated_lines
from splogcore.counting.joined_texts import matching
from splogcore.counting.names import CAPITALIZING_NOUNS, names_in
from splogcore.counting.patterns import checked_patterns, require_quick
from splogcore.runtime.threads import batches_of, in_threads
from splogcore.values.arrays import Indices, Mask
from splogcore.values.corpus import Corpus
from splogcore.values.counts import NO_CLEANING, Cleaning

# docs/cleaning.md gives these. Less does no harm to a map.
_FEWEST, _SHARE_OF_DOCUMENTS, _SHARE_OF_LETTERS, _MOST_EMPTIED = 2, 0.02, 0.01, 0.5
_SAMPLED_TEXTS, _SAMPLED_CHARACTERS, _EACH_END = 3_000, 1_000_000, 10_000
_A_HEADING, _LITTLE_LEFT, _MOST_GUTTED = 20, 0.2, 0.9  # letters; of a text; of the texts
_LONGEST_NON_ANSWER = 200  # characters
# Many may give the same answer of a word or two to one of several questions.
_THREE_WORDS = r"\S\s+\S+\s+\S|[\x{e00}-\x{eff}\x{3000}-\x{9fff}]{5}"
_IS_LETTER = bytes(code > 127 or chr(code).isalnum() for code in range(256))


class Loss(NamedTuple):
    """The letters of each text under a `base` cleaning, and with one more removal."""

    base: Cleaning
    cleaning: Cleaning
    before: Indices
    after: Indices

    @property
    def rows(self) -> Indices:
        trifle = len("Re") if "quoted-replies" in self.cleaning.removals else 0
        return np.flatnonzero(self.before - self.after > trifle)


def chosen_cleaning(
    removals: tuple[str, ...],
    patterns: str | Iterable[str],
    corpus: Corpus,
    held_out: Mask,
    language: str,
    kept_names: Iterable[str],
) -> Cleaning:
    """Decide what to remove from the texts. Those that are held out have no say."""
    require_quick(patterns := checked_patterns(patterns), corpus.texts)
    fitted, columns = list(compress(corpus.texts, ~held_out)), corpus.joined_columns
    wanted = {*removals, *(needed_by(fitted, columns) if AUTO in removals else ())}
    has_footers = "repeated-lines" in wanted
    lines = repeated_lines(fitted, "markup" in wanted, columns) if has_footers else ()
    if language in CAPITALIZING_NOUNS:
        wanted.discard(NAMES)
    cleaning = Cleaning(tuple(code for code in REMOVALS if code in wanted), patterns, lines)
    if NAMES in wanted:
        return cleaning._replace(names=names_in(fitted, cleaning, language, kept_names))
    return cleaning


def needed_by(texts: Sequence[str], columns: int = 1) -> Iterator[str]:
    """Yield the removals that auto comes to, for texts that were joined from so many columns."""
    if not (times := Counter(texts)):
        return
    chosen = sample_of(times)
    sample, weights = list(map(ends_of, chosen)), np.array([times[text] for text in chosen])
    base, before = NO_CLEANING, letters_left(sample, NO_CLEANING)
    for code in ("markup", "addresses", "quoted-replies", "repeated-lines"):
        lines = tuple[str, ...]()
        least = _SHARE_OF_LETTERS / 10 * (before @ weights)
        if code == "repeated-lines":
            lines = repeated_lines(sample, bool(base.removals), columns, len(sample) / len(times))
            lines = lines if matching(pa.array(lines, pa.string()), _THREE_WORDS).any() else ()
            # A greeting that opens many long speeches changes nothing.
            uncut = [len(text) / (len(ends_of(text)) or 1) for text in chosen]
            least = _SHARE_OF_LETTERS * (before * uncut @ weights)
        cleaning = Cleaning((*base.removals, code), (), lines)
        loss = Loss(base, cleaning, before, after := letters_left(sample, cleaning))
        is_common = weights[loss.rows].sum() >= max(_FEWEST, _SHARE_OF_DOCUMENTS * weights.sum())
        is_much = (before - after) @ weights >= least
        if is_common and is_much and not _is_the_content(before, after, weights, code):
            yield code
            if code == "markup":  # the others are sought in what it leaves
                base, before = cleaning, after
    # Even a few would make a theme of their own, so all that are short enough are looked at.
    cells = {cell for text in times for cell in text.split("\n\n")} if columns > 1 else times
    short = [cell for cell in cells if len(cell) <= _LONGEST_NON_ANSWER]
    if 0 < np.count_nonzero(are_non_answers(short, base)) < len(cells):
        yield NON_ANSWERS


def _is_the_content(before: Indices, left: Indices, weights: Indices, code: str) -> bool:
    """Whether a removal takes what the texts consist of, as in a list of links or a chat's turns.

    Many real replies are as short as a heading, but not nearly all. And markup is never content.
    """
    is_emptied = (left == 0) & (before > 0)
    is_gutted = (left < _A_HEADING) & (left < _LITTLE_LEFT * before) & (code != "markup")
    emptied, gutted = (np.average(these, weights=weights) for these in (is_emptied, is_gutted))
    return bool(emptied > _MOST_EMPTIED or gutted > _MOST_GUTTED)


def are_non_answers(texts: Sequence[str], base: Cleaning = NO_CLEANING) -> Mask:
    found = letters_left(texts, base._replace(removals=(*base.removals, NON_ANSWERS))) == 0
    found[found] = letters_left(list(compress(texts, found)), base) > 0
    return np.asarray(found)


def sample_of(texts: Iterable[str]) -> list[str]:
    """Sample texts by their content, so that the order of the rows cannot change the choice."""
    chosen = heapq.nsmallest(_SAMPLED_TEXTS, set(texts), lambda t: (zlib.crc32(t.encode()), t))
    sizes = np.cumsum([min(len(text), 2 * _EACH_END) for text in chosen])
    return chosen[: sizes.searchsorted(_SAMPLED_CHARACTERS) + 1]


def ends_of(text: str) -> str:
    return text if len(text) <= 2 * _EACH_END else f"{text[:_EACH_END]}\n{text[-_EACH_END:]}"


def letters_left(texts: Sequence[str], cleaning: Cleaning) -> Indices:
    def left_in(batch: Sequence[str]) -> Indices:
        joined = struck_texts(batch, cleaning)
        letters = np.flatnonzero(np.frombuffer(joined.data.translate(_IS_LETTER), bool))
        return np.diff(letters.searchsorted(joined.starts))

    batches = batches_of(texts, "Looking for what to clean")
    return np.concatenate([np.zeros(0, np.intp), *in_threads(left_in, batches)])
