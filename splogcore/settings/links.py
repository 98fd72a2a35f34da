"""Settings <-> the query of a link, which lists what differs from the corpus's defaults."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from splogcore.settings.declared import RECIPE, SETTINGS, Settings, dashed, names_of, preset_steps
from splogcore.settings.kinds import PACKED
from splogcore.values.messages import shortened

NAMES = {name: dashed(name) for name in SETTINGS}
TOO_LONG = PACKED  # stands for a list that was left out
_LONGEST_VALUE = 20_000  # servers refuse an address much longer than this


def query_of(settings: Settings, defaults: Settings) -> dict[str, str]:
    defaults = replace(defaults, flip=settings.mirroring(defaults.mirrored_axes).flip)
    changed, query = settings.differences(defaults), {}
    if settings.preset and changed.keys() & {*names_of(RECIPE)} - {"exponent"}:
        query["preset"] = settings.preset
        changed = settings.differences(replace(defaults, **preset_steps(settings.preset)))
    for name, value in changed.items():
        is_unset = value is None or (not value and value == SETTINGS[name].default == ())
        text = "" if is_unset else SETTINGS[name].kind.spell(value)
        query[NAMES[name]] = TOO_LONG if len(text) > _LONGEST_VALUE else text
    return query


def settings_in(query: Mapping[str, str], defaults: Settings) -> tuple[Settings, list[str]]:
    """Read a link's settings, and list the parts of `query` that made no sense."""
    changes: dict[str, Any] = {}
    refused = []
    for name, key in {"preset": "preset", **NAMES}.items():
        try:
            changes |= _changes(name, query[key]) if key in query else {}
        except ValueError:
            refused.append(f"{key}={shortened(query[key])}")
    settings = replace(defaults, **changes)
    # Unless the link says otherwise, an axis keeps its way round wherever it is put.
    return settings if "flip" in changes else settings.mirroring(defaults.mirrored_axes), refused


def _changes(name: str, text: str) -> dict[str, Any]:
    if name == "preset":
        return preset_steps(text)
    setting = SETTINGS[name]
    if not text:
        return {name: setting.default}
    if not setting.kind.is_offered(value := setting.kind.parse(text)):
        raise ValueError(text)
    return {name: value}
