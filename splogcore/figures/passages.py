"""Users' text as HTML, with chosen terms marked and everything else escaped."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from html import escape

from splogcore.counting.cleaning import already_cleaned, cleaned
from splogcore.counting.spans import spans_of
from splogcore.values.arrays import Indices
from splogcore.values.counts import Counts, TermRules

_AROUND = 50  # characters
_SEARCHED_FIRST, _SEARCHED_AT_ONCE = 2_000, 20_000


def highlighted(text: str, styles: Mapping[str, str], rules: TermRules | None) -> str:
    """`styles` gives the class of each term's mark."""
    parts, done = [], 0
    # Patterns are known to be quick only on whole texts, and this may be part of one.
    rules = rules and replace(rules, cleaning=rules.cleaning._replace(patterns=()))
    for (start, stop), style in spans_of(text, styles, rules).items():
        parts += [escape(text[done:start]), f'<mark class="{style}">']
        parts += [escape(text[start:stop]), "</mark>"]
        done = stop
    return "".join([*parts, escape(text[done:])])


def excerpt(text: str, styles: Mapping[str, str], rules: TermRules | None) -> str:
    """A line or two around the first of the terms, or else the start, of the text as counted."""
    if rules:
        text, rules = cleaned([text], rules.cleaning)[0], already_cleaned(rules)
        text = " ".join(text.split()) if "   " in text else text
    first = _first_use(text, styles, rules)
    start = max(first - _AROUND, 0)
    stop = start + 2 * _AROUND + 20
    start = text.find(" ", start, first) + 1 or start if start else 0
    stop = max(text.rfind(" ", first, stop), stop - 20) if stop < len(text) else stop
    marked = highlighted(" ".join(text[start:stop].split()), styles, rules)
    return "…" * (start > 0) + marked + "…" * (stop < len(text))


def excerpts(counts: Counts, rows: Indices, terms: Sequence[str], style: str) -> list[str]:
    """Of these rows of the corpus."""
    styles = dict.fromkeys(terms, style)
    return [excerpt(counts.corpus.texts[row], styles, counts.rules) for row in rows.tolist()]


def _first_use(text: str, styles: Mapping[str, str], rules: TermRules | None) -> int:
    """Most lie near the start, so the stretches that are searched begin short."""
    start, size = 0, _SEARCHED_FIRST
    while styles and start < len(text):
        # The overlap finds a term that lies across the cut.
        stop = max(text.rfind(" ", start + size - _AROUND, start + size), start + size - _AROUND)
        spans = spans_of(text[start : stop + 2 * _AROUND], styles, rules)
        if spans and (first := start + next(iter(spans)).start) < stop:
            return first
        start, size = stop, min(3 * size, _SEARCHED_AT_ONCE)
    return 0


def richest_passage(
    text: str, styles: Mapping[str, str], rules: TermRules | None, most: int
) -> str:
    """As plain text: the `most` characters, early in `text`, that hold most of the terms."""
    if rules:
        text, rules = cleaned([text], rules.cleaning)[0], already_cleaned(rules)
    line = " ".join(text[:_SEARCHED_AT_ONCE].split())
    uses = [(start, line[start:stop].casefold()) for start, stop in spans_of(line, styles, rules)]
    places = [start for start, _ in uses]

    def richness(start: int) -> int:
        return len(
            {
                term
                for _, term in uses[
                    bisect_left(places, start) : bisect_left(places, start + most - 20)
                ]
            }
        )

    starts = (line.rfind(" ", max(at - _AROUND, 0), max(at - 15, 0)) + 1 or at for at in places)
    start = max([0, *starts], key=richness) if len(line) > most else 0
    stop = start + most
    stop = max(line.rfind(" ", start, stop), stop - 20) if stop < len(line) else stop
    return "…" * (start > 0) + line[start:stop] + "…" * (stop < len(line))
