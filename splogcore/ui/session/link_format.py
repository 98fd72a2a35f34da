"""Settings <-> the query of a link. These names and spellings are released: never change one."""

import base64
import json
import math
import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, astuple, replace
from typing import Any, NamedTuple

from splogcore.counting.languages import LANGUAGES
from splogcore.counting.rules import UNITS, ngram_range
from splogcore.counting.signatures import ROWS
from splogcore.latent.planes import ROTATIONS
from splogcore.latent.scales import SCALES
from splogcore.latent.view import FLIPS, POINTS
from splogcore.reading.filters import parse_conditions, spelled
from splogcore.saving.settings import Settings, preset_steps
from splogcore.transform.recipe import PRESETS, Recipe
from splogcore.transform.steps import STEPS
from splogcore.values.wording import shortened

MOST_DIMENSIONS, MOST_GROUPS = 500, 40
_PACKED = "~"  # starts a list that is compressed, or that holds a | or a ~
_LONGEST_PLAIN, _LONGEST_UNPACKED = 300, 20_000_000


class Spelling(NamedTuple):
    parse: Callable[[str], Any]  # raises ValueError
    spell: Callable[[Any], str] = str


def one_of(choices: Iterable[Any]) -> Spelling:
    def parse(text: str) -> Any:
        for choice in choices:
            if _spelled(choice) == text:
                return choice
        raise ValueError(text)

    return Spelling(parse, _spelled)


def _spelled(value: object) -> str:
    return str(int(value) if isinstance(value, bool) else value)


def _whole(least: int, most: float = math.inf) -> Spelling:
    def parse(text: str) -> int:
        if not least <= int(text) <= most:
            raise ValueError(text)
        return int(text)

    return Spelling(parse)


def _positive(text: str) -> float:
    if not 0.01 <= float(text) < math.inf:
        raise ValueError(text)
    return float(text)


def _axes(text: str) -> tuple[int, int]:
    across, up = map(_whole(1, MOST_DIMENSIONS).parse, text.split(","))
    if across == up:
        raise ValueError(text)
    return across, up


def _joined(items: Iterable[str]) -> str:
    items = list(items)
    plain = "|".join(items)
    if len(plain) <= _LONGEST_PLAIN and _split(plain.replace(_PACKED, "")) == tuple(items):
        return plain
    packed = zlib.compress(json.dumps(items, separators=(",", ":")).encode(), 9)
    return _PACKED + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def _split(text: str) -> tuple[str, ...]:
    if not text.startswith(_PACKED):
        return tuple(text.split("|")) if text else ()
    try:
        packed = base64.urlsafe_b64decode(text[1:] + "==")
        items = json.loads(zlib.decompressobj().decompress(packed, _LONGEST_UNPACKED))
    except (zlib.error, RecursionError) as error:
        raise ValueError(text) from error
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise ValueError(text)
    "".join(items).encode()  # refuses half a surrogate pair
    return tuple(items)


def _conditions(text: str) -> tuple[str, ...]:
    return tuple(map(spelled, parse_conditions(_split(text))))


def _optional(spelling: Spelling, unset: object = None) -> Spelling:
    """An empty value unsets what the sample or the project had set."""
    return Spelling(
        lambda text: spelling.parse(text) if text else unset,
        lambda value: (
            "" if value == unset and type(value) is type(unset) else spelling.spell(value)
        ),
    )


def _recipe(text: str) -> str | Recipe:
    """A preset, "own" for the one in the settings, or every step in order."""
    if text in ("own", *PRESETS):
        return text
    steps: dict[str, Any] = dict(zip(asdict(Recipe()), text.split(","), strict=True))
    steps["exponent"] = _positive(steps["exponent"])
    return Recipe(**steps)


def _commas(numbers: Iterable[int]) -> str:
    return ",".join(map(str, numbers))


TEXT, SWITCH, LIST = Spelling(str), one_of([False, True]), Spelling(_split, _joined)
RECIPE = Spelling(_recipe, lambda r: r if isinstance(r, str) else ",".join(map(str, astuple(r))))
_READING = {
    "text_columns": LIST,
    **dict.fromkeys(["id_column", "encoding", "separator", "sheet"], _optional(TEXT)),
    "header_row": _optional(_whole(0)),
    "split": _optional(Spelling(lambda text: int(text) if text.isdecimal() else text)),
    "matrix": _optional(SWITCH),
    "transpose": SWITCH,
    "drop_duplicates": SWITCH,
    "where": Spelling(
        lambda text: parse_conditions(_split(text)), lambda where: _joined(map(spelled, where))
    ),
    "ids": LIST,
}
_COUNTING = {
    # Only "none" or a list: to `count`, any other string could be a path on the server.
    "stop_words": Spelling(
        lambda text: text if text == "none" else _split(text),
        lambda words: words if isinstance(words, str) else _joined(words or [" "]),
    ),
    "language": one_of(LANGUAGES),
    **dict.fromkeys(["min_docs", "max_terms"], _whole(1, 10**9)),
    **dict.fromkeys(["numbers", "keep_negations", "stem"], SWITCH),
    "ngrams": Spelling(lambda text: ngram_range([*map(int, text.split(","))]), _commas),
    "unit": one_of(UNITS),
    "rows": one_of(ROWS),
    "hold_out": Spelling(_conditions, _joined),
}
_STEPS = {step.name: one_of(step.names) for step in STEPS} | {"exponent": Spelling(_positive)}
_VIEW = {
    "dimensions": _optional(_whole(1, MOST_DIMENSIONS)),
    "groups": _optional(_whole(2, MOST_GROUPS)),
    "toward": LIST,
    "separate": TEXT,
    "rotate": one_of(["", *ROTATIONS]),
    "rotate_dimensions": _whole(2, MOST_DIMENSIONS),
    "axes": Spelling(_axes, _commas),
    "flip": one_of(FLIPS),  # after the axes, which it mirrors
    "points": one_of(POINTS),
    "scale": one_of(SCALES),
    "colour": TEXT,
    "label": TEXT,
    **dict.fromkeys(["show_labels", "with_terms", "with_umap"], SWITCH),
}
_SPELLINGS = {
    **_READING,
    **{name: _optional(spelling) for name, spelling in _COUNTING.items()},
    "preset": one_of(PRESETS),
    **_STEPS,
    **_VIEW,
}
NAMES = tuple(name.replace("_", "-") for name in _SPELLINGS)


def query_of(settings: Settings, base: Settings) -> dict[str, str]:
    """What `apply` needs to turn `base` into `settings`."""
    ours, theirs = _values(settings), _values(base)
    theirs["flip"] = replace(base, axes=settings.axes).flip
    changed = {name: value for name, value in ours.items() if value != theirs[name]}
    if settings.preset and changed.keys() & _STEPS.keys() - {"exponent"}:
        changed = {name: value for name, value in changed.items() if name not in _STEPS}
        changed["preset"] = settings.preset
    return {name.replace("_", "-"): _SPELLINGS[name].spell(v) for name, v in changed.items()}


def apply(query: Mapping[str, str], settings: Settings) -> list[str]:
    """Change `settings` as `query` says. Returns the parts of it that made no sense."""
    refused = []
    for key, (name, spelling) in zip(NAMES, _SPELLINGS.items(), strict=True):
        if key in query:
            try:
                _set(settings, name, spelling.parse(query[key]))
            except ValueError:
                refused.append(f"{key}={shortened(query[key])}")
    return refused


def _values(settings: Settings) -> dict[str, Any]:
    return {
        **{name: getattr(settings.reading, name) for name in _READING},
        **{name: settings.counting.get(name) for name in _COUNTING},
        **settings.steps,
        **{name: getattr(settings, name) for name in _VIEW},
    }


def _set(settings: Settings, name: str, value: Any) -> None:
    if name in _READING:
        settings.reading = replace(settings.reading, **{name: value})
    elif name in _COUNTING:
        settings.set_counting(name, value)
    elif name == "preset":
        settings.steps = preset_steps(value)
    elif name in _STEPS:
        settings.steps[name] = value
    else:
        setattr(settings, name, value)
