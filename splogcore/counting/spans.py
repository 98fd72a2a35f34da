"""Find counted terms again in the text that they came from."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeVar

from splogcore.counting.stems import stems_of
from splogcore.counting.tally import SPACE
from splogcore.counting.words import words_of_pieces
from splogcore.reading.segments import segments
from splogcore.values.counts import TermRules

Tag = TypeVar("Tag")


class Span(NamedTuple):
    start: int
    stop: int


def spans_of(text: str, tags: Mapping[str, Tag], rules: TermRules | None) -> dict[Span, Tag]:
    """Where each of the terms in `tags` stands in `text`, in order and without overlaps."""
    language = rules.language if rules else "en"
    if rules and rules.unit == "characters":
        return _runs_of_characters(text, tags)
    words = list(
        _words(text, language, frozenset(rules.stop_words + rules.ignored if rules else ()))
    )
    keys, wanted = [word for _, word in words], [term.lower() for term in tags]
    if rules and rules.stem:
        keys, wanted = stems_of(keys, language), stems_of(wanted, language)
    by_run = {tuple(term.split(" ")): tag for term, tag in zip(wanted, tags.values(), strict=True)}
    sizes = sorted({len(run) for run in by_run}, reverse=True)
    found, free_from = {}, 0
    for at, (span, _) in enumerate(words):
        for size in sizes if span.start >= free_from else ():
            if len(run := tuple(keys[at : at + size])) == size and run in by_run:
                free_from = words[at + size - 1][0].stop
                found[Span(span.start, free_from)] = by_run[run]
                break
    return found


def _words(text: str, language: str, stop_words: frozenset[str]) -> Iterator[tuple[Span, str]]:
    pieces = list(segments(text))
    distinct = list({piece for piece in pieces if not piece.isspace()})
    broken = dict(zip(distinct, words_of_pieces(distinct, language), strict=True))
    start = 0
    for piece in pieces:
        for word in broken.get(piece, ()):
            if word not in stop_words:
                yield Span(start, start + len(piece)), word
        start += len(piece)


def _runs_of_characters(text: str, tags: Mapping[str, Tag]) -> dict[Span, Tag]:
    # Only where lowering keeps the length, so that positions still hold.
    plain = "".join(
        SPACE if letter.isspace() else lower if len(lower := letter.lower()) == 1 else letter
        for letter in text
    )
    pattern = "|".join(map(re.escape, sorted(tags, key=len, reverse=True)))
    return {Span(*run.span()): tags[run[0]] for run in re.finditer(pattern, plain) if run[0]}
