"""The maps that the next toggle could give, for ui/assets/foresight.js to show at once."""

from copy import deepcopy
from typing import Any

from splogcore.figures.map_scene import MOST_IN_SVG
from splogcore.settings.declared import KEPT, SETTINGS, Stage, defaults_of, names_of
from splogcore.study.stages import is_large
from splogcore.ui.serving.memory import QUEUE
from splogcore.ui.session.state import Session
from splogcore.ui.shared import map_component
from splogcore.ui.work import ShownMap
from splogcore.values.arrays import fingerprint_of
from splogcore.values.messages import SplogError

_MOST_POINTS = 20_000  # in a map that the browser keeps


def basis_of(session: Session, picture: ShownMap, is_whole: bool) -> dict[str, Any] | None:
    """Say which recipe a scene is of, and all else that it rests on. Some cannot be foreseen.

    One that `is_whole` rests on every dimension, and so can be kept.
    """
    settings = session.settings
    has_more = settings.with_umap or settings.with_terms or settings.path or settings.colour == KEPT
    if has_more or len(picture.view.ids) > _MOST_POINTS or session.lacks_vectors_for:
        return None
    others = settings.changed(**defaults_of(*names_of(Stage.RECIPE)))
    rest = session.findings.fingerprint, session.findings.theme_names, session.is_presenting
    is_cheap = not is_large(picture.space.counts) and (
        len(picture.view.ids) <= MOST_IN_SVG or bool(picture.view.wedges)
    )
    session.foresee = _foreseen
    return {
        "base": fingerprint_of(session.key, others, *rest),
        "recipe": settings.of(Stage.RECIPE),
        "heard": session.last_click,
        "isWhole": is_whole,
        "mayFetch": is_cheap,
    }


def _foreseen(session: Session, step: str, option: str) -> dict[str, Any]:
    """Pack the scene that this toggle would give. The visitor's study stays as it is."""
    if step not in names_of(Stage.RECIPE):
        return {}
    try:
        change = {step: SETTINGS[step].kind.parse(option)}
        study, chosen = session.study.changed(**change), session.settings.changed(**change)
        if is_large(study.counts()):
            return {}
        key = *study.key(Stage.VIEW), "foreseen"
        QUEUE.get(key, study.view, is_large=True, keep=False, is_spare=True)
        steadier = deepcopy(session.steadier)
        study = steadier.numbered(study, chosen) if chosen.has_themes else study
        view = steadier.steadied(study.view(), chosen, session.last_view)
        picture = ShownMap(study, study.space(), view)
    except (SplogError, ValueError, MemoryError):  # the page will say why, if it is asked
        return {}
    if not (note := basis_of(session, picture, is_whole=False)):
        return {}
    scene = map_component.scene_of(session, picture.space, picture.view, picture.identity)
    return scene | {"key": "map", "foresight": note | {"recipe": chosen.of(Stage.RECIPE)}}
