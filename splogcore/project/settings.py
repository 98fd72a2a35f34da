"""Settings <-> their part of a project's manifest. docs/project-file.md gives the format."""

import json
from dataclasses import replace
from functools import cache, partial
from typing import Annotated, Any

from splogcore.counting.stop_words import chosen_language, chosen_stop_words
from splogcore.project.opening import SavedProject, refusing_damage
from splogcore.settings.declared import (
    NARROWING,
    SETTINGS,
    Settings,
    Stage,
    defaults_of,
    names_of,
)
from splogcore.values.corpus import Corpus

_SECTIONS = {
    "reading": NARROWING,
    "counting": names_of(Stage.COUNT),
    "recipe": names_of(Stage.RECIPE),
    "view": names_of(*(stage for stage in Stage if stage > Stage.FIT)),
}
_RESOLVED = ("language", "stop_words")
# A project writes every setting. One that it lacks is from before that, or before the setting was
# there, and is as Splog then did it. Add to this when a default changes; never change an entry.
_WHEN_ABSENT: dict[str, Any] = {"remove": (), "keep_negations": None, "copies": "each"}
_ONLY_FOR_TEXT = defaults_of(*{*names_of(Stage.COUNT)} - {"hold_out"})


def entries_of(settings: Settings, corpus: Corpus) -> dict[str, Any]:
    """`corpus` is the one that these settings count."""
    if corpus.table:
        return plain_entries(replace(settings, **_ONLY_FOR_TEXT)) | {"counted_with": None}
    entries, used = plain_entries(settings), _resolved(settings, corpus)
    if isinstance(settings.stop_words, str) and settings.stop_words not in ("auto", "none"):
        entries["counting"] |= used  # a language's list, or a file's, travels inside
    return entries | {"counted_with": used}


def plain_entries(settings: Settings) -> dict[str, Any]:
    sections = {
        section: {name: getattr(settings, name) for name in names}
        for section, names in _SECTIONS.items()
    }
    return sections | settings.of(Stage.FIT)


def settings_from(choices: dict[str, Any]) -> tuple[Settings, dict[str, Any]]:
    """Also what they came to when they were saved."""
    checked = _shape().model_validate_json(json.dumps(choices), strict=True, extra="forbid")
    entries = dict(checked)
    used = dict(entries.pop("counted_with") or {})
    for section in _SECTIONS:
        entries |= dict(entries.pop(section))
    return Settings(**entries), used


@cache
def _shape() -> Any:
    from pydantic import create_model

    sections: dict[str, Any] = {
        section: create_model(section, **_shapes(*names)) for section, names in _SECTIONS.items()
    }
    sections["reading"] = sections["reading"], sections["reading"]()  # version 1 has none
    resolved: Any = create_model("CountedWith", **_shapes(*_RESOLVED))
    fit = _shapes(*names_of(Stage.FIT))
    return create_model("Choices", counted_with=(resolved | None, None), **sections, **fit)


def settings_of(saved: SavedProject) -> Settings:
    with refusing_damage(saved.name):
        settings, used = settings_from(saved.choices)
    if saved.corpus.table:
        return replace(settings, **_ONLY_FOR_TEXT)
    # A later release may guess another language, or list other stop words. The map must not move.
    for name, value in used.items():
        if _resolved(settings, saved.corpus)[name] != value:
            settings = replace(settings, **{name: value})
    return settings


def _shapes(*names: str) -> dict[str, Any]:
    from pydantic import AfterValidator

    types = Settings.__annotations__
    return {
        name: (
            Annotated[types[name], AfterValidator(partial(_checked, name))],
            _WHEN_ABSENT.get(name, getattr(Settings, name)),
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
    mixed = () if settings.language else corpus.texts
    words = chosen_stop_words(settings.stop_words, language, settings.keep_negations, mixed)[0]
    return dict(zip(_RESOLVED, (language, words), strict=True))
