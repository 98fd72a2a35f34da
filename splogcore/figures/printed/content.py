"""What a printed map shows, taken from the same choices as the app's."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from splogcore.figures.colours import SHAPES, Swatch
from splogcore.figures.look import Look
from splogcore.figures.map_scene import End, axis_ends, colouring_of, drawn_rows
from splogcore.figures.printed.fonts import printable
from splogcore.figures.printed.labels import TERM
from splogcore.figures.printed.margins import Entry, Legend
from splogcore.figures.reading_aid import how_to_read, notices_of
from splogcore.latent.space import Space
from splogcore.latent.view import View
from splogcore.settings.kinds import COLUMN
from splogcore.values.arrays import Floats, Mask
from splogcore.values.frames import as_text

_INK = "#4a5160"
_MOST_IN_SHAPES = 500


@dataclass(frozen=True)
class Content:
    xy: Floats
    layers: list[tuple[Entry, Mask]]  # how to mark which points
    names: list[str]
    to_label: list[int]  # the first has the first choice of room
    terms: list[str]  # set among documents, the strongest first
    terms_xy: Floats
    noun: str
    has_rings: bool
    ends: dict[str, End]  # left, right, top and bottom
    legend: Legend
    notes: list[str]

    def texts(self) -> list[str]:
        around = [text for end in self.ends.values() for text in (*end.titles, *end.words)]
        title, ends, _, entries = self.legend
        legend = [title, *(ends or ()), *(entry.label for entry in entries)]
        return [*around, *legend, *self.notes, *self.terms, *(self.names if self.to_label else ())]


def content_of(space: Space | None, view: View, look: Look) -> Content:
    """Without the `space`, the axes have no words."""
    rows, colouring = drawn_rows(len(view.ids)), colouring_of(view, look.colour, look.kept)
    groups, swatches = colouring.groups[rows], colouring.swatches
    names: Sequence[str] = view.ids  # the scene's own are cut short
    if look.label.startswith(COLUMN):
        names = as_text(view.metadata[look.label.removeprefix(COLUMN)]).tolist()
    erased, held_out, marks = view.erased[rows], view.held_out[rows], _marks(swatches, len(rows))
    terms = look.terms or {"names": [], "at": []}
    layers = [
        (mark._replace(hollow=hollow), (groups == group) & ~erased & (held_out == hollow))
        for hollow in (False, True)
        for group, mark in enumerate(marks)
    ]
    entries = [
        mark._replace(hollow=bool(held_out[groups == group].all() and held_out.any()))
        for group, mark in enumerate(marks)
        if swatches[group].label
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
    ends = axis_ends(space, view).items()
    return Content(
        xy=view.xy[rows],
        layers=[(mark, members) for mark, members in layers if members.any()],
        names=[printable(names[row]) for row in rows.tolist()],
        to_label=order[~erased[order]].tolist() if look.show_labels else [],
        terms=[*map(printable, terms["names"])],
        terms_xy=np.reshape(terms["at"], (-1, 2)),
        noun=view.noun,
        has_rings=view.scale == "share",
        ends={side: End(titles, [*map(printable, words)]) for side, (titles, words) in ends},
        legend=Legend(printable(colouring.title), colouring.ends, shades, entries),
        notes=[how_to_read(view), *map(printable, notices_of(view))],
    )


def _marks(swatches: list[Swatch], points: int) -> list[Entry]:
    # Where shapes can be made out, each group gets its own, so that a grey print still reads.
    by_shape = len(swatches) <= len(SHAPES) and points <= _MOST_IN_SHAPES
    return [
        Entry(printable(swatch.label), swatch.light, SHAPES[group] if by_shape else swatch.shape)
        for group, swatch in enumerate(swatches)
    ]
