"""A lesson's charts as the plain data that scripts/lesson.js draws."""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from splogcore.figures.colours import HUES, Colouring, by_column
from splogcore.figures.lesson_charts import Chart, Dots, Layer, Plot, Sphere
from splogcore.values.arrays import Indices, evenly

_MOST_DOTS, _MOST_ON_SPHERE = 1_200, 300
_GREY = "#9097a1"
_HUE_OF = {"blue": 0, "orange": 1, "green": 2, "pink": 3, "text": 4}


def lesson_scene(charts: Sequence[Chart], spoilers: bool) -> dict[str, Any]:
    inks = {
        theme: {ink: hues[at] for ink, at in _HUE_OF.items()} | {"grey": _GREY}
        for theme, hues in HUES.items()
    }
    return {"charts": _plain([*map(_thinned, charts)], spoilers), "inks": inks}


def _thinned(chart: Chart) -> Chart:
    """A large corpus is measured whole, but drawn in part, and the title says so."""
    if isinstance(chart, Sphere) and len(chart.xyz) > _MOST_ON_SPHERE:
        rows = evenly(len(chart.xyz), _MOST_ON_SPHERE)
        title = f"{chart.title} ({len(rows):,} of {len(chart.xyz):,} drawn)"
        colour_by = None if chart.colour_by is None else chart.colour_by.iloc[rows]
        return replace(chart, title=title, xyz=chart.xyz[rows], colour_by=colour_by)
    if not isinstance(chart, Plot):
        return chart
    layers, title = list(chart.layers), chart.title
    for at, dots in enumerate(layers):
        if isinstance(dots, Dots) and len(dots.xy) > _MOST_DOTS:
            rows = evenly(len(dots.xy), _MOST_DOTS)
            title = f"{chart.title} ({len(rows):,} of {len(dots.xy):,} drawn)"
            names = [dots.names[row] for row in rows] if dots.names else ()
            colour_by = _of_rows(dots.colour_by, rows)
            layers[at] = replace(dots, xy=dots.xy[rows], names=names, colour_by=colour_by)
    return replace(chart, title=title, layers=layers)


def _of_rows(colour_by: pd.Series | Colouring | None, rows: Indices) -> Any:
    if isinstance(colour_by, Colouring):
        return replace(colour_by, groups=colour_by.groups[rows])
    return None if colour_by is None else colour_by.iloc[rows]


def _plain(value: Any, spoilers: bool) -> Any:
    if isinstance(value, pd.Series | Colouring):
        colouring = value if isinstance(value, Colouring) else by_column(value)
        swatches = [swatch._asdict() for swatch in colouring.swatches]
        drawn = {
            name: getattr(colouring, name) for name in ("title", "groups", "ends", "is_by_theme")
        }
        return _plain(drawn, spoilers) | {"swatches": swatches}
    if is_dataclass(value):
        parts = {field.name: getattr(value, field.name) for field in fields(value)}
        return {"kind": type(value).__name__.lower(), **_plain(parts, spoilers)}
    if isinstance(value, dict):
        return {name: _plain(part, spoilers) for name, part in value.items()}
    if isinstance(value, np.ndarray) and value.dtype.kind == "f":
        # Six digits of the largest are more than a screen has, and a third of the bytes.
        digits = 6 - int(np.log10(np.abs(value).max(initial=0) or 1))
        return value.round(digits).tolist()
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, list | tuple):
        kept = (v for v in value if spoilers or not (isinstance(v, Layer) and v.spoiler))
        return [_plain(part, spoilers) for part in kept]
    return value
