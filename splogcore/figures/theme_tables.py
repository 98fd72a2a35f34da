"""The themes as HTML: a list to click in, and their counts against a column."""

from html import escape

import numpy as np
import pandas as pd

from splogcore.analysis.crossing import Cross
from splogcore.analysis.repeats import REPEATS
from splogcore.figures import snippets
from splogcore.figures.colours import ink_on, theme_colour
from splogcore.values.wording import percent, shortened

CELLS = {"counts": "Counts", "rows": "Share of each theme", "columns": "Share of each value"}
ABOUT = {
    "documents": "How many are in it",
    "median_shown": "How much of its middling member its own plane shows",
    "repeats": "How far it comes back when the words are dealt into two halves: 0 is chance, and "
    "1 is exactly",
}


def badge(number: str) -> str:
    colour = theme_colour(number)
    return f'<i class="splog-badge" style="background:{colour};color:{ink_on(colour)}">{number}</i>'


def theme_list(table: pd.DataFrame, noun: str) -> str:
    """`table` is that of `themes_table`. The largest comes first."""
    titles = zip(("Size", "Shown", "Repeats"), ABOUT.values(), strict=True)
    head = "".join(f'<b title="{escape(about)}">{title}</b>' for title, about in titles)
    lines = [f"<div><b>{noun.title()}</b>{head}</div>"]
    largest = table["documents"].max()
    for row in table.sort_values("documents", ascending=False, kind="stable").itertuples():
        bar = row.documents / largest
        repeats = "" if pd.isna(row.repeats) else f"{row.repeats:.2f}"
        cells = (
            f"<span>{badge(row.theme)}{escape(row.name)}</span>"
            f'<span class="size" style="--size:{bar:.0%}">{row.documents:,}</span>'
            f"<span>{escape(percent(row.median_shown))}</span>"
            f'<span class="{"weak" * bool(row.repeats < REPEATS)}">{repeats}</span>'
        )
        lines.append(
            snippets.button(row.theme, cells, title=f"{percent(row.share)} of all: {row.words}")
        )
    return f'<div class="splog-themes">{"".join(lines)}</div>'


def cross_table(cross: Cross, cells: str) -> str:
    """`cells` is one of CELLS."""
    totals = cross.counts.sum(axis=int(cells == "rows"), keepdims=True)
    shares = cross.counts / np.maximum(totals, 1)
    marks = np.where(cross.above, "above", np.where(cross.below, "below", ""))
    head = "".join(
        f"<th><span>{escape(shortened(value, 28))}</span></th>" for value in cross.values
    )
    lines = [f"<tr><th></th>{head}</tr>"]
    for theme, counts, parts, styles in zip(cross.themes, cross.counts, shares, marks, strict=True):
        texts = [
            f"{n:,}" if cells == "counts" else f"{p:.0%}"
            for n, p in zip(counts, parts, strict=True)
        ]
        row = "".join(f'<td class="{s}">{text}</td>' for text, s in zip(texts, styles, strict=True))
        lines.append(f"<tr><th>{badge(theme.number)}{escape(theme.name)}</th>{row}</tr>")
    return f'<div class="splog-cross"><table>{"".join(lines)}</table></div>'
