"""Find the addresses and the patterns' matches that someone removed, wherever else they stand."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from copy import copy
from functools import cached_property

import numpy as np

from splogcore.counting.cleaning import ADDRESS, struck_texts
from splogcore.counting.joined_texts import JoinedTexts
from splogcore.counting.patterns import in_any_spelling, matches_of, require_quick
from splogcore.export.withholding.censor import GAP, Kind, Span
from splogcore.runtime.threads import batches_of
from splogcore.values.arrays import Indices
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Cleaning
from splogcore.values.frames import as_text
from splogcore.values.messages import counted, series

_FEWEST_INSIDE_A_WORD = 5  # bytes: Smith is in jsmith, but Ann is not in planned
_MOST_IN_A_FIGURE = 4  # digits
_SHORTEST_PIECE, _LONGEST_PIECE = 3, 80  # characters, of a match that was cut
_STRUCK = 1  # stands for each byte of a match
_GAPS = re.compile("\x01(?:[\x01\\s]*\x01)?")
_BLANKS = re.compile(r"(?<=\S ) +|^ +$\n?", re.MULTILINE)
_CUT, _START = re.compile(r"\[?(?:…|\.\.\.)\]?"), re.compile(r"(?<!\w)\S")


class Removals:
    def __init__(self, cleaning: Cleaning, corpus: Corpus, others: Sequence[str]) -> None:
        """Prepare to find what `cleaning` removes in the `corpus` and in the `others`."""
        self._cleaning, self._corpus = cleaning, corpus
        self._has_addresses = "addresses" in cleaning.removals
        self._loose = list(map(in_any_spelling, cleaning.patterns))
        require_quick(self._loose, [*corpus.texts, *others])
        what = ["web and mail addresses"] if self._has_addresses else []
        if self._loose:
            what.append(f"matches of {counted(len(self._loose), 'pattern')}")
        self.notice = f"What was removed is withheld, and shown as {GAP}: {series(what)}."

    def __bool__(self) -> bool:
        return self._has_addresses or bool(self._loose)

    def documents(self, texts: Sequence[str]) -> list[str]:
        """Give whole texts, less all that is not counted."""
        if not (self or self._cleaning.removals):
            return list(texts)
        sheet = struck_texts(texts, self._cleaning)
        sheet.strike(self._matches(JoinedTexts(texts)), _STRUCK)
        if "markup" in self._cleaning.removals:  # tags and entities may have hidden some
            sheet = JoinedTexts(sheet.texts())
            sheet.strike(self._matches(sheet), _STRUCK)
        return [_GAPS.sub(GAP, _BLANKS.sub("", text)).strip() for text in sheet.texts()]

    def matched(self) -> Iterator[str]:
        """Each match in the corpus's texts, ids and cells."""
        corpus = self._corpus
        cells = (as_text(column).unique().tolist() for _, column in corpus.metadata.items())
        for column in (corpus.texts, corpus.ids, *cells):
            for texts in batches_of(column, "Finding what was removed"):
                for start, stop in self._matches(sheet := JoinedTexts(texts)).tolist():
                    yield sheet.data[start:stop].decode()

    def spans(self, texts: Sequence[str], kind: Kind) -> list[list[Span]]:
        found: list[list[Span]] = [list(self._cut_matches(text, kind)) for text in texts]
        if not any(texts):
            return found
        matches = self._matches(sheet := JoinedTexts(texts))
        rows = np.searchsorted(sheet.starts, matches[:, 0], "right") - 1
        trailing = np.flatnonzero(sheet.codes >> 6 == 2)  # bytes that start no character
        places = np.column_stack([sheet.starts[rows], matches])
        places -= np.searchsorted(trailing, places)
        for row, (first, start, stop) in zip(rows.tolist(), places.tolist(), strict=True):
            words = texts[row][start - first : stop - first]
            if not (kind is Kind.FIGURES and _is_figure(words)):
                found[row].append((start - first, stop - first))
        return found

    def _matches(self, sheet: JoinedTexts) -> Indices:
        found = [sheet.matches(ADDRESS) if self._has_addresses else np.empty((0, 2), np.intp)]
        found += [matches_of(pattern, sheet) for pattern in self._cleaning.patterns]
        spellings = [sheet]
        if self._loose and b"_" in sheet.data:  # in a file's name, it parts words as a space does
            spellings.append(spaced := copy(sheet))
            spaced.data = sheet.data.replace(b"_", b" ")
        found += [_of_words(one, pattern) for one in spellings for pattern in self._loose]
        spans = np.concatenate(found)
        return spans[spans[:, 0] < spans[:, 1]]

    def _cut_matches(self, text: str, kind: Kind) -> Iterator[Span]:
        """Yield pieces of matches, beside an ellipsis or at either end of a quotation."""
        cuts = [cut.span() for cut in _CUT.finditer(text)]
        if kind is Kind.QUOTED and bool(text):
            cuts += [(0, 0), (len(text), len(text))]
        for start, stop in cuts:
            starts, ends = self._pieces
            before = text[max(start - _LONGEST_PIECE, 0) : start]
            after = text[stop : stop + _LONGEST_PIECE]
            if size := _opening_of(starts, before):
                yield start - size, start
            if size := _opening_of(ends, after[::-1]):
                yield stop, stop + size

    @cached_property
    def _pieces(self) -> tuple[list[str], list[str]]:
        """How the matches start, and backwards how they end. Both are in order."""
        starts, ends = set(), set()
        for match in map(_plain, self.matched()):
            starts.add(match[:_LONGEST_PIECE])
            ends.add(match[::-1][:_LONGEST_PIECE])
        return sorted(starts), sorted(ends)


def _opening_of(matches: list[str], text: str) -> int:
    """How many of the last characters of `text` are the start of one of the `matches`."""
    for word in _START.finditer(text):
        if len(piece := _plain(text[word.start() :])) >= _SHORTEST_PIECE:
            at = bisect_left(matches, piece)
            if at < len(matches) and matches[at].startswith(piece):
                return len(text) - word.start()
    return 0


def _of_words(sheet: JoinedTexts, pattern: str) -> Indices:
    """Its matches, but for short ones inside a longer word."""
    spans = matches_of(pattern, sheet)
    beside = sheet.codes.take(spans - (1, 0), mode="clip") | 32
    is_inside = (beside >= ord("a")) & (beside <= ord("z")) & ~np.isin(spans, sheet.starts)
    return spans[~is_inside.any(axis=1) | (spans[:, 1] - spans[:, 0] >= _FEWEST_INSIDE_A_WORD)]


def _is_figure(match: str) -> bool:
    return not any(map(str.isalpha, match)) and sum(map(str.isdigit, match)) <= _MOST_IN_A_FIGURE


def _plain(text: str) -> str:
    return " ".join(text.lower().split())
