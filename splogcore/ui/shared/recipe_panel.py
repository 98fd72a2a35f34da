"""The starting point, the features and the six steps, as one component: ui/assets/recipe.js.

Streamlit's widgets would each send their value with every click, and a value that the browser has
yet to replace would undo a quick toggle. This sends only the clicks, until they are heard.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from splogcore.settings.declared import SETTINGS, Stage, names_of, preset_steps
from splogcore.settings.starting_points import STARTING_POINTS, has_short_texts
from splogcore.transform.option import Step
from splogcore.transform.recipe import PRESETS
from splogcore.transform.side_by_side import FOR_WORDS_ONLY
from splogcore.transform.steps import STEPS
from splogcore.ui import components, embedding, work
from splogcore.ui.session.state import Session
from splogcore.values.messages import SplogError
from splogcore.values.vectors import BOTH, VECTORS, WORDS

_ALWAYS_IN_SIGHT = ("distortion", "demean")
_OWN = "Your own mix"
_FEATURES = {
    WORDS: "Texts are alike if they share words.",
    VECTORS: "Texts are alike if a model takes them to mean alike. Words only name things.",
    BOTH: "Shared words and a model's meaning have an equal say.",
}


def draw(session: Session) -> None:
    components.mount("recipe", "recipe", _described(session), clicks=partial(take_clicks, session))


def take_clicks(session: Session, clicks: Iterable[tuple[int, str, str]]) -> None:
    """Apply each click once and in order, however often it is sent."""
    with session.clicking:  # Streamlit starts a run without waiting for the last one to stop
        for number, name, value in clicks:
            if number > session.last_click:
                session.last_click = number
                with suppress(ValueError, KeyError):  # no page of ours sends such a click
                    _apply(session, name, str(value))


def _apply(session: Session, name: str, value: str) -> None:
    if name == "start":
        session.change(**_starts(session)[value])
    elif name == "preset":
        session.change(**preset_steps(value))
    elif name == "model":
        embedding.accept(session)
    elif name in ("features", *names_of(Stage.RECIPE)):
        session.change(**{name: SETTINGS[name].kind.parse(value)})


def _starts(session: Session) -> dict[str, dict[str, Any]]:
    language, stop_words = session.study.language(), session.own_stop_words
    return {name: one.changes(stop_words, language) for name, one in STARTING_POINTS.items()}


def _described(session: Session) -> dict[str, Any]:
    settings, study = session.settings, session.study
    values = settings.of(Stage.RECIPE) | {"preset": settings.preset or ""}
    rows: list[dict[str, Any]] = []
    has_vectors = bool(settings.model or settings.vectors)
    with suppress(SplogError), work.showing_progress():  # the page will say why it cannot be read
        corpus = study.corpus()
        has_vectors = has_vectors or bool(corpus.vectors)
        if not corpus.table:
            starts = _starts(session).items()
            same = (name for name, changes in starts if settings.changed(**changes) == settings)
            values["start"] = next(same, "")
            about = {name: point.explanation for name, point in STARTING_POINTS.items()}
            rows.append(_row("start", "Start from", about, is_menu=True))
        rows += _offer(session, has_vectors)
    if has_vectors or settings.features:
        values["features"] = settings.features or BOTH
        rows.append(_row("features", "Mapped by", _FEATURES))
    usual = session.source.defaults
    presets = {name: preset.explanation for name, preset in PRESETS.items()}
    rows.append(_row("preset", "Preset", presets, is_menu=True, usual=None))
    for step in STEPS:
        folded = {} if step.name in _ALWAYS_IN_SIGHT else {"usual": getattr(usual, step.name)}
        rows.append(_step(step, values.get("features", WORDS) != WORDS) | folded)
    return {"rows": rows, "values": values, "heard": session.last_click}


def _row(name: str, title: str, about: dict[str, str], **more: Any) -> dict[str, Any]:
    """Describe a choice. One with a `usual` value is folded away while it has that value."""
    options = [{"name": option, "about": text} for option, text in about.items()]
    return {"name": name, "title": title, "options": options, "otherwise": _OWN, **more}


def _step(step: Step, has_vectors: bool) -> dict[str, Any]:
    row = _row(step.name, step.title, {one.name: one.explanation for one in step.options})
    for described, option in zip(row["options"], step.options, strict=True):
        described["hint"] = f"{option.explanation} A cell becomes: {option.formula}"
    remark = "It acts on the words only." if has_vectors and step.name in FOR_WORDS_ONLY else ""
    return row | {"hint": step.purpose, "remark": remark}


def _offer(session: Session, has_vectors: bool) -> list[dict[str, Any]]:
    """Offer a model: in sight for short texts, and otherwise among the further steps."""
    study = session.study
    if has_vectors and not session.lacks_vectors_for:
        return []
    offer = embedding.offer_for(study)
    if not offer or (has_vectors and study.source.embedded.can_embed(offer.model)):
        return []
    is_short = study.run(has_short_texts, study.corpus())
    size = f" (download {offer.megabytes} MB)" if offer.megabytes else ""
    lead = "Short texts share few words. " if is_short else ""
    about = f"{lead}A model can also match them by meaning. It runs here, and no text is sent."
    row = {"name": "model", "action": f"Use a model{size}", "remark": about, "hint": offer.model}
    return [row if is_short or has_vectors else row | {"usual": None}]
