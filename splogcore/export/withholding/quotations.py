"""Find where some texts quote others, with or without marks, and with a word changed or not.

Two texts share a run if both have the same two pairs, or threes, of words, side by side or a word
apart. Only the runs of the quoting texts are held. The others are read once, piece by piece.
"""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain
from typing import TypeAlias

from splogcore.counting.languages import stop_words_of
from splogcore.export.withholding.censor import Kind, Span
from splogcore.reading.passages import UNSPACED
from splogcore.values.corpus import Corpus
from splogcore.values.counts import Counts
from splogcore.values.frames import as_text

Run: TypeAlias = tuple[str, ...]

MOST_IN_NAME = 5  # words
_SHAPES = ((2, 0), (2, 1), (3, 0), (3, 1))  # the words in each half of a run, and between them
_FEWEST = 4  # words of a quotation
_MOST_BETWEEN = 2  # words: so few between two quotations go with them
_PIECE, _OVERLAP = 100_000, 500  # characters
_MARKS = r"\s\x00-/:-@\[-`{-¿،؛؟।॥\u2000-\u2bff\u3000-\u303f\uff01-\uff0f\uff1a-\uff20"
_WORD = re.compile(rf"[^{_MARKS}{UNSPACED.pattern[1:-1]}]+|{UNSPACED.pattern}")
_ENDS = ".!?…。！？؟।"


class Quotations:
    def __init__(
        self,
        notice: str,
        quoting: Iterable[str],
        sources: Iterable[str],
        stop_words: Collection[str],
        allowed: Iterable[str] = (),
    ) -> None:
        """Find the runs of `sources` in `quoting`, but for those that `allowed` texts hold too."""
        self.notice, self._stop_words = notice, stop_words
        own = [words for text in quoting if len(words := _words(text)) > 1]
        runs = {run for words in own for run in _runs(words)}
        self._found: set[Run] = set()
        short: set[Run] = set()  # whole texts, which need not be as long as a run
        for text in sources if own else ():
            for words in _pieces(text):
                self._found |= runs.intersection(_runs(words))
                if len(text) <= _PIECE and len(words) <= MOST_IN_NAME and _weight(words) >= 2:
                    short.add(tuple(words))
        self._lengths = {len(one) for one in short}
        self._short = short.intersection(chain.from_iterable(map(self._short_runs, own)))
        self._lengths = {len(one) for one in self._short}
        for words in chain.from_iterable(map(_pieces, allowed if self else ())):
            self._found.difference_update(_runs(words))
            self._short.difference_update(self._short_runs(words))

    def __bool__(self) -> bool:
        return bool(self._found or self._short)

    def spans(self, texts: Sequence[str], kind: Kind) -> list[list[Span]]:
        return [self._spans(text) if self else [] for text in texts]

    def _short_runs(self, words: Sequence[str]) -> Iterator[Run]:
        for length in self._lengths:
            yield from zip(*(words[n:] for n in range(length)), strict=False)

    def _spans(self, text: str) -> list[Span]:
        places = list(_WORD.finditer(text))
        words = [_folded(place[0]) for place in places]
        shared = {
            (start, start + len(run) + apart): self._is_telling(run, apart)
            for half, apart in _SHAPES
            for start, run in enumerate(_runs(words, [(half, apart)]))
            if run in self._found
        }
        # A stock phrase goes only as a part of more.
        telling = {start for (start, _), is_telling in shared.items() if is_telling}
        quoted = [
            (start, stop)
            for start, stop in _joined(shared, -1)
            if not telling.isdisjoint(range(start, stop)) and _weight(words[start:stop]) >= _FEWEST
        ]
        quoted += [
            (start, start + length)
            for length in self._lengths
            for start in range(len(words) - length + 1)
            if tuple(words[start : start + length]) in self._short
        ]
        return [(places[a].start(), places[b - 1].end()) for a, b in _joined(quoted, _MOST_BETWEEN)]

    def _is_telling(self, run: Run, apart: int) -> bool:
        """Whether a run marks a quotation, unlike "at the end of", which any long corpus has."""
        own = [word for word in run if word not in self._stop_words and not word.isdecimal()]
        return len(run) > _FEWEST or _weight(own) >= 2 + apart


def function_words(counts: Counts) -> frozenset[str]:
    return stop_words_of(counts.rules.language if counts.rules else "en")


def sentences_of(corpus: Corpus, rows: Iterable[int] | None = None) -> Iterator[str]:
    """The texts of these documents, or of all, and any ids and cells that read as sentences."""
    rows = list(range(len(corpus)) if rows is None else rows)
    yield from (corpus.texts[row] for row in rows)
    yield from filter(is_prose, (corpus.ids[row] for row in rows))
    for _, column in corpus.metadata.select_dtypes("str").items():
        yield from filter(is_prose, as_text(column.iloc[rows]).unique())


def is_prose(value: str) -> bool:
    """Whether a value reads as a sentence, unlike Martin Van Buren or Pride and Prejudice."""
    words, lower = words_in(value), sum(word.islower() for word in value.split())
    is_long = words > MOST_IN_NAME or len(UNSPACED.findall(value)) > 6
    is_ended = words > 1 and bool(re.search(rf"[^\s{_ENDS}]{{3}}[{_ENDS}]\W*$", value[-20:]))
    return is_long or (words > 2 and lower > 1) or is_ended


def words_in(text: str) -> int:
    """Where words have no spaces between them, one is about two characters."""
    return max(len(text.split()), len(UNSPACED.findall(text)) // 2)


def spelling(text: str) -> str:
    """Its words alone, in one case."""
    return " ".join(_words(text))


def _words(text: str) -> list[str]:
    if text.isascii():
        return _WORD.findall(text.lower())
    return list(map(_folded, _WORD.findall(text)))


def _folded(word: str) -> str:
    return unicodedata.normalize("NFKC", word).casefold()


def _pieces(text: str) -> Iterator[list[str]]:
    return (_words(text[at : at + _PIECE + _OVERLAP]) for at in range(0, len(text), _PIECE))


def _runs(words: Sequence[str], shapes: Iterable[tuple[int, int]] = _SHAPES) -> Iterator[Run]:
    return chain.from_iterable(
        zip(*(words[n + apart * (n >= half) :] for n in range(2 * half)), strict=False)
        for half, apart in shapes
    )


def _weight(words: Sequence[str]) -> float:
    """Count words. A character of a script without spaces is half of one."""
    return sum(0.5 if UNSPACED.match(word) else 1 for word in words)


def _joined(spans: Iterable[Span], most_between: int) -> list[Span]:
    joined: list[Span] = []
    for start, stop in sorted(spans):
        if joined and start - joined[-1][1] <= most_between:
            start, stop = joined[-1][0], max(joined.pop()[1], stop)
        joined.append((start, stop))
    return joined
