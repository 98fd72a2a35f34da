"""What is not counted, as HTML: examples before and after, and a text with it struck through."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from html import escape

from splogcore.analysis.clutter import COPIES, NAMES, Clutter, Example
from splogcore.counting.cleaning import struck_spans
from splogcore.counting.spans import spans_of
from splogcore.figures import snippets
from splogcore.values.counts import TermRules
from splogcore.values.wording import series, shortened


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
        left, struck, right = map(escape, example.before)
        after = escape(example.after)
        after = f"<i>Dropped for {after}</i>" if clutter.code == COPIES else after
        return (
            f"<tr><td>{escape(shortened(example.id, 24))}</td>"
            f"<td>{left}<del>{struck}</del>{right}</td><td>{after or '<i>Nothing</i>'}</td></tr>"
        )

    rows = "".join(map(row, clutter.examples))
    head = "<tr><th>Document</th><th>Before</th><th>After</th></tr>" * bool(rows)
    return (
        f'<section class="splog-clutter"><header><b>{clutter.message}</b>{beside}</header>'
        f"<table>{head}{rows}</table></section>"
    )


def as_counted(
    text: str, longest_marked: int, styles: Mapping[str, str], rules: TermRules | None
) -> tuple[str, bool]:
    """With the terms in `styles` marked near its start; and whether any of it is struck through."""
    start = text[:longest_marked]
    tags = [
        (*span, f'<mark class="{style}">', "</mark>")
        for span, style in spans_of(start, styles, rules).items()
    ]
    struck = struck_spans(text, rules.cleaning) if rules else []
    if rules and rules.ngrams == (1, 1):
        struck += spans_of(start, dict.fromkeys(rules.ignored), replace(rules, ignored=(), only=()))
    tags += [(*span, '<del title="Not counted">', "</del>") for span in struck]
    parts, done = [], 0
    for first, last, opening, closing in sorted(tags):
        if last > done:
            first = max(first, done)
            parts += [escape(text[done:first]), opening, escape(text[first:last]), closing]
            done = last
    return "".join([*parts, escape(text[done:])]), bool(struck)
