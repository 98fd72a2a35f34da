"""The wheel, and the planes that it is compared with, as a lesson's plots."""

import numpy as np

from splogcore.figures.charts import Axis, Dots, Layer, Line, Names, Plot, paired
from splogcore.figures.colours import by_theme
from splogcore.figures.wheel_scene import wheel_of
from splogcore.latent.themes import Theme, Themes
from splogcore.latent.view import View
from splogcore.lessons.common import segments
from splogcore.lessons.lesson import MapSettings
from splogcore.study.study import Study
from splogcore.values.arrays import Floats
from splogcore.values.wording import percent

_ROOM_ACROSS, _ROOM_UP = 1.4, 1.12  # for the names, as multiples of the edge


def settings_of(study: Study) -> MapSettings:
    chosen = study.settings
    return MapSettings(
        chosen.recipe, layout=chosen.layout, themes=chosen.themes, theme=chosen.theme
    )


def edge_of(*wheels: View) -> float:
    """The radius at which the map ends the largest of these, so that one scale serves them all."""
    return max(wheel.bulk for wheel in map(wheel_of, wheels) if wheel)


def pinned(xy: Floats, edge: float) -> Floats:
    return np.asarray(xy * edge / np.maximum(np.linalg.norm(xy, axis=1, keepdims=True), edge))


def circle(radius: float) -> Floats:
    return _at(np.linspace(0, 2 * np.pi, 121), radius)


def first_word(theme: Theme) -> str:
    return theme.name.partition(", ")[0]


def disc(
    title: str, view: View, themes: Themes, edge: float, *layers: Layer, width: float = 1.0
) -> Plot:
    """Coloured by theme. Of an opened theme, only its own documents are drawn."""
    theme_of = themes.of_documents()
    rows = np.arange(len(theme_of)) if view.is_faint is None else np.flatnonzero(~view.is_faint)
    names = [*(theme.name for theme in themes.members), "no theme"]
    hovers = [f"{view.ids[row]} ({names[theme_of[row]]})" for row in rows]
    parts: list[Layer] = [
        Line(circle(edge), "faint", ink="text"),
        Dots(pinned(view.xy[rows], edge), hovers, colour_by=by_theme(themes, theme_of[rows])),
    ]
    if view.wedges:
        angles = np.array(view.wedges)
        parts += [
            Line(segments(np.zeros(2), _at(angles[:, 0], edge)), "faint", ink="text"),
            Names(_at(angles.mean(axis=1), edge), list(map(first_word, themes.members))),
        ]
    note = f"The edge stands for {percent(edge**2)} shown, or more"
    x = Axis(note, (-_ROOM_ACROSS * edge, _ROOM_ACROSS * edge))
    y = Axis(span=(-_ROOM_UP * edge, _ROOM_UP * edge))
    return Plot(title, [*parts, *layers], x, y, "rings", width, edge)


def _at(angles: Floats, radius: float) -> Floats:
    return radius * paired(np.cos(angles), np.sin(angles))
