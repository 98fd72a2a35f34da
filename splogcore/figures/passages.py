"""Users' text as HTML: terms marked, what was not counted struck through, and all else escaped."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from html import escape

from splogcore.analysis.diagnoses import COPIES, Clutter, Example
from splogcore.counting.cleaning import already_cleaned, cleaned, cleaned_in_place, struck_spans
from splogcore.counting.spans import spans_of
from splogcore.figures import snippets
from splogcore.values.arrays import Indices
from splogcore.values.counts import NO_CLEANING, Counts, TermRules
from splogcore.values.messages import listed

_AROUND = 50  # characters
_SEARCHED_FIRST, _SEARCHED_AT_ONCE = 2_000, 20_000
EVERYTHING = "everything"
_LONGEST_MARKED = 60_000  # characters
_Tagged = tuple[int, int, str | None]  # a start, a stop, and a mark's class unless it is struck


def highlighted(text: str, styles: Mapping[str, str], rules: TermRules | None) -> str:
    """Mark the terms in `text` as HTML. `styles` gives the class of each term's mark."""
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
    return ("…" if start > 0 else "") + marked + ("…" if stop < len(text) else "")


def excerpts(counts: Counts, rows: Indices, terms: Sequence[str], style: str) -> list[str]:
    """Give an excerpt round the `terms` from each of these rows of the corpus."""
    styles = dict.fromkeys(terms, style)
    return [excerpt(counts.corpus.texts[row], styles, counts.rules) for row in rows.tolist()]


def _first_use(text: str, styles: Mapping[str, str], rules: TermRules | None) -> int:
    """Find the first use of any term. Most lie near the start, so the first stretches are short."""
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
    """Pick the `most` characters, early in `text`, that hold most of the terms, as plain text."""
    if rules:
        text, rules = cleaned([text], rules.cleaning)[0], already_cleaned(rules)
    line = " ".join(text[:_SEARCHED_AT_ONCE].split())
    uses = [(start, line[start:stop].casefold()) for start, stop in spans_of(line, styles, rules)]
    places = [start for start, _ in uses]

    def richness(start: int) -> int:
        first, last = bisect_left(places, start), bisect_left(places, start + most - 20)
        return len({term for _, term in uses[first:last]})

    starts = (line.rfind(" ", max(at - _AROUND, 0), max(at - 15, 0)) + 1 or at for at in places)
    start = max([0, *starts], key=richness) if len(line) > most else 0
    stop = start + most
    stop = max(line.rfind(" ", start, stop), stop - 20) if stop < len(line) else stop
    return ("…" if start > 0 else "") + line[start:stop] + ("…" if stop < len(line) else "")


def left_out(clutter: Sequence[Clutter], copies: Sequence[str]) -> str:
    """Show what was not counted. Its picks are `EVERYTHING`, `COPIES` and each code."""
    parts = [examples(one, snippets.button(one.code, "Count these")) for one in clutter]
    if clutter:
        parts.append(f"<p>{snippets.button(EVERYTHING, 'Count everything')}</p>")
    if copies:
        parts.append(
            '<section class="splog-clutter"><header><b>Texts that repeat each other shape the map '
            f"once. All are on it.</b>{snippets.button(COPIES, 'Give each a say')}</header>"
            f"Copies: {escape(listed(copies))}</section>"
        )
    return "".join(parts)


def examples(clutter: Clutter, beside: str = "") -> str:
    """Show examples of clutter, before and after. `beside` is HTML to follow the heading."""

    def row(example: Example) -> str:
        parts = enumerate(map(escape, example.before))
        before = "".join(_struck(part) if at % 2 else part for at, part in parts)
        after = escape(example.after)
        after = f"<i>A copy of {after}</i>" if clutter.code == COPIES else after
        return (
            f'<tr><td title="{escape(example.id)}">{escape(example.id)}</td>'
            f"<td>{before}</td><td>{after or '<i>Nothing</i>'}</td></tr>"
        )

    rows = "".join(map(row, clutter.examples))
    head = "<tr><th>Document</th><th>Before</th><th>After</th></tr>" if rows else ""
    return (
        f'<section class="splog-clutter"><header><b>{clutter.message}</b>{beside}</header>'
        f"<table>{head}{rows}</table></section>"
    )


def as_counted(
    text: str, styles: Mapping[str, str], rules: TermRules | None, part: slice
) -> tuple[str, bool]:
    """Part of a text, with the terms in `styles` marked near its start; and if any is struck."""
    cleaning = rules.cleaning if rules else NO_CLEANING
    [(clean, places)] = cleaned_in_place([text], cleaning)
    first = bisect_left(places, part.start)
    clean, places = clean[first : first + _LONGEST_MARKED], places[first:]

    def placed(tags: Mapping[str, str | None], rules: TermRules | None) -> list[_Tagged]:
        spans = spans_of(clean, tags, rules and already_cleaned(rules))
        return [(places[start], places[stop], tag) for (start, stop), tag in spans.items()]

    struck: list[_Tagged] = [(start, stop, None) for start, stop in struck_spans(text, cleaning)]
    if rules and rules.ngrams == (1, 1):
        struck += placed(dict.fromkeys(rules.ignored), replace(rules, ignored=()))
    parts, done, text = [], part.start, text[: part.stop]
    for start, stop, style in sorted(struck + placed(styles, rules), key=lambda one: one[0]):
        if inside := escape(text[max(start, done) : stop]):
            mark = (
                f'<mark class="{style}">{inside}</mark>' if style is not None else _struck(inside)
            )
            parts += [escape(text[done:start]), mark]
            done = stop
    return "".join([*parts, escape(text[done:])]), bool(struck)


def _struck(html: str) -> str:
    return f'<del title="Not counted">{html}</del>'
