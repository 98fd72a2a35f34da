"""What is not counted, as HTML: examples before and after, and a text with it struck through."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from html import escape

from splogcore.analysis.clutter import COPIES, NAMES, Clutter, Example
from splogcore.counting.cleaning import already_cleaned, cleaned_in_place, struck_spans
from splogcore.counting.spans import spans_of
from splogcore.figures import snippets
from splogcore.values.counts import NO_CLEANING, TermRules
from splogcore.values.wording import listed, series

EVERYTHING = "everything"
_LONGEST_MARKED = 60_000  # characters
_Tagged = tuple[int, int, str | None]  # a start, a stop, and a mark's class unless it is struck


def left_out(clutter: Sequence[Clutter], copies: Sequence[str]) -> str:
    """One line, which opens on the examples. Its picks are `EVERYTHING`, `COPIES` and each code."""
    said, parts = [], [examples(one, snippets.button(one.code, "Count these")) for one in clutter]
    if clutter:
        said.append(f"Not counted: {series([NAMES[one.code] for one in clutter])}.")
    if copies:
        have = "copies have" if copies[1:] else "copy has"
        said.append(f"{len(copies):,} long {have} one say.")
        parts.append(
            '<section class="splog-clutter"><header><b>Texts that repeat each other shape the map '
            f"once. All are on it.</b>{snippets.button(COPIES, 'Give each a say')}</header>"
            f"Copies: {escape(listed(copies))}</section>"
        )
    if not said:
        return ""
    undo = snippets.button(EVERYTHING, "Count everything") * bool(clutter)
    return (
        f'<div class="splog-advice left-out" role="status"><details><summary>{" ".join(said)} '
        f"<u>See examples</u></summary><div>{''.join(parts)}</div></details>{undo}</div>"
    )


def examples(clutter: Clutter, beside: str = "") -> str:
    """`beside` is HTML to follow the heading."""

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
    head = "<tr><th>Document</th><th>Before</th><th>After</th></tr>" * bool(rows)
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
