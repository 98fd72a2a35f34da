"""What the chart of an answer holds, whether it is drawn on a page or printed."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from splogcore.analysis.questions.contrasts import Contrast
from splogcore.analysis.questions.trends import FEW_SERIES, Trend
from splogcore.figures.charts import BLUE, GREEN, GREY, ORANGE, PINK
from splogcore.values.arrays import Floats, Indices
from splogcore.values.wording import percent

SIDE_COLOURS = BLUE, ORANGE
MOST_PANELS, MOST_CONFUSED = 24, 30
_LINE_COLOURS = BLUE, ORANGE, GREEN, PINK
_WORDS = 15


class Bar(NamedTuple):
    term: str
    z: float  # without its sign
    is_real: bool
    rates: str  # on its own side, then on the other
    documents: str


class Line(NamedTuple):
    series: int
    name: str
    colour: str
    values: Floats  # (3, periods): the value, low and high

    def runs(self, row: int) -> list[Indices]:
        """The stretches of periods between the gaps in the value (0) or the interval (1)."""
        known = np.flatnonzero(np.isfinite(self.values[row]))
        return [run for run in np.split(known, np.flatnonzero(np.diff(known) > 1) + 1) if len(run)]


class Panel(NamedTuple):
    lines: list[Line]
    top: float
    ticks: dict[float, str]


def figure(value: float) -> str:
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
                    " : ".join(map(figure, row[2:4][own])),
                    " : ".join(map("{:,}".format, row[4:6][own])),
                )
                for row in rows
            ]
        )
    return sides, 1.03 * max(found.bar, *found.table["z"].abs().nlargest(1))


def panels_of(trend: Trend) -> list[Panel]:
    """A few series share a panel. More get one each, and shares then keep to one scale."""
    is_few = len(trend.series) <= FEW_SERIES
    lines = [
        Line(n, name, _LINE_COLOURS[n * is_few], trend.values[:, :, n])
        for n, name in enumerate(trend.series[:MOST_PANELS])
    ]
    panels = []
    for some in [lines] if is_few else [[line] for line in lines]:
        values = np.array([line.values for line in (lines if trend.is_share else some)])
        highest = float(np.nanmax(values[:, 0]))
        # One wide interval must not flatten all the rest.
        top = min(np.nanmax(values), 1.6 * highest) or 1.0
        step = next(
            s for s in 10 ** np.floor(np.log10(top / 4)) * np.array([1, 2, 5, 10]) if top / s <= 4
        )
        spell = percent if trend.is_share else figure
        ticks = {tick: spell(tick) for tick in np.arange(0, top * 1.0001, step).tolist()}
        panels.append(Panel(some, 1.04 * top, ticks))
    return panels


def colour_of(trend: Trend, line: Line) -> str:
    """Among many panels, what chance could give is grey."""
    is_plain = len(trend.series) > FEW_SERIES and not trend.changes[line.series]
    return GREY if is_plain else line.colour


def measure_of(trend: Trend) -> str:
    some = f", for the {MOST_PANELS} largest" * (len(trend.series) > MOST_PANELS)
    has_grey = len(trend.series) > FEW_SERIES and not trend.changes[:MOST_PANELS].all()
    return trend.measure + some + ". Grey: no more change than chance could give." * has_grey


def period_ticks(trend: Trend, most: int) -> dict[int, str]:
    names = trend.periods.names
    is_monthly = trend.periods.length in ("month", "quarter")
    shown = trend.periods.labels if is_monthly else names
    most = max(most * 4 // max(len(shown[-1]), 4), 2)
    return {n: shown[n] for n in range(0, len(names), -(-len(names) // most))}


def largest_groups(confusion: pd.DataFrame) -> tuple[list[str], Indices, Floats]:
    """The names of as many groups as can be drawn, with their counts and each row's shares."""
    cells = confusion.iloc[:, 1:].to_numpy()
    sizes = cells.sum(axis=1)
    kept = np.sort(np.argsort(-sizes, kind="stable")[:MOST_CONFUSED])
    cells = cells[np.ix_(kept, kept)]
    return list(confusion.columns[1:][kept]), cells, cells / sizes[kept, None].clip(1)
