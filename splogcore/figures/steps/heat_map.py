"""A block of a matrix as an HTML table: shaded cells, with numbers where there is room."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

import numpy as np

from splogcore.analysis.steps.expressions import number_text
from splogcore.values.arrays import Floats
from splogcore.values.messages import abridged

_MOST_NUMBERED_COLUMNS = 16
_ROOM = 70  # characters across


@dataclass(frozen=True, eq=False)
class HeatMap:
    title: str  # for screen readers
    values: Floats
    rows: Sequence[str]
    columns: Sequence[str]
    picked: tuple[int, int] | None = None
    means: tuple[Floats, Floats] | None = None  # of these rows, and of these columns
    reach: float | None = None  # the value with the deepest shade; by default the largest
    in_use: tuple[int, int] | None = None  # so many rows and columns; the rest are grey

    def html(self) -> str:
        reach = self.reach or float(np.abs(self.values).max()) or 1.0
        power = _common_power(reach)
        has_numbers = len(self.columns) <= _MOST_NUMBERED_COLUMNS
        decimals = 3 if len(self.columns) <= 8 and reach < 1 and not self.in_use else 2
        is_slanted = max(map(len, self.columns)) * (len(self.columns) + 1) > _ROOM
        style = ("numbered" if has_numbers else "plain") + (" slanted" if is_slanted else "")

        def cell(value: float, about: str, marks: str) -> str:
            shade = f"--shade:{min(abs(value) / reach, 1) ** 0.7:.2f}"
            marks += " negative" if value < 0 else "" if value else " zero"
            text = _brief(value / 10.0**power, decimals) if has_numbers else ""
            hint = escape(f"{about}: {number_text(value)}")
            return f'<td class="{marks.strip()}" style="{shade}" title="{hint}">{text}</td>'

        unit = f"× 10<sup>{number_text(power)}</sup>" if power and has_numbers else ""
        head = "".join(_heading(name, "col", 14) for name in self.columns)
        head += _heading("mean", "col", 14, "mean") if self.means else ""
        body = []
        for i, (name, values) in enumerate(zip(self.rows, self.values.tolist(), strict=True)):
            cells = [
                cell(value, f"{name}, {column}", self._marks(i, j))
                for j, (column, value) in enumerate(zip(self.columns, values, strict=True))
            ]
            if self.means:
                cells.append(cell(self.means[0][i], f"The mean of {name}", "mean"))
            body.append(f"<tr>{_heading(name, 'row', 24)}{''.join(cells)}</tr>")
        foot = ""
        if self.means:
            pairs = zip(self.columns, self.means[1].tolist(), strict=True)
            foot = "".join(cell(mean, f"The mean of {name}", "mean") for name, mean in pairs)
            foot = f"<tfoot><tr>{_heading('mean', 'row', 14, 'mean')}{foot}</tr></tfoot>"
        return (
            f'<table class="splog-heat {style}" aria-label="{escape(self.title)}">'
            f'<thead><tr><td class="unit">{unit}</td>{head}</tr></thead>'
            f"<tbody>{''.join(body)}</tbody>{foot}</table>"
        )

    def _marks(self, row: int, column: int) -> str:
        if self.in_use and (row >= self.in_use[0] or column >= self.in_use[1]):
            return "cell unused"
        return "cell picked" if (row, column) == self.picked else "cell"


def _heading(name: str, scope: str, longest: int, mark: str = "") -> str:
    text = f"<span>{escape(abridged(name, longest))}</span>"
    return f'<th scope="{scope}" class="{mark}" title="{escape(name)}">{text}</th>'


def _common_power(reach: float) -> int:
    """A power of ten to take out, where the numbers would otherwise not fit their cells."""
    return 0 if 0.1 <= reach < 10_000 else math.floor(math.log10(reach))


def _brief(value: float, most: int) -> str:
    """Write a cell's value briefly. Only a true zero is written 0."""
    if abs(value) >= 100_000:
        return f"{value:.0e}".replace("-", "−")
    is_whole = abs(value - round(value)) <= 1e-9 * abs(value)
    decimals = 0 if is_whole or abs(value) >= 99.95 else 1 if abs(value) >= 9.995 else most
    return f"{value + 0.0:.{decimals}f}".replace("-", "−")
