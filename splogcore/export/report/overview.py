"""The report's map of all the documents, in a form that gives away no more than it may."""

from dataclasses import replace
from typing import Any, NamedTuple

import pandas as pd

from splogcore.export.report.disclosure import EXCERPT, Disclosure
from splogcore.export.withholding.censor import GAP, Censor, Kind
from splogcore.figures.colours import Colouring
from splogcore.figures.look import Look
from splogcore.figures.map_scene import End, colouring_of, drawn_rows
from splogcore.figures.pictures import MapPicture, colour_of
from splogcore.figures.web_page import page_scene
from splogcore.latent.view import View
from splogcore.settings.declared import BY_THEME, KEPT, LOST, UNTURNED, Settings
from splogcore.settings.kinds import COLUMN
from splogcore.study.study import Study
from splogcore.values.counts import Counts
from splogcore.values.frames import as_text, unused_name

_ALL_EXCERPTS = 4_000_000  # characters
# The entries of a scene that hold words, and not packed numbers or colours.
_WORDED = ("name", "names", "values", "words", "title", "label", "labels", "themeNames", "ends")


class Overview(NamedTuple):
    study: Study  # that gives this map
    picture: MapPicture  # whose view has the ids that may be shown
    scene: dict[str, Any]
    grouping: Colouring  # the colours that it would have but for the themes


def overview_of(study: Study, disclosure: Disclosure) -> Overview:
    # A plane made from two groups is captioned with their values.
    if not disclosure.allows(name for axis in study.view().titles or () for name in axis[1:]):
        study = study.changed(**UNTURNED)
    space, counts = study.space(), study.counts()
    columns = counts.corpus.metadata.items()
    barred = [str(name) for name, cells in columns if not disclosure.allows(as_text(cells))]
    bare = replace(study.view(), metadata=study.view().metadata.drop(columns=barred))
    usual = colour_of(study.settings, replace(bare, themes=None))
    grouping = colouring_of(bare, usual, None, space, study.findings.set_colours)
    study = study.changed(**_looks(study.settings, bare, barred, disclosure))
    picture = study.picture(can_zoom=True)
    view, look = _named(picture.view, picture.look, counts, disclosure), picture.look
    censor = disclosure.censor
    look = look._replace(colouring=_with_legend_censored(look.colouring, censor))
    scene = _censored(page_scene(space, view, look), censor) | {"isInText": True}
    if disclosure.texts != "none" and any(texts := counts.corpus.texts):
        rows = drawn_rows(len(view.ids))
        places = zip(counts.roster.rows[rows], look.hidden[rows], strict=True)
        drawn = ["" if is_hidden else texts[row] for row, is_hidden in places]
        most = min(EXCERPT, _ALL_EXCERPTS // len(rows))
        scene["documents"] = list(disclosure.documents(drawn, most))
    grouping = _with_legend_censored(grouping, censor)
    return Overview(study, picture._replace(view=view, look=look), scene, grouping)


def _named(view: View, look: Look, counts: Counts, disclosure: Disclosure) -> View:
    """Censor the ids and labels now, since later they are cut and could not be judged."""
    ids, metadata = disclosure.censor.texts(view.ids), view.metadata
    if not disclosure.allows(view.ids):
        ids = [GAP] * len(ids)
        disclosure.notices["Documents go by their numbers, as their ids read as sentences."] = None
    for n, row in enumerate(counts.roster.rows.tolist()):
        if ids[n] == GAP:
            ids[n] = f"{view.noun} {row + 1}"
    if look.label.startswith(COLUMN):
        name = look.label.removeprefix(COLUMN)
        labels = disclosure.censor.texts(as_text(metadata[name]).tolist())
        metadata = metadata.assign(**{name: pd.array(labels, dtype="str")})
    return replace(view, ids=tuple(ids), metadata=metadata)


def _with_legend_censored(colouring: Colouring, censor: Censor) -> Colouring:
    """Censor the legend. Groups that come to share a name are numbered, as it goes by name."""
    old = colouring.swatches
    title, *labels = censor.texts([colouring.title, *(one.label for one in old)], Kind.FIGURES)
    taken: dict[str, None] = {}
    for n, label in enumerate(labels):
        if label != old[n].label:
            taken[label := unused_name(label, taken)] = None
        labels[n] = label
    swatches = [one._replace(label=label) for one, label in zip(old, labels, strict=True)]
    return replace(colouring, title=title, swatches=swatches)


def _censored(part: Any, censor: Censor, key: str = "") -> Any:
    """A scene, or the part of one under this `key`."""
    if isinstance(part, End):
        return [censor.texts(texts, Kind.FIGURES) for texts in part]
    if isinstance(part, dict):
        return {
            name: one if name == "names" and key == "texts" else _censored(one, censor, name)
            for name, one in part.items()
        }
    if key in _WORDED and isinstance(part, str):
        return censor.text(part, Kind.FIGURES)
    if not (isinstance(part, list | tuple) and part):
        return part
    if key in _WORDED and isinstance(part[0], str):
        return censor.texts(part, Kind.FIGURES)
    return [_censored(one, censor, key) for one in part] if isinstance(part[0], dict) else part


def _looks(
    settings: Settings, bare: View, barred: list[str], disclosure: Disclosure
) -> dict[str, Any]:
    """Choose the colour, label and path for `bare`, a view that lacks the `barred` columns."""
    colour = colour_of(settings, bare)
    looks = {"colour": BY_THEME if colour == LOST != settings.colour else colour}
    looks |= {"colour": KEPT} if settings.colour == KEPT else {}
    looks |= {"label": "id"} if disclosure.texts == "none" else {}
    looks |= {"path": ""} if settings.path.casefold() in map(str.casefold, barred) else {}
    looks |= {"wedges": ""} if settings.wedges.casefold() in map(str.casefold, barred) else {}
    for name in barred:
        if name in (settings.path, settings.wedges, settings.colour.partition(":")[2]):
            disclosure.notices[f"The map does not use {name}, which reads as sentences."] = None
    return looks
