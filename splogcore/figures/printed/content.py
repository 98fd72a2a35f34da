"""What a printed map shows, taken from the same choices as the app's."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, compress

import numpy as np

from splogcore.analysis.chance import Chance
from splogcore.figures.colours import SHAPES, Colouring
from splogcore.figures.look import Look
from splogcore.figures.map_scene import (
    End,
    axis_ends,
    contours_in,
    drawn_rows,
    faint_of,
    keys_of,
    point_names,
)
from splogcore.figures.paths import Station, is_joined, stations_of
from splogcore.figures.places import Place, places_in_view, places_on_wedges
from splogcore.figures.printed.canvas import printable
from splogcore.figures.printed.labels import TERM
from splogcore.figures.printed.margins import Entry, Legend
from splogcore.figures.printed.wheel import BAND, pinned
from splogcore.figures.screen import Zoom
from splogcore.figures.wheel_scene import Segment, Wheel, wheel_of
from splogcore.latent.space import Space
from splogcore.latent.view import View
from splogcore.values.arrays import Floats, Indices
from splogcore.values.messages import counted, distinctly_abridged, percent

_INK = "#4a5160"
_MOST_IN_SHAPES, _MOST_LABELS = 500, 200
_LONGEST_LABEL = 60
_CROWD, _FEW, _MOST_AMONG_THEMES = 1_500, 300, 8  # as in scripts/labels.js
_NO_AXES = "UMAP: only nearness counts, not gaps, sizes or directions"


@dataclass(frozen=True)
class Content:
    title: str
    xy: Floats  # of the points in view
    faint: Floats  # the places of those outside an opened theme, or the period
    framed: Floats  # the corners of what a map that is not zoomed has room for
    zoom: Zoom | None
    layers: list[tuple[Entry, Indices]]  # how to mark which points
    names: list[str]
    to_label: list[int]  # the first has the first choice of room
    most_labels: int
    terms: list[str]  # set among documents, the strongest first
    terms_xy: Floats
    noun: str
    has_rings: bool
    ends: dict[str, End]  # left, right, top and bottom, if there are axes
    wheel: Wheel | None
    edge: float  # of a wheel's scale
    has_pins: bool  # beyond that edge
    chance: Chance | None
    places: list[Place]
    is_by_theme: bool
    contours: list[list[Floats]]
    stations: list[Station]
    period: str
    legend: Legend

    def texts(self) -> list[str]:
        around = [text for end in self.ends.values() for text in (*end.titles, *end.words)]
        around += [place["name"] for place in self.places]
        around += [wedge.name for wedge in self.wheel.wedges] if self.wheel else []
        around += [self.title, *(station.label for station in self.stations)]
        title, ends, _, entries, keys = self.legend
        legend = [title, *(ends or ()), *(entry.label for entry in entries), *keys]
        return [*around, *legend, *self.terms, *(self.names if self.to_label else ())]


# All that a pin's map holds.
KINDS = (Content, Zoom, Entry, End, Wheel, Segment, Chance, Station, Legend)


def content_of(space: Space | None, view: View, look: Look) -> Content:
    """Gather all that a printed map shows. Without the `space`, the axes have no words."""
    drawn = drawn_rows(len(view.ids))
    is_own = look.layout is None
    (zoom, off, period, named) = look.screen
    xy, wheel = view.xy if look.layout is None else look.layout, wheel_of(view) if is_own else None
    terms = look.terms or {"names": [], "at": []}
    terms_xy, edge = np.reshape(terms["at"], (-1, 2)), 0.0
    if wheel:
        chance = look.chance.ring if look.chance else 0
        edge = max(wheel.bulk, chance**0.5, *np.hypot(*terms_xy.T).tolist())
        edge /= min(zoom.depth, 1) if zoom else 1
        if zoom and zoom.sees(edge * BAND * np.array([[-1, -1], [1, 1]])).all():
            zoom = None
        xy = pinned(xy, edge)[0]

    groups, is_off = look.colouring.switching_off(off)
    is_drawn, is_faint = np.isin(np.arange(len(xy)), drawn) & ~look.hidden, faint_of(view)
    framed, is_drawn = np.vstack([xy[is_drawn & ~is_faint], terms_xy]), is_drawn & ~is_off
    stations, keys = [], [_NO_AXES] if not is_own else []
    if (periods := look.periods) and is_joined(view, look.layout):
        stations = stations_of(periods.labels, periods.of, xy, is_drawn & ~is_faint & ~view.erased)
        keys.append(f"The path joins the mean places by {periods.column}")
    if periods and period in periods.labels:
        is_faint = is_faint | (periods.of != periods.labels.index(period))
        keys.append(f"{periods.column}: {period}; the rest are grey")
    is_drawn &= zoom.sees(xy) if zoom else True
    is_shown = is_drawn & ~is_faint
    rows = np.flatnonzero(is_shown)

    layers, entries = _layers(view, look.colouring, rows, groups[rows])
    if is_on_band := bool(wheel) and look.colouring.is_by_theme:
        entries = [entry for entry in entries if entry.colour == _INK]
    if terms["names"]:
        entries.append(Entry("term", TERM.colour, "plus"))
    contours = contours_in(view, look.layout)
    lines = chain.from_iterable(contours)
    keys += keys_of(view, any(not zoom or zoom.sees(line).any() for line in lines))
    if pins := bool(wheel) and int(np.sum(np.hypot(*xy[rows].T) > edge * (1 + 1e-6))):
        keys.append(
            f"{counted(pins, view.noun)} beyond {percent(edge**2)} shown, pinned at the edge"
        )

    places = places_in_view(look.places, zoom, off)
    if wheel and zoom and view.theme_of is not None:
        places = places_on_wedges(wheel, xy[rows], view.theme_of[rows])
    # In a crowd, themes' names say more than the few points' names that would fit.
    among_themes = len(rows) * bool(wheel or places)
    # Held-out points are the ones in question. Then the best shown, whose places mean most.
    order = np.lexsort((-view.shown[rows], ~view.held_out[rows]))
    order = order[~view.erased[rows][order] & (look.show_labels and among_themes <= _CROWD)]
    order, labels = _as_on_screen(named, drawn, rows, order, point_names(view, look.label))
    ends = axis_ends(space, view).items() if is_own and not wheel else ()
    most = _MOST_AMONG_THEMES if among_themes > _FEW else _MOST_LABELS
    return Content(
        title=printable(look.title),
        xy=xy[rows],
        faint=xy[is_drawn & is_faint],
        framed=np.array([framed.min(axis=0, initial=0), framed.max(axis=0, initial=0)]),
        zoom=zoom,
        layers=layers,
        names=[*map(printable, compress(labels, is_shown[drawn]))],
        to_label=order.tolist(),
        most_labels=most if named is None else len(order),
        terms=[*map(printable, terms["names"])],
        terms_xy=terms_xy,
        noun=view.noun,
        has_rings=is_own and view.scale == "share",
        wheel=wheel,
        edge=edge,
        has_pins=bool(pins),
        chance=look.chance,
        places=places,
        is_by_theme=look.colouring.is_by_theme,
        contours=contours,
        stations=[one._replace(label=printable(one.label)) for one in stations],
        period=printable(period),
        ends={side: End(titles, [*map(printable, words)]) for side, (titles, words) in ends},
        legend=Legend(
            "" if is_on_band else printable(look.colouring.title),
            look.colouring.ends,
            [swatch.light for swatch in look.colouring.swatches if not swatch.label],
            entries,
            [*map(printable, keys)],
        ),
    )


def _layers(
    view: View, colouring: Colouring, rows: Indices, groups: Indices
) -> tuple[list[tuple[Entry, Indices]], list[Entry]]:
    """Group the points into layers, with a legend entry for each that has a point in view."""
    swatches, sets = colouring.swatches, len(colouring.members)
    erased, held_out = view.erased[rows], view.held_out[rows]
    # Where shapes can be made out, each group gets its own, so that a grey print still reads.
    by_shape = not sets and len(swatches) <= len(SHAPES) and len(rows) <= _MOST_IN_SHAPES
    marks = [
        Entry(printable(swatch.label), swatch.light, SHAPES[group] if by_shape else swatch.shape)
        for group, swatch in enumerate(swatches)
    ]
    layers = [
        (marks[group]._replace(hollow=hollow), (groups == group) & ~erased & (held_out == hollow))
        for hollow in (False, True)
        for group in sorted(range(len(marks)), key=lambda group: group != sets)  # no set: beneath
    ]
    listed = colouring.entry_of(groups)
    entries = [
        mark._replace(hollow=bool(held_out[listed == group].all()))
        for group, mark in enumerate(marks)
        if swatches[group].label and group in listed
    ]
    if np.any(listed != groups):
        entries.append(Entry("in several sets", _INK, "diamond"))
    if held_out.any():
        entries.append(Entry("hollow: held out of the fit", _INK, "circle", hollow=True))
    if erased.any():
        entries.append(Entry("erased" if view.points == "terms" else "no direction", _INK, "cross"))
        layers.append((entries[-1], erased))
    return [(mark, np.flatnonzero(members)) for mark, members in layers if members.any()], entries


def _as_on_screen(
    named: tuple[int, ...] | None,
    drawn: Indices,
    rows: Indices,
    order: Indices,
    names: Sequence[str],
) -> tuple[Indices, Sequence[str]]:
    """Keep to the points that the screen names, if that is known. Each name must then find room."""
    if named is None:
        return order, names
    is_named = np.isin(rows[order], drawn[[n for n in named if 0 <= n < len(drawn)]])
    return order[is_named], distinctly_abridged(names, _LONGEST_LABEL)
