"""Settings <-> their part of a project's manifest. docs/project-file.md gives the format."""

import json
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from splogcore.counting.rules import chosen_language, chosen_stop_words
from splogcore.reading.project_file import SavedProject, refusing_damage
from splogcore.settings.declared import SETTINGS, THEMING, Settings, Stage, names_of
from splogcore.values.corpus import Corpus

# The reading settings are left out: the corpus is saved with them applied.
_OF_THE_VIEW = Stage.GROUP, Stage.TURN, Stage.VIEW, Stage.LOOK
# Written only when they are set, so that a release without them still opens a plane's project.
_OF_THEMES = ("layout", *THEMING)
_RESOLVED = ("language", "stop_words")


def entries_of(settings: Settings, corpus: Corpus) -> dict[str, Any]:
    counting, used = settings.arguments(Stage.COUNT), None
    if corpus.table:
        counting = {name: value for name, value in counting.items() if name == "hold_out"}
    else:
        used = _resolved(settings, corpus)
        if isinstance(settings.stop_words, str) and settings.stop_words not in ("auto", "none"):
            counting |= used  # a language's list, or a file's, travels inside
    chosen = settings.arguments(*_OF_THE_VIEW)
    view = settings.of(*_OF_THE_VIEW).items()
    return {
        "counting": counting,
        "counted_with": used,
        "recipe": settings.of(Stage.RECIPE),
        **settings.of(Stage.FIT),
        "view": {name: value for name, value in view if name in chosen or name not in _OF_THEMES},
    }


def settings_of(saved: SavedProject) -> Settings:
    """A setting that the file does not mention is at its declared default."""
    from pydantic import create_model

    with refusing_damage(saved.name):
        resolved: Any = create_model("CountedWith", **_shapes(*_RESOLVED))
        shape = create_model(
            "Choices",
            counting=create_model("Counting", **_shapes(*names_of(Stage.COUNT))),
            counted_with=resolved | None,
            recipe=create_model("Recipe", **_shapes(*names_of(Stage.RECIPE))),
            view=create_model("View", **_shapes(*names_of(*_OF_THE_VIEW))),
            **_shapes(*names_of(Stage.FIT)),
        )
        entries = dict(
            shape.model_validate_json(json.dumps(saved.choices), strict=True, extra="forbid")
        )
    used = dict(entries.pop("counted_with") or {})
    for section in ("counting", "recipe", "view"):
        entries |= dict(entries.pop(section))
    settings = Settings(**entries)
    # A later release may guess another language, or list other stop words. The map must not move.
    for name, value in used.items():
        if not saved.corpus.table and _resolved(settings, saved.corpus)[name] != value:
            settings = replace(settings, **{name: value})
    return settings


def _shapes(*names: str) -> dict[str, Any]:
    from pydantic import AfterValidator

    types = Settings.__annotations__
    return {
        name: (
            Annotated[types[name], AfterValidator(partial(_checked, name))],
            getattr(Settings, name),
        )
        for name in names
    }


def _checked(name: str, value: Any) -> Any:
    """A project may come from anyone, so it may hold only what a link could: never a path."""
    setting = SETTINGS[name]
    if value == setting.default:
        return value
    parsed = setting.kind.parse(setting.kind.spell(value))
    if type(parsed) is not type(value):
        raise ValueError(value)
    return parsed


def _resolved(settings: Settings, corpus: Corpus) -> dict[str, Any]:
    language = chosen_language(settings.language, settings.stop_words, corpus.texts)
    words = chosen_stop_words(settings.stop_words, language, settings.keep_negations)
    return dict(zip(_RESOLVED, (language, words), strict=True))
