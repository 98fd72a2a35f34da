"""How a map is dressed, and what is said beside it."""

from typing import Any, NamedTuple

import numpy as np

from splogcore.analysis.chance import Chance
from splogcore.analysis.questions.periods import Periods
from splogcore.figures.colours import Colouring
from splogcore.figures.places import Place
from splogcore.figures.screen import Screen
from splogcore.latent.view import SCALES, View
from splogcore.values.arrays import Floats, Mask
from splogcore.values.messages import counted, percent


class Look(NamedTuple):
    title: str
    colouring: Colouring
    label: str  # as point_names takes it
    show_labels: bool
    terms: dict[str, Any] | None  # the strongest, to be set among documents
    layout: Floats | None  # UMAP's places, instead of the view's
    chance: Chance | None
    places: list[Place]
    periods: Periods | None
    hidden: Mask
    screen: Screen


def how_to_read(view: View, with_terms: bool = False) -> str:
    also = ", each + one of the strongest terms" if with_terms and view.points != "terms" else ""
    each, reading = f"Each point is a {view.noun}{also}", SCALES[view.scale].reading
    if view.wedges and view.themes:
        noun = view.themes.noun
        return (
            f"{each}, in the wedge of its {noun}: the farther out, the more of it that {noun} "
            "accounts for. Its place across the wedge says little."
        )
    if view.opened and view.is_faint is not None and not view.is_faint.all():
        shown = float(view.shown[~view.is_faint].mean())
        return (
            f"{each}, seen so as to show theme {view.opened.number} best: {reading}. That is "
            f"{percent(shown)} of the theme's average {view.noun}. The small dots are other themes."
        )
    shown = float(view.axis_shares.sum())
    return (
        f"{each}, and like ones lie in the same direction. {reading[0].upper()}{reading[1:]}. "
        f"In all, it shows {percent(shown)} and leaves out {percent(1 - shown)}."
    )


def caption_of(view: View, look: Look) -> str:
    """Write a figure's caption: how to read it, and what it leaves out."""
    sentence, (zoom, off, *_) = how_to_read(view, bool(look.terms)), look.screen
    if look.layout is not None:
        sentence = (
            f"Each point is a {view.noun}, placed by UMAP. There are no rings and no axes, because "
            "only nearness counts: not gaps, sizes or directions. It does not say what is lost."
        )
    if look.chance:
        whole = "the theme" if view.opened else "the corpus"
        sentence += (
            f" With the words dealt at random, 95% would lie within the dashed ring; "
            f"{percent(look.chance.beyond)} of {whole} lies beyond it."
        )
    if hidden := int(np.sum(look.hidden | look.colouring.switching_off(off)[1])):
        sentence += f" Not drawn, but part of the fit: {counted(hidden, view.noun)}."
    if zoom and not zoom.sees(view.xy if look.layout is None else look.layout).all():
        sentence += " The view is zoomed, and leaves some points outside."
    return sentence
