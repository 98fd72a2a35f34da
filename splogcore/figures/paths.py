"""A column's periods, or its values in order, as stations of a path across the map."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from splogcore.analysis.questions.periods import (
    POSITION,
    Periods,
    ordered_columns,
    periods_of,
    values_in_order,
)
from splogcore.figures.map_scene import drawn_rows, packed
from splogcore.latent.view import View
from splogcore.reading.tables.columns import find_column
from splogcore.values.arrays import Floats, Indices, Mask
from splogcore.values.counts import Counts
from splogcore.values.messages import SplogError

MOST_STATIONS = 200


class Station(NamedTuple):
    label: str
    at: Floats  # (2,)


def path_columns(counts: Counts) -> list[str]:
    """The likeliest to hold a time first."""
    metadata = counts.corpus.metadata
    few = [str(name) for name, cells in metadata.items() if 1 < cells.nunique() <= MOST_STATIONS]
    return list(dict.fromkeys([*ordered_columns(metadata), *few, POSITION]))


def periods_along(counts: Counts, column: str) -> Periods:
    """Sort the rows of `counts` into periods of a column, and drop the periods that have none."""
    ids, metadata = counts.corpus.ids, counts.corpus.metadata
    name = find_column(column, list(dict.fromkeys([*metadata.columns, POSITION])))
    if name in metadata and not ordered_columns(metadata[[name]]):
        periods = values_in_order(metadata[name])
    else:
        periods = periods_of(ids, metadata, name)
    of = periods.of[counts.roster.rows]
    used = np.unique(of[of >= 0])
    if not 1 < len(used) <= MOST_STATIONS:
        raise SplogError(
            f"A path joins 2 to {MOST_STATIONS} periods or values, and {name} has {len(used):,}. "
            "Choose another column."
        )
    labels = tuple(periods.labels[n] for n in used)
    of = pd.Index(used).get_indexer(pd.Index(of))
    return periods._replace(of=of, names=labels, labels=labels)


def is_joined(view: View, layout: Floats | None) -> bool:
    """Whether a path can be drawn. On the wheel and by UMAP, a mean of places means nothing."""
    return layout is None and not view.wedges


def path_notices(periods: Periods | None, view: View, layout: Floats | None) -> list[str]:
    if not periods:
        return []
    if view.points != "documents":
        return ["No path is drawn among terms. Map the documents to see it."]
    if not is_joined(view, layout):
        return ["A path needs a plane: here a mean of places would mean nothing."]
    return [f"Off the path: {notice}" for notice in periods.notices]


def periods_scene(periods: Periods | None, view: View, layout: Floats | None) -> dict[str, Any]:
    if not periods or view.points != "documents":
        return {}
    about = {"title": periods.column, "labels": periods.labels, "isJoined": is_joined(view, layout)}
    return {"periods": about, "periodOf": packed(periods.of[drawn_rows(len(view.ids))], "<i2")}


def stations_of(labels: tuple[str, ...], of: Indices, xy: Floats, counts: Mask) -> list[Station]:
    """The mean place of those points of each period that count. Follows scripts/sifting.js."""
    members = ((label, xy[counts & (of == n)]) for n, label in enumerate(labels))
    return [Station(label, places.mean(axis=0)) for label, places in members if len(places)]
