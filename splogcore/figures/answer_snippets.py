"""The answers to questions as HTML, in which each mark is a button to the texts behind it."""

from collections.abc import Sequence
from html import escape
from unicodedata import bidirectional

import numpy as np
import pandas as pd

from splogcore.analysis.questions.concordances import Concordance
from splogcore.analysis.questions.contrasts import Contrast
from splogcore.analysis.questions.trends import Trend
from splogcore.figures import answer_charts as charts
from splogcore.figures.snippets import button
from splogcore.values.wording import counted, percent, shortened

_MOST_NUMBERED = 30  # periods


def contrast_bars(found: Contrast, names: Sequence[str]) -> str:
    """A pick is a side's number, a space, and a term."""
    (sides, longest), parts = charts.bars_of(found), []
    for side, (bars, colour) in enumerate(zip(sides, charts.SIDE_COLOURS, strict=True)):
        rows = "".join(
            button(
                f"{side} {bar.term}",
                f'<bdi>{escape(bar.term)}</bdi><span><i style="width:{bar.z / longest:.1%}"></i>'
                f"</span><small>{bar.rates}</small><small>{bar.documents}</small>",
                "real" * bar.is_real,
                f"{bar.term}: z = {bar.z:.1f}, {'beyond' if bar.is_real else 'within'} chance",
            )
            for bar in bars
        )
        size = counted(found.sizes[side], "document")
        parts.append(
            f'<section style="--colour:{colour};--bar:{found.bar / longest:.1%}">'
            f"<h6>{escape(names[side])} <small>{size}</small></h6>"
            "<div><small></small><small><u>chance</u></small><small>rate<br>here : there</small>"
            f"<small>documents<br>that use it</small></div>{rows}</section>"
        )
    return f'<div class="splog-contrast">{"".join(parts)}</div>'


def trend_lines(trend: Trend) -> str:
    """A pick is a series' number and a period's, or −1 for all of them."""
    panels, sizes = charts.panels_of(trend), trend.periods.sizes
    is_one = len(panels) == 1
    ticks = "".join(
        f'<small style="left:{(n + 0.5) / len(sizes):.2%}">{escape(text)}</small>'
        for n, text in charts.period_ticks(trend, 7 if is_one else 5).items()
    )
    bars = "".join(
        f'<span title="{escape(label)}: {counted(size, "document")}" '
        f'style="--size:{size / sizes.max():.1%}">{size if len(sizes) <= _MOST_NUMBERED else ""}'
        "</span>"
        for label, size in zip(trend.periods.labels, sizes.tolist(), strict=True)
    )
    figures = "".join(
        f'<figure>{_panel(trend, panel)}<div class="ticks">{ticks}</div></figure>'
        for panel in panels
    )
    below = "" if is_one else f'<div class="ticks">{ticks}</div>'
    return (
        f'<div class="splog-trend {"one" * is_one}" style="--periods:{len(sizes)}">'
        f"<small>{charts.measure_of(trend)}</small><div>{figures}</div>"
        f"<small>Documents in each period, up to {sizes.max():,}</small>"
        f'<figure><div class="sizes">{bars}</div>{below}</figure></div>'
    )


def _panel(trend: Trend, panel: charts.Panel) -> str:
    periods, spell = trend.periods, percent if trend.is_share else charts.figure
    xs, sizes = 100 * (np.arange(len(periods.names)) + 0.5) / len(periods.names), periods.sizes
    names, paths, dots = [], [], []
    for line in panel.lines:
        colour = charts.colour_of(trend, line)
        ys = 100 - 100 * np.minimum(line.values / panel.top, 1)
        value, low, high = (
            np.array([f"{x:.2f},{y:.2f}" for x, y in zip(xs, row, strict=True)]) for row in ys
        )
        bands = "".join(f"M{' '.join([*low[run], *high[run][::-1]])}z" for run in line.runs(1))
        lines = "".join(f"M{' '.join(value[run])}" for run in line.runs(0))
        paths.append(f'<g color="{colour}"><path class="band" d="{bands}"/><path d="{lines}"/></g>')
        name = f'<i style="background:{colour}"></i>{escape(shortened(line.name, 60))}'
        names.append(button(f"{line.series} -1", name, title=line.name))
        for n in np.flatnonzero(sizes).tolist():
            found, *ends = line.values[:, n].tolist()
            span = f" ({' to '.join(map(spell, ends))})" if np.isfinite(ends[0]) else ""
            about = f"{periods.labels[n]}: {spell(found)}{span}, {counted(sizes[n], 'document')}"
            dots.append(
                f'<button data-pick="{line.series} {n}" title="{escape(about)}" tabindex="-1" '
                f'style="left:{xs[n]:.2f}%;top:{ys[0, n]:.2f}%;color:{colour}"></button>'
            )
    guides = "".join(
        f'<small style="bottom:{value / panel.top:.2%}"><span>{escape(text)}</span></small>'
        for value, text in panel.ticks.items()
    )
    return (
        f'<figcaption>{"".join(names)}</figcaption><div class="plot">{guides}'
        f'<svg viewBox="0 0 100 100" preserveAspectRatio="none">{"".join(paths)}</svg>'
        f"{''.join(dots)}</div>"
    )


def confusion_grid(confusion: pd.DataFrame) -> str:
    """A pick is a row's number and a column's, among `largest_groups`."""
    names, cells, shares = charts.largest_groups(confusion)
    labels = [escape(shortened(name, 28)) for name in names]
    rows = [f"<th>from ↓ to →</th>{''.join(f'<th><span>{one}</span></th>' for one in labels)}"]
    for row, label in enumerate(labels):
        line = "".join(
            f'<td class="{"own" * (row == to)}" style="--share:{shares[row, to]:.1%}">'
            + button(f"{row} {to}", f"{n:,}", title=f"{names[row]} taken for {names[to]}") * (n > 0)
            + "</td>"
            for to, n in enumerate(cells[row].tolist())
        )
        rows.append(f"<th>{label}</th>{line}<td>{percent(shares[row, row])} right</td>")
    table = "".join(f"<tr>{row}</tr>" for row in rows)
    some = f"<small>The {len(names)} largest groups.</small>" * (len(names) < len(confusion))
    style = "few" * (len(names) < 7)
    return f'<div class="splog-confusion {style}"><table>{table}</table>{some}</div>'


def concordance_lines(found: Concordance, page: slice) -> str:
    """A pick is a use's row, start and stop."""
    lines = found.lines(page)
    buttons = (
        button(
            " ".join(map(str, place)),
            f"<small>{escape(shortened(line.id))}</small><span><span>{escape(line.left)}</span>"
            f"</span><span><b>{escape(line.match)}</b>{escape(line.right)}</span>",
        )
        for line, place in zip(lines.itertuples(), found.places[page], strict=True)
    )
    is_leftward = any(bidirectional(c) in ("R", "AL") for c in "".join(lines["match"][:1]))
    return (
        f'<div class="splog-lines" dir="{"rtl" if is_leftward else "ltr"}">{"".join(buttons)}</div>'
    )
