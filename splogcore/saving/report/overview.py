"""The report's map of all the documents, in a form that gives away no more than it may."""

from dataclasses import replace
from typing import Any, NamedTuple

from splogcore.figures.colours import Colouring
from splogcore.figures.map_scene import colouring_of, drawn_rows
from splogcore.figures.web_page import page_scene
from splogcore.latent.view import View
from splogcore.pipeline.stages import Pipeline
from splogcore.saving.pictures import MapPicture, colour_of
from splogcore.saving.report.discretion import EXCERPT, Discretion
from splogcore.saving.results import map_picture
from splogcore.settings.declared import BY_THEME, KEPT, LOST, UNTURNED, Settings, defaults_of
from splogcore.values.frames import as_text

OPENED_OUT = ("theme", "toward", "points", "title")  # an overview leaves these settings aside
_ALL_EXCERPTS = 4_000_000  # characters


class Overview(NamedTuple):
    pipeline: Pipeline  # that gives this map
    picture: MapPicture  # whose view has the ids that may be shown
    scene: dict[str, Any]
    grouping: Colouring  # the colours that it would have but for the themes


def overview_of(pipeline: Pipeline, discretion: Discretion) -> Overview:
    pipeline = pipeline.changed(**defaults_of(*OPENED_OUT))
    # A plane made from two groups is captioned with their values.
    if not discretion.allows(name for axis in pipeline.view().titles or () for name in axis[1:]):
        pipeline = pipeline.changed(**UNTURNED)
    space, counts = pipeline.grouped(), pipeline.counts()
    columns = counts.corpus.metadata.items()
    barred = [str(name) for name, cells in columns if not discretion.allows(as_text(cells))]
    bare = replace(pipeline.view(), metadata=pipeline.view().metadata.drop(columns=barred))
    usual = colour_of(pipeline.settings, replace(bare, themes=None))
    grouping = colouring_of(bare, usual, None, space, pipeline.set_colours)
    pipeline = pipeline.changed(**_looks(pipeline.settings, bare, barred, discretion))
    picture = map_picture(pipeline, can_zoom=True)
    view = picture.view
    if not discretion.allows(view.ids):
        view = replace(view, ids=tuple(f"{view.noun} {row + 1}" for row in counts.rows.tolist()))
        discretion.notices["Documents go by their numbers, as their ids read as sentences."] = None
    scene = page_scene(space, view, picture.look) | {"isInText": True}
    if discretion.texts != "none" and any(texts := counts.corpus.texts):
        rows = drawn_rows(len(view.ids))
        most = min(EXCERPT, _ALL_EXCERPTS // len(rows))
        scene["documents"] = [
            "" if is_hidden else discretion.document(texts[row], most)
            for row, is_hidden in zip(counts.rows[rows], picture.look.hidden[rows], strict=True)
        ]
    return Overview(pipeline, picture._replace(view=view), scene, grouping)


def _looks(
    settings: Settings, bare: View, barred: list[str], discretion: Discretion
) -> dict[str, Any]:
    """`bare` lacks the columns that are `barred`."""
    colour = colour_of(settings, bare)
    looks = {"colour": BY_THEME if colour == LOST != settings.colour else colour}
    looks |= {"colour": KEPT} if settings.colour == KEPT else {}
    looks |= {"label": "id"} if discretion.texts == "none" else {}
    looks |= {"path": ""} if settings.path.casefold() in map(str.casefold, barred) else {}
    for name in barred:
        if name in (settings.path, settings.colour.partition(":")[2]):
            discretion.notices[f"The map does not use {name}, which reads as sentences."] = None
    return looks
