"""The answers to questions as charts, and as tables in which each mark leads to its texts."""

from collections.abc import Iterator, Sequence
from functools import partial
from html import escape
from typing import NamedTuple
from unicodedata import bidirectional

import numpy as np
import pandas as pd

from splogcore.analysis.attribution import Attribution
from splogcore.analysis.questions.concordances import Concordance
from splogcore.analysis.questions.contrasts import Contrast
from splogcore.analysis.questions.crosses import Cross, Means
from splogcore.analysis.questions.trends import FEW_SERIES, Trend
from splogcore.figures import cross_charts
from splogcore.figures.charts import (
    INKS,
    Axis,
    Band,
    Bars,
    ChartPage,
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
from splogcore.figures.drawings import print_figure
from splogcore.figures.snippets import button
from splogcore.runtime.files import Writer
from splogcore.values.arrays import Floats, Indices
from splogcore.values.messages import abridged, counted, distinctly_abridged, percent

MOST_PANELS, MOST_CONFUSED = 24, 30
SIDE_INKS: tuple[Ink, ...] = "blue", "orange", "green", "pink"
_WORDS = 15
Drawable = Contrast | Trend | Attribution | Cross | Means


class Bar(NamedTuple):
    term: str
    z: float  # without its sign
    is_real: bool
    rates: str  # on its own side, then on the other
    documents: str


def rate_text(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.2g}"


def bars_of(found: Contrast) -> tuple[list[list[Bar]], float]:
    """Each side's strongest words, and the z at which their scale ends."""
    sides = []
    for side in (0, 1):
        own, rows = slice(None, None, (-1) ** side), found.leading(side, _WORDS).to_numpy()
        sides.append(
            [
                Bar(
                    row[0],
                    abs(row[1]),
                    row[6],
                    " : ".join(map(rate_text, row[2:4][own])),
                    " : ".join(map("{:,}".format, row[4:6][own])),
                )
                for row in rows
            ]
        )
    return sides, 1.03 * max(found.bar, *found.table["z"].abs().nlargest(1))


def largest_groups(confusion: pd.DataFrame) -> tuple[list[str], Indices, Floats]:
    """The names of as many groups as can be drawn, with their counts and each row's shares."""
    cells = confusion.iloc[:, 1:].to_numpy()
    sizes = cells.sum(axis=1)
    kept = np.sort(np.argsort(-sizes, kind="stable")[:MOST_CONFUSED])
    cells = cells[np.ix_(kept, kept)]
    return list(confusion.columns[1:][kept]), cells, cells / sizes[kept, None].clip(1)


def answer_page(answer: Drawable, title: str, sides: Sequence[str]) -> ChartPage:
    """Put an answer's charts between its verdict and its method. `sides` names a contrast's."""
    notes = [answer.method, *answer.notices]
    charts: Sequence[Plot | ShadedTable]
    if isinstance(answer, Contrast):
        charts = _contrast_plots(answer, sides)
        notes.insert(0, "Beside each bar: its rate here and there, and the documents that use it.")
    elif isinstance(answer, Trend):
        charts, notes = trend_plots(answer), [measure_of(answer), *notes]
    elif isinstance(answer, Cross | Means):
        charts, notes = (
            cross_charts.for_print(answer),
            [*filter(None, [cross_charts.key_of(answer)]), *notes],
        )
    else:
        charts = [_confusion_table(answer.confusion)]
    return ChartPage(charts, title, answer.verdict, notes)


def _contrast_plots(found: Contrast, names: Sequence[str]) -> list[Plot]:
    (sides, longest), plots = bars_of(found), []
    for bars, ink, name, size in zip(sides, SIDE_INKS, names, found.sizes, strict=False):
        layers: list[Layer] = [
            Rule("x", found.bar, ink="text", name=f"chance: z = {found.bar:.1f}")
        ]
        for is_real in (True, False):
            rows = [n for n, bar in enumerate(bars) if bar.is_real == is_real]
            at, lengths = paired(np.negative(rows), [bars[n].z for n in rows]).T
            texts = [f"{bars[n].rates}  ({bars[n].documents})" for n in rows]
            layers.append(Bars(at, lengths, 0.7, True, texts, ink=ink if is_real else "grey"))
        words = named_ticks([bar.term for bar in bars], downward=True)
        title = f"{name} ({counted(size, 'document')})"
        plots.append(Plot(title, layers, Axis("z", (0, 1.7 * longest)), words))
    return plots


def trend_plots(trend: Trend) -> list[Plot]:
    """A few series share a plot. More get one each, with a scale of its own.

    The last plot counts each period's documents. A pick is a series' number and a period's, or −1.
    """
    series, sizes = list(range(len(trend.series)))[:MOST_PANELS], trend.periods.sizes
    is_few, plots = len(series) <= FEW_SERIES, []
    for some in [series] if is_few else [[one] for one in series]:
        values = trend.values[:, :, some]
        # One wide interval must not flatten all the rest.
        top = min(np.nanmax(values), 1.6 * np.nanmax(values[0])) or 1.0
        layers = [layer for one in some for layer in _series_layers(trend, one, top, is_few)]
        x, y = _periods(trend, 7 if is_few else 4), Axis(span=(0, top), is_share=trend.is_share)
        title, pick = ("", "") if is_few else (trend.series[some[0]], f"{some[0]} -1")
        plots.append(Plot(title, layers, x, y, pick=pick))
    bars = Bars(np.arange(len(sizes), dtype=float), sizes.astype(float), ink="grey")
    y = Axis(ticks=[(sizes.max(), f"{sizes.max():,}")])
    return [*plots, Plot("Documents in each period", [bars], _periods(trend, 7), y, width=3)]


def _series_layers(trend: Trend, series: int, top: float, is_few: bool) -> Iterator[Layer]:
    """Yield one series' band, line and dots. Among many, what chance could give is grey."""
    ink = SIDE_INKS[series] if is_few else "blue" if trend.changes[series] else "grey"
    value, low, high = np.minimum(trend.values[:, :, series], top)
    for run in _runs(low):
        yield Band(paired([*run, *run[::-1]], [*low[run], *high[run][::-1]]), ink=ink)
    for run in _runs(value):
        yield Line(paired(run, value[run]), "thin", ink=ink)
    at, periods = np.flatnonzero(trend.periods.sizes).tolist(), trend.periods
    spell, abouts = percent if trend.is_share else rate_text, []
    for n in at:
        found, *ends = trend.values[:, n, series].tolist()
        span = f" ({' to '.join(map(spell, ends))})" if np.isfinite(ends[0]) else ""
        size = counted(periods.sizes[n], "document")
        abouts.append(f"{periods.labels[n]}: {spell(found)}{span}, {size}")
    name, picks = trend.series[series] if is_few else "", [f"{series} {n}" for n in at]
    yield Dots(paired(at, value[at]), abouts, picks=picks, ink=ink, name=name, pick=f"{series} -1")


def _runs(values: Floats) -> list[Indices]:
    known = np.flatnonzero(np.isfinite(values))
    return [run for run in np.split(known, np.flatnonzero(np.diff(known) > 1) + 1) if len(run)]


def _periods(trend: Trend, most: int) -> Axis:
    periods = trend.periods
    shown = periods.labels if periods.length in ("month", "quarter") else periods.names
    most = max(most * 4 // max(len(shown[-1]), 4), 2)
    ticks = [(n, shown[n]) for n in range(0, len(shown), -(-len(shown) // most))]
    return Axis(span=(-0.5, len(shown) - 0.5), ticks=ticks)


def measure_of(trend: Trend) -> str:
    """Say what a trend's heights and colours mean."""
    measure = trend.measure
    if len(trend.series) > MOST_PANELS:
        measure += f", for the {MOST_PANELS} largest"
    if len(trend.series) > FEW_SERIES and not trend.changes[:MOST_PANELS].all():
        measure += ". Grey: no more change than chance could give"
    return f"{measure}."


def _confusion_table(confusion: pd.DataFrame) -> ShadedTable:
    names, cells, shares = largest_groups(confusion)
    title = "A row for each group, and a column for where it went."
    if len(names) < len(confusion):
        title += f" The {len(names)} largest groups are shown."
    return ShadedTable(
        title, cells.astype(float), names, names, 0, shades=shares * (2 * np.eye(len(names)) - 1)
    )


def contrast_bars(found: Contrast, names: Sequence[str]) -> str:
    """Lay out each side's words as bars. A pick is a side's number, a space, and a term."""
    (sides, longest), parts = bars_of(found), []
    for side, bars in enumerate(sides):
        rows = "".join(
            button(
                f"{side} {bar.term}",
                f'<bdi>{escape(bar.term)}</bdi><span><i style="width:{bar.z / longest:.1%}"></i>'
                f"</span><small>{bar.rates}</small><small>{bar.documents}</small>",
                "real" if bar.is_real else "",
                f"{bar.term}: z = {bar.z:.1f}, {'beyond' if bar.is_real else 'within'} chance",
            )
            for bar in bars
        )
        size = counted(found.sizes[side], "document")
        parts.append(
            f'<section style="--colour:{INKS[SIDE_INKS[side]]};--bar:{found.bar / longest:.1%}">'
            f"<h6>{escape(names[side])} <small>{size}</small></h6>"
            "<div><small></small><small><u>chance</u></small><small>rate<br>here : there</small>"
            f"<small>documents<br>that use it</small></div>{rows}</section>"
        )
    return f'<div class="splog-contrast">{"".join(parts)}</div>'


def confusion_grid(confusion: pd.DataFrame) -> str:
    """Lay out where each group went.

    A pick is a row's number and a column's, among `largest_groups`.
    """
    names, cells, shares = largest_groups(confusion)
    labels = [*map(escape, distinctly_abridged(names, 28))]
    rows = [f"<th>from ↓ to →</th>{''.join(f'<th><span>{one}</span></th>' for one in labels)}"]
    for row, label in enumerate(labels):
        line = ""
        for to, n in enumerate(cells[row].tolist()):
            style, title = "own" if row == to else "", f"{names[row]} taken for {names[to]}"
            cell = button(f"{row} {to}", f"{n:,}", title=title) if n else ""
            line += f'<td class="{style}" style="--share:{shares[row, to]:.1%}">{cell}</td>'
        rows.append(f"<th>{label}</th>{line}<td>{percent(shares[row, row])} right</td>")
    table = "".join(f"<tr>{row}</tr>" for row in rows)
    some = f"<small>The {len(names)} largest groups.</small>" if len(names) < len(confusion) else ""
    style = "few" if len(names) < 7 else ""
    return f'<div class="splog-confusion {style}"><table>{table}</table>{some}</div>'


def concordance_lines(found: Concordance, page: slice) -> str:
    """Lay out a page of uses. A pick is a use's row, start and stop."""
    lines = found.lines(page)
    buttons = (
        button(
            " ".join(map(str, place)),
            f"<small>{escape(abridged(line.id, 24))}</small><span><span>{escape(line.left)}</span>"
            f"</span><span><b>{escape(line.match)}</b>{escape(line.right)}</span>",
        )
        for line, place in zip(lines.itertuples(), found.places[page], strict=True)
    )
    is_leftward = any(bidirectional(c) in ("R", "AL") for c in "".join(lines["match"][:1]))
    return (
        f'<div class="splog-lines" dir="{"rtl" if is_leftward else "ltr"}">{"".join(buttons)}</div>'
    )


def figure_writer(answer: Drawable, title: str, suffix: str, sides: Sequence[str]) -> Writer:
    return partial(print_figure, answer_page(answer, title, sides), suffix)
