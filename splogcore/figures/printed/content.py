"""What a printed map shows, taken from the same choices as the app's."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from splogcore.analysis.chance import Chance
from splogcore.figures import density
from splogcore.figures.colours import SHAPES, Swatch
from splogcore.figures.look import Look
from splogcore.figures.map_scene import (
    End,
    axis_ends,
    colouring_of,
    contours_in,
    drawn_rows,
    faint_of,
    point_names,
)
from splogcore.figures.places import Place
from splogcore.figures.printed.fonts import printable
from splogcore.figures.printed.labels import TERM
from splogcore.figures.printed.margins import Entry, Legend
from splogcore.figures.reading_aid import notes_of
from splogcore.figures.wheel_scene import Wheel, wheel_of
from splogcore.latent.space import Space
from splogcore.latent.view import View
from splogcore.values.arrays import Floats, Mask

_INK = "#4a5160"
_MOST_IN_SHAPES, _CROWD = 500, 1_500


@dataclass(frozen=True)
class Content:
    xy: Floats
    faint: Floats  # the places of the points outside an opened theme
    layers: list[tuple[Entry, Mask]]  # how to mark which points
    names: list[str]
    to_label: list[int]  # the first has the first choice of room
    terms: list[str]  # set among documents, the strongest first
    terms_xy: Floats
    noun: str
    has_rings: bool
    ends: dict[str, End]  # left, right, top and bottom, if there are axes
    wheel: Wheel | None
    chance: Chance | None
    places: list[Place]
    is_by_theme: bool
    contours: list[list[Floats]]
    legend: Legend
    notes: list[str]

    def texts(self) -> list[str]:
        around = [text for end in self.ends.values() for text in (*end.titles, *end.words)]
        around += [place["name"] for place in self.places]
        around += [wedge.name for wedge in self.wheel.wedges] if self.wheel else []
        title, ends, _, entries = self.legend
        legend = [title, *(ends or ()), *(entry.label for entry in entries)]
        return [*around, *legend, *self.notes, *self.terms, *(self.names if self.to_label else ())]


def content_of(space: Space | None, view: View, look: Look) -> Content:
    """Without the `space`, the axes have no words."""
    colouring = colouring_of(view, look.colour, look.kept, space)
    drawn, is_own = drawn_rows(len(view.ids)), look.layout is None
    xy, is_faint = view.xy if look.layout is None else look.layout, faint_of(view)[drawn]
    rows, wheel = drawn[~is_faint], wheel_of(view) if is_own else None
    groups, swatches = colouring.groups[rows], colouring.swatches
    names = compress(point_names(view, look.label), ~is_faint)
    erased, held_out, marks = view.erased[rows], view.held_out[rows], _marks(swatches, len(rows))
    terms = look.terms or {"names": [], "at": []}
    layers = [
        (mark._replace(hollow=hollow), (groups == group) & ~erased & (held_out == hollow))
        for hollow in (False, True)
        for group, mark in enumerate(marks)
    ]
    is_on_band = bool(wheel) and colouring.is_by_theme
    entries = [
        mark._replace(hollow=bool(held_out[groups == group].all() and held_out.any()))
        for group, mark in enumerate(marks)
        if swatches[group].label and not is_on_band
    ]
    if held_out.any():
        entries.append(Entry("hollow: held out of the fit", _INK, "circle", hollow=True))
    if erased.any():
        entries.append(Entry("erased" if view.points == "terms" else "no direction", _INK, "cross"))
        layers.append((entries[-1], erased))
    if terms["names"]:
        entries.append(Entry("term", TERM.colour, "plus"))
    # Held-out points are the ones in question. Then the best shown, whose places mean most.
    order = np.lexsort((-view.shown[rows], ~held_out))
    shades = [swatch.light for swatch in swatches if not swatch.label]
    ends = axis_ends(space, view).items() if is_own and not wheel else ()
    contours = contours_in(view, look.layout)
    # In a crowd, themes' names say more than the few points' names that would fit.
    is_crowd = len(rows) > _CROWD and bool(wheel or look.places)
    return Content(
        xy=xy[rows],
        faint=xy[drawn[is_faint]],
        layers=[(mark, members) for mark, members in layers if members.any()],
        names=[*map(printable, names)],
        to_label=order[~erased[order]].tolist() if look.show_labels and not is_crowd else [],
        terms=[*map(printable, terms["names"])],
        terms_xy=np.reshape(terms["at"], (-1, 2)),
        noun=view.noun,
        has_rings=is_own and view.scale == "share",
        wheel=wheel,
        chance=look.chance,
        places=look.places,
        is_by_theme=colouring.is_by_theme,
        contours=contours,
        ends={side: End(titles, [*map(printable, words)]) for side, (titles, words) in ends},
        legend=Legend(
            "" if is_on_band else printable(colouring.title), colouring.ends, shades, entries
        ),
        notes=[*map(printable, notes_of(view, look)), *[f"{density.KEY}."] * bool(contours)],
    )


def _marks(swatches: list[Swatch], points: int) -> list[Entry]:
    # Where shapes can be made out, each group gets its own, so that a grey print still reads.
    by_shape = len(swatches) <= len(SHAPES) and points <= _MOST_IN_SHAPES
    return [
        Entry(printable(swatch.label), swatch.light, SHAPES[group] if by_shape else swatch.shape)
        for group, swatch in enumerate(swatches)
    ]
