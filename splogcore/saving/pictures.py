"""A map as a picture, in the format of a file's suffix."""

import os
from pathlib import Path
from typing import BinaryIO

import pandas as pd

from splogcore.figures.map_scene import COLUMN, LOST, PLAIN
from splogcore.latent.fitting import require_space
from splogcore.latent.space import Space
from splogcore.latent.view import View
from splogcore.reading.tables.columns import find_column
from splogcore.saving.files import Writer, check_destination, save
from splogcore.saving.settings import Settings
from splogcore.values.errors import SplogError

PICTURE_SUFFIXES = (".svg", ".pdf", ".png")
_MOST_GROUPS = 25


def save_map(
    space: Space,
    view: View,
    path: str | os.PathLike[str],
    *,
    colour: str | None = None,
    label: str | None = None,
) -> list[str]:
    """Draw `view` of `space` as .svg, .pdf, .png or .html, and return any notices.

    `colour` is a metadata column, "lost" or "none"; `label` is a column, "id" or "none".
    """
    require_space(space)
    if not isinstance(view, View) or view.ids != space.cloud(view.points).ids:
        raise SplogError("Give save_map a space, and a view that project made from that space.")
    path, settings = Path(path), Settings()
    check_destination(path, PICTURE_SUFFIXES)
    choose_looks(settings, view, colour, label)
    return save({path: picture_writer(space, view, settings, path.suffix.lower())})


def picture_writer(space: Space | None, view: View, settings: Settings, suffix: str) -> Writer:
    colour = colour_of(settings, view)
    label = label_of(settings, view) if settings.show_labels else None

    def write(stream: BinaryIO) -> list[str]:
        from splogcore.figures.printed.content import content_of
        from splogcore.figures.printed.page import print_map

        return print_map(content_of(space, view, colour, label), suffix[1:], stream)

    return write


def choose_looks(settings: Settings, view: View, colour: str | None, label: str | None) -> None:
    """Take a colour and a label as people write them. None leaves a setting as it is."""
    if colour is not None:
        settings.colour = _choice(view, "colour", colour, (LOST, PLAIN))
    if label is not None:
        label = _choice(view, "label", label, ("id", PLAIN))
        settings.show_labels = label != PLAIN
        settings.label = label if label.startswith(COLUMN) else ""


def _choice(view: View, setting: str, given: str, keywords: tuple[str, str]) -> str:
    if given in keywords:
        return given
    if view.metadata.columns.empty:
        raise SplogError(
            f"Cannot {setting} by {given!r}: the {view.noun}s have no metadata. "
            f"Choose {' or '.join(keywords)}."
        )
    return COLUMN + find_column(str(given).removeprefix(COLUMN), list(view.metadata.columns))


def colour_of(settings: Settings, view: View) -> str:
    """The chosen colouring if these points allow it; else a column of a few groups, or the loss."""
    if settings.colour in (LOST, PLAIN, *_columns(view)):
        return settings.colour
    for name, column in view.metadata.items():
        is_text = pd.api.types.is_string_dtype(column)
        if is_text and 1 < column.nunique() < min(_MOST_GROUPS, len(column)):
            return f"{COLUMN}{name}"
    return LOST


def label_of(settings: Settings, view: View) -> str:
    return settings.label if settings.label in _columns(view) else "id"


def _columns(view: View) -> list[str]:
    return [f"{COLUMN}{name}" for name in view.metadata.columns]
