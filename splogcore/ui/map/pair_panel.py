"""Two points: how far apart they look, how far apart they are, and what they share."""

import streamlit as st

from splogcore.analysis.neighbours import Apart, pair_of
from splogcore.analysis.words import shared
from splogcore.figures import snippets
from splogcore.latent.space import Space
from splogcore.latent.view import View
from splogcore.ui import messages
from splogcore.values.wording import counted, shortened

_SHARED = 14


def draw(space: Space, view: View, first: int, second: int) -> None:
    messages.sentence(
        " and ".join(shortened(view.ids[row], 60) for row in (first, second)), "aside"
    )
    places = "On this map", f"In {counted(space.dimensions, 'dimension')}", "In all of them"
    rows = map(_cells, places, pair_of(space, view, first, second))
    st.html(snippets.table(("", "Angle", "Cosine", "Distance"), rows))
    if view.scale != "share":
        messages.sentence("These are measured on the share scale.", "aside")
    others = space.noun("documents" if view.points == "terms" else "terms")
    messages.sentence(f"The {others}s that they share, weightiest first", "aside")
    names = shared(space, view.points, first, second, _SHARED)
    st.html(snippets.chips(names, are_words=view.points == "documents"))


def _cells(place: str, apart: Apart) -> tuple[str, ...]:
    angle = ("–", "–") if apart.cosine is None else (f"{apart.degrees:.0f}°", f"{apart.cosine:.2f}")
    return place, *angle, f"{apart.distance:.3f}"
