"""Changes of settings: in words, and what one change does to other settings."""

from typing import Any, NamedTuple

from splogcore.reading.passages import PASSAGE_NUMBER
from splogcore.settings.declared import RECIPE, SETTINGS, TURNS, Settings, defaults_of

_OF_THE_TABLE = ("sheet", "header_row", "separator", "encoding")  # these decide its columns
NAMING_POINTS = ("ids", "hold_out", "toward", "hidden_documents")


class Difference(NamedTuple):
    text: str
    help: str
    dropping: dict[str, Any]  # the changes that take it back


def described(name: str, value: Any) -> str:
    setting = SETTINGS[name]
    is_unset = value in (None, "", ()) and value == setting.default
    return f"{setting.title}: {'not set' if is_unset else setting.kind.describe(value)}"


def differences(settings: Settings, defaults: Settings) -> dict[str, Difference]:
    """What sets `settings` apart from a corpus's defaults, each with the way to drop it."""
    found = {}
    for name, value in settings.differences(defaults).items():
        if SETTINGS[name].stage == RECIPE and settings.preset not in (None, defaults.preset):
            text = f"Preset: {settings.preset}"
            found["preset"] = Difference(text, "All six steps at once.", defaults.of(RECIPE))
        else:
            names = [name, "rotate_dimensions", "axes"] if name in TURNS else [name]
            dropping = {one: getattr(defaults, one) for one in names}
            found[name] = Difference(described(name, value), SETTINGS[name].help, dropping)
    return found


def naming_of(settings: Settings) -> dict[str, Any]:
    """Give the settings that decide which id each document has."""
    names = (*_OF_THE_TABLE, "id_column", "matrix", "transpose")
    return {name: getattr(settings, name) for name in names}


def outdated(before: Settings, after: Settings) -> dict[str, Any]:
    """The changes that drop what named things in `before` that are other things in `after`."""
    changed = after.differences(before)
    changes = defaults_of("text_column", "id_column") if changed.keys() & _OF_THE_TABLE else {}
    if "split" in changed:  # the third passage is another text now
        for name in NAMING_POINTS:
            changes[name] = tuple(
                one for one in getattr(after, name) if not PASSAGE_NUMBER.search(one)
            )
    return {
        n: value for n, value in changes.items() if n not in changed and value != vars(after)[n]
    }
