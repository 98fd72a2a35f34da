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
from splogcore.values.wording import series

_LONGEST_MARKED = 60_000  # characters
_Tagged = tuple[int, int, str | None]  # a start, a stop, and a mark's class unless it is struck


def offer(clutter: Sequence[Clutter], pick: str) -> str:
    """One line, which opens on the examples. `pick` is for all of them, and a code for one."""
    if not clutter:
        return ""
    found = series([f"{NAMES[one.code]} ({one.documents:,})" for one in clutter])
    label = "Leave them all out" if clutter[1:] else "Leave them out"
    each = "".join(
        examples(one, snippets.button(one.code, "Leave these out") * bool(clutter[1:]))
        for one in clutter
    )
    return (
        '<div class="splog-advice clutter" role="status"><details><summary>Documents hold '
        f"{found}, which can shape the map. <u>See examples</u></summary>"
        f"<div>{each}</div></details>{snippets.button(pick, label)}</div>"
    )


def examples(clutter: Clutter, beside: str = "") -> str:
    """`beside` is HTML to follow the heading."""

    def row(example: Example) -> str:
        parts = enumerate(map(escape, example.before))
        before = "".join(_struck(part) if at % 2 else part for at, part in parts)
        after = escape(example.after)
        after = f"<i>Dropped for {after}</i>" if clutter.code == COPIES else after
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
