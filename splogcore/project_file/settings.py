"""Settings <-> their part of a project's manifest. docs/project-file.md gives the format."""

import json
from collections.abc import Collection
from dataclasses import replace
from functools import cache, partial
from typing import Annotated, Any

from splogcore.counting.stop_words import chosen_language, chosen_stop_words
from splogcore.project_file.opening import SavedProject, refusing_damage
from splogcore.settings.declared import (
    BY_THEME,
    NARROWING,
    SETTINGS,
    Settings,
    Stage,
    defaults_of,
    names_of,
    naming_findings,
)
from splogcore.settings.kinds import COLUMN
from splogcore.values.corpus import Corpus
from splogcore.values.frames import THEME, own_column, unused_name

_SECTIONS = {
    "reading": NARROWING,
    "counting": names_of(Stage.COUNT),
    "recipe": names_of(Stage.RECIPE),
    "view": names_of(*(stage for stage in Stage if stage > Stage.FIT)),
}
_RESOLVED = ("language", "stop_words")
# A project writes every setting. One that it lacks is from before that, or before the setting was
# there, and is as Splog then did it. Add to this when a default changes.
_WHEN_ABSENT: dict[str, Any] = {"remove": (), "keep_negations": None, "copies": "each"}
_ONLY_FOR_TEXT = defaults_of(*{*names_of(Stage.COUNT)} - {"hold_out", "features"})


def entries_of(settings: Settings, corpus: Corpus) -> dict[str, Any]:
    """Give a project's entries for `settings`, which count `corpus`."""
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


def settings_from(
    choices: dict[str, Any], columns: Collection[str] = ()
) -> tuple[Settings, dict[str, Any]]:
    """Check stored settings. Also returns what the language and the stop words came to."""
    checked = _shape().model_validate_json(json.dumps(choices), strict=True, extra="forbid")
    entries = dict(checked)
    used = dict(entries.pop("counted_with") or {})
    for section in _SECTIONS:
        entries |= dict(entries.pop(section))
    groups, settings = entries.pop("groups"), Settings(**entries)
    return (_with_themes_for(groups, settings, columns) if groups else settings), used


def _with_themes_for(groups: int, settings: Settings, columns: Collection[str]) -> Settings:
    """Put themes in place of the k-means groups of versions 1 and 2, unless some were chosen."""
    column = unused_name("group", columns)
    theme = own_column(THEME, columns)
    instead = {"separate": theme, "look_past": theme, "colour": BY_THEME, "label": "", "path": ""}
    changes: dict[str, Any] = {
        name: value
        for name, value in instead.items()
        if getattr(settings, name) in (column, COLUMN + column)
    }
    conditions = settings.where + settings.hold_out + settings.group_a + settings.group_b
    if not (settings.themes or settings.theme or naming_findings(conditions, THEME)):
        changes |= {"themes": groups, "theme_numbers": ()}
    return replace(settings, **changes)


@cache
def _shape() -> Any:
    from pydantic import Field, create_model

    shapes = {section: _shapes(*names) for section, names in _SECTIONS.items()}
    shapes["view"]["groups"] = Annotated[int, Field(ge=2)] | None, None
    sections: dict[str, Any] = {name: create_model(name, **one) for name, one in shapes.items()}
    sections["reading"] = sections["reading"], sections["reading"]()  # version 1 has none
    resolved: Any = create_model("CountedWith", **_shapes(*_RESOLVED))
    fit = _shapes(*names_of(Stage.FIT))
    return create_model("Choices", counted_with=(resolved | None, None), **sections, **fit)


def settings_of(saved: SavedProject) -> tuple[Settings, tuple[str, ...]]:
    """Give a project's settings, and notices on any that now mean something else."""
    with refusing_damage(saved.name):
        settings, used = settings_from(saved.choices, saved.corpus.metadata.columns)
    notices = []
    if groups := saved.choices["view"].get("groups"):
        now = f"{settings.themes} themes" if settings.themes else "its themes"
        notices.append(f"{saved.name} had {groups} k-means groups. It opens with {now} instead.")
    if saved.corpus.table:
        return replace(settings, **_ONLY_FOR_TEXT), tuple(notices)
    # A later release may guess another language, or list other stop words. The map must not move.
    for name, value in used.items():
        if _resolved(settings, saved.corpus)[name] != value:
            settings = replace(settings, **{name: value})
    return settings, tuple(notices)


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
    """Check a stored value. A project may come from anyone, so it holds only what a link could."""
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
