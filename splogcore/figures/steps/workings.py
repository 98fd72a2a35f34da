"""A cell's arithmetic as HTML."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

import numpy as np

from splogcore.analysis.steps.arithmetic import Arithmetic
from splogcore.analysis.steps.expressions import number_text
from splogcore.analysis.steps.placing import Factors, Placing, Sum
from splogcore.analysis.steps.profile import Gap, Profile
from splogcore.transform.steps import STEPS
from splogcore.values.messages import abridged, counted, percent, shortened

_TITLES = {step.name: f"{number} {step.title}" for number, step in enumerate(STEPS, 1)}
_PRODUCTS_WRITTEN = 3
_ROUNDING = (
    "This differs from the line above. Some step subtracted numbers that agree to about ten "
    "digits, and rounding decided what was left."
)
_INEXACT = (
    "These differ from the lines above. The solver finds the axes only approximately, and "
    "rounding grows when a very small length divides."
)


def arithmetic_html(arithmetic: Arithmetic, stage: str, is_held_out: bool) -> str:
    """Every step's result, and the working of the step at `stage`; the rest open on a click."""
    items = [_item("Count, c", arithmetic.counted, is_current=stage == "counts")]
    for worked in arithmetic.steps:
        lines = [_equation(equation.sides()) for equation in worked.equations]
        if worked.note:
            lines.append(f'<p class="note">{escape(worked.note)}</p>')
        title, value = f"{_TITLES[worked.step]}: {worked.option}", worked.equations[-1].number.value
        is_open = stage in (worked.step, "counts")
        items.append(_item(title, value, "".join(lines), stage == worked.step, is_open))
    ending = "Not fitted; folded in as" if is_held_out else "The SVD receives"
    doubt = "" if arithmetic.agrees else f'<p class="note">{_ROUNDING}</p>'
    return _listed([*items, _item(ending, arithmetic.received, doubt, False, True, "received")])


def rebuilding_html(factors: Factors, row: int, column: int, rank: int, difference: float) -> str:
    u, sigma, v = factors.u[row, :rank], factors.sigma[:rank], factors.v[column, :rank]
    terms = [" × ".join(map(_factor, three)) for three in zip(u, sigma, v, strict=True)]
    if rank > _PRODUCTS_WRITTEN + 1:
        rest = (u * sigma * v)[_PRODUCTS_WRITTEN:]
        terms[_PRODUCTS_WRITTEN:] = [f"{_factor(rest.sum())} from the other {len(rest):,}"]
    body = '<p class="note">U × σ × V, added up over the K dimensions:</p>'
    body += "".join(f"<p>{'+ ' if at else ''}{term}</p>" for at, term in enumerate(terms))
    rebuilt = float(factors.rebuilt(rank)[row, column])
    items = _item(f"Rebuilt with K = {rank}", rebuilt, body, True, True)
    return _listed([items, _item("Difference", difference)])


def placing_html(placing: Placing, noun: str) -> str:
    """Lay out the arithmetic of a point's place. Each cell of the sums belongs to a `noun`."""
    across, up = placing.scores
    sums = (
        _sum("Across, s₁", "cell × weight on the first axis", across, noun),
        _sum("Up, s₂", "cell × weight on the second axis", up, noun),
        _sum("Sum of squares, S", "cell × cell; its root is the length, L", placing.squares, noun),
    )
    passages = [
        f"<li><header>{escape(title)}</header>"
        f"{''.join(_equation(equation.sides()) for equation in equations).replace(' ^ 2', '²')}"
        f'<p class="note">{escape(note)}</p></li>'
        for title, note, equations in placing.passages
    ]
    x, y, shown = placing.mapped
    ending = (
        '<li aria-current="step"><header>The map has</header>'
        f'<p>x <data class="x" value="{x:.17g}">{number_text(x)}</data></p>'
        f'<p>y <data class="y" value="{y:.17g}">{number_text(y)}</data></p>'
        f'<p>shown <data class="shown" value="{shown:.17g}">{escape(percent(shown))}</data></p>'
    )
    ending += (f'<p class="note">{_INEXACT}</p>' if not placing.agrees else "") + "</li>"
    return f'<div class="splog-placing">{_listed([*sums, *passages, ending])}</div>'


def _sum(title: str, note: str, summed: Sum, noun: str) -> str:
    rows = [
        (abridged(name, 24), f"{_factor(cell)} × {_factor(factor)} =", cell * factor)
        for name, cell, factor in summed.written
    ]
    if summed.others:
        rows.append((counted(summed.others, f"other {noun}"), "", summed.rest))
    cells = "".join(
        f"<tr><th>{escape(name)}</th><td>{product}</td><td>{number_text(value)}</td></tr>"
        for name, product, value in rows
    )
    body = f'<p class="note">{note}</p><table>{cells}</table>'
    return _item(title, summed.total.value, body, is_open=True)


def _factor(value: float) -> str:
    return f"({number_text(value)})" if value < 0 else number_text(value)


def _equation(sides: Sequence[str]) -> str:
    name, *rest = map(escape, sides)
    return f'<p class="equation">{name} {" ".join(f"<span>= {side}</span>" for side in rest)}</p>'


def _item(
    title: str,
    value: float,
    body: str = "",
    is_current: bool = False,
    is_open: bool = False,
    mark: str = "",
) -> str:
    head = f'{escape(title)} <data class="{mark}" value="{value:.17g}">{number_text(value)}</data>'
    whole = f"<details{' open' if is_open else ''}><summary>{head}</summary>{body}</details>"
    current = ' aria-current="step"' if is_current else ""
    return f"<li{current}>{whole if body else f'<header>{head}</header>'}</li>"


def _listed(items: Sequence[str]) -> str:
    return f'<ol class="splog-arithmetic">{"".join(items)}</ol>'


class Fact(NamedTuple):
    name: str
    value: str
    detail: str


def facts_html(facts: Sequence[Fact]) -> str:
    items = (
        f"<div><dt>{escape(name)}</dt><dd><b>{escape(value)}</b> {escape(detail)}</dd></div>"
        for name, value, detail in facts
    )
    return f'<dl class="splog-facts">{"".join(items)}</dl>'


def profile_facts(profile: Profile, rank: int | None) -> list[Fact]:
    height, width = profile.shape
    most, means = f"{min(profile.shape):,}", profile.column_means
    estimated = ", estimated" if profile.is_sampled else ""
    return [
        Fact("Zeros", percent(profile.zero_share), f"of {height:,} × {width:,}{estimated}"),
        Fact(
            "Memory if dense",
            _size(profile.dense_bytes),
            f"Splog holds {_size(profile.held_bytes)}",
        ),
        Fact("Rank", f"≤ {most}", "too large to find exactly")
        if rank is None
        else Fact("Rank", f"{rank:,}", f"of a possible {most}"),
        Fact("Row means", *_span(*profile.row_mean_range)),
        Fact("Column means", *_span(float(means.min()), float(means.max()))),
    ]


def gap_facts(gap: Gap, terms: Sequence[str]) -> list[Fact]:
    means = np.append(gap.column_means, gap.row_means)
    worst = int(np.abs(means).argmax())
    where = f"the column of “{shortened(terms[worst])}”" if worst < len(terms) else "a row"
    of_cells = f"of the {gap.occurring:,} cells that occur"
    return [
        Fact(
            "Mean that remains",
            percent(gap.mean_share),
            "of the sum of squares; 0% if exact",
        ),
        Fact("Largest mean left", number_text(float(means[worst]), 3), f"in {where}"),
        Fact("Below an absent term", percent(gap.below_absent / gap.occurring), of_cells),
        Fact("Level with one", percent(gap.level_with_absent / gap.occurring), of_cells),
    ]


def _span(low: float, high: float) -> tuple[str, str]:
    lowest, highest = number_text(low, 3), number_text(high, 3)
    if high - low <= 1e-9 * abs(high):
        return f"all {highest}", ""
    return f"up to {highest}", f"from {lowest}"


def _size(size: float) -> str:
    for unit in ("bytes", "kB", "MB", "GB"):
        if size < 999.5:
            return f"{size:.3g} {unit}"
        size /= 1000
    return f"{size:,.1f} TB"
