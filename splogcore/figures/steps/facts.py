"""A row of figures about a matrix, each with a line that explains it."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

import numpy as np

from splogcore.analysis.steps.expressions import number_text
from splogcore.analysis.steps.profile import Profile
from splogcore.analysis.steps.splog_gap import Gap
from splogcore.values.wording import percent, shortened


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
    estimated = ", estimated" * profile.is_sampled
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
