"""Groups' sizes, against a column or with a mean: as charts, and as a table to click in."""

from html import escape
from typing import NamedTuple

import numpy as np

from splogcore.analysis.questions.crosses import Cross, Means, mean_text
from splogcore.figures.charts import (
    Axis,
    Bars,
    Dots,
    Ink,
    Layer,
    Line,
    Plot,
    Rule,
    ShadedTable,
    named_ticks,
    paired,
)
from splogcore.figures.snippets import button
from splogcore.values.arrays import Floats, Indices, Mask
from splogcore.values.messages import abridged, distinctly_abridged, shortened

MOST_ROWS, _MOST_PANELS = 30, 6
CELLS = {"counts": "Counts", "rows": "Share of each row", "columns": "Share of each column"}


def plots(found: Cross | Means) -> list[Plot]:
    """Describe the charts. Against many values there are none, and the table has to serve."""
    rows = _drawn(found)
    names = named_ticks([found.rows.values[row] for row in rows], downward=True)
    unnamed = Axis(span=names.span, ticks=[])
    if isinstance(found, Cross) and found.by:
        if len(found.by.values) > _MOST_PANELS:
            return []
        return [
            _column_plot(found, rows, n, unnamed if n else names) for n in range(len(found.widths))
        ]
    sizes = found.sizes[rows]
    texts = [f"{size:,}" for size in sizes.tolist()]
    ink: Ink = "grey" if isinstance(found, Means) else "blue"
    bars = Bars(-np.arange(len(rows), dtype=float), sizes.astype(float), 0.7, True, texts, ink=ink)
    first = Plot(f"{found.noun.title()}s", [bars], Axis(span=(0, 1.15 * sizes.max())), names)
    return [first, _means_plot(found, rows, unnamed)] if isinstance(found, Means) else [first]


def for_print(found: Cross | Means) -> list[Plot] | list[ShadedTable]:
    if (charts := plots(found)) or not (isinstance(found, Cross) and found.by):
        return charts
    rows, ways = _drawn(found), np.sign(found.counts - found.expected) * found.is_beyond
    names = [found.rows.values[row] for row in rows]
    return [
        ShadedTable(
            "", found.counts[rows].astype(float), names, found.by.values, 0, shades=0.6 * ways[rows]
        )
    ]


def key_of(found: Cross | Means) -> str:
    """Say what the colours mean."""
    some = f"The chart has the {MOST_ROWS} largest. " if len(found.sizes) > MOST_ROWS else ""
    if isinstance(found, Cross) and not found.by:
        return some.strip()
    if isinstance(found, Means) and found.expected is not None:
        some += "Each mean is judged against its ring: the mean of texts that are as long. "
    return f"{some}Blue is higher than chance gives, and orange lower."


def _drawn(found: Cross | Means) -> Indices:
    largest = np.argsort(-found.sizes, kind="stable")[:MOST_ROWS]
    if isinstance(found, Means):
        return np.asarray(largest[np.argsort(-found.values[0][largest], kind="stable")])
    return np.sort(largest) if found.by else largest


def _by_ink(is_beyond: Mask, surplus: Floats) -> dict[Ink, Indices]:
    marks: dict[Ink, Mask] = {
        "blue": is_beyond & (surplus > 0),
        "orange": is_beyond & (surplus <= 0),
        "grey": ~is_beyond,
    }
    return {ink: np.flatnonzero(mark) for ink, mark in marks.items() if mark.any()}


def _column_plot(found: Cross, rows: Indices, column: int, names: Axis) -> Plot:
    assert found.by
    shares, surplus = found.shares[rows, column], (found.counts - found.expected)[rows, column]
    layers = [
        Bars(
            -at.astype(float), shares[at], 0.7, True, [f"{one:.0%}" for one in shares[at]], ink=ink
        )
        for ink, at in _by_ink(found.is_beyond[rows, column], surplus).items()
    ]
    title = f"{shortened(found.by.values[column], 24)} ({found.widths[column]:,})"
    x = Axis(span=(0, 1.3 * found.shares.max()), ticks=[])
    return Plot(title, layers, x, names, width=1 if column else 1 + len(found.widths) / 5)


def _means_plot(found: Means, rows: Indices, names: Axis) -> Plot:
    mean, low, high = found.values[:, rows]
    layers: list[Layer] = [Rule("x", found.overall, ink="text", name=f"all {found.noun}s")]
    if (expected := found.expected) is not None:
        at = np.flatnonzero(np.isfinite(expected[rows]))
        usual, name = expected[rows][at], "texts of like length"
        abouts = [*map(mean_text, usual)]
        layers.append(Dots(paired(usual, -at), abouts, look="hollow", ink="text", name=name))
    for ink, at in _by_ink(found.is_beyond[rows], found.surplus[rows]).items():
        at = at[np.isfinite(mean[at])]
        if len(spanned := at[np.isfinite(low[at])]):
            ends = [paired(end[spanned], -spanned) for end in (low, high)]
            layers.append(Line(np.stack(ends, axis=1), ink=ink))
        abouts, picks = [*map(mean_text, mean[at])], [f"{row} -1" for row in rows[at]]
        layers.append(Dots(paired(mean[at], -at), abouts, look="marked", picks=picks, ink=ink))
    return Plot(f"Mean {found.column}, with its 95% interval", layers, Axis(), names)


def table_html(found: Cross | Means, cells: str = "counts", has_picks: bool = True) -> str:
    """Lay out the figures. A pick is a row's number and a column's, or −1 for the whole row."""
    head, lines = [f"{found.noun.title()}s"], []
    if isinstance(found, Means):
        head += [f"Mean {found.column}", "95% interval"]
    else:
        head += found.by.values if found.by else ["Share"]
    for row, name in enumerate(found.rows.values):
        line = f"<th>{escape(abridged(name, 50))}</th>"
        own = (
            _mean_cells(found, row) if isinstance(found, Means) else _count_cells(found, row, cells)
        )
        for text, column, surplus, about in [_Cell(f"{found.sizes[row]:,}"), *own]:
            style = "above" if surplus > 0 else "below" if surplus < 0 else ""
            content = button(f"{row} {column}", text) if has_picks and text else text
            line += f'<td class="{style}" title="{about}">{content}</td>'
        lines.append(f"<tr>{line}</tr>")
    titles = "".join(
        f"<th><span>{escape(one)}</span></th>" for one in distinctly_abridged(head, 28)
    )
    style = "few" if len(head) <= _MOST_PANELS + 1 else ""
    table = f"<table><tr><th></th>{titles}</tr>{''.join(lines)}</table>"
    return f'<div class="splog-cross {style}">{table}</div>'


class _Cell(NamedTuple):
    text: str
    column: int = -1
    surplus: float = 0  # if it is beyond chance
    about: str = ""


def _mean_cells(found: Means, row: int) -> list[_Cell]:
    mean, low, high = (mean_text(one) if np.isfinite(one) else "" for one in found.values[:, row])
    surplus = found.surplus[row] if found.is_beyond[row] else 0
    return [_Cell(mean, surplus=surplus), _Cell(f"{low} to {high}" if low else "")]


def _count_cells(found: Cross, row: int, cells: str) -> list[_Cell]:
    if not found.by:
        return [_Cell(f"{found.sizes[row] / found.total:.1%}")]
    line = []
    for column, count in enumerate(found.counts[row].tolist()):
        whole = found.sizes[row] if cells == "rows" else found.widths[column]
        text = f"{count:,}" if cells == "counts" else f"{count / max(whole, 1):.0%}"
        expected = found.expected[row, column]
        surplus = count - expected if found.is_beyond[row, column] else 0
        line.append(_Cell(text, column, surplus, f"{count:,}, with {expected:,.1f} expected"))
    return line
