"""Settings <-> their part of project.json. These names are released: never change one."""

from typing import Any

from splogcore.counting.languages import LANGUAGES
from splogcore.counting.rules import UNITS, chosen_language, chosen_stop_words, ngram_range
from splogcore.counting.signatures import ROWS
from splogcore.latent.planes import ROTATIONS
from splogcore.latent.scales import SCALES
from splogcore.latent.view import FLIPS, POINTS
from splogcore.saving.project.shapes import (
    POSITIVE,
    SWITCH,
    TEXT,
    list_of,
    one_of,
    optional,
    record,
    whole,
)
from splogcore.saving.settings import Settings
from splogcore.transform.steps import STEPS
from splogcore.values.corpus import Corpus

_TEXTS, _PAIR = list_of(TEXT), list_of(whole(1), 2)
_COUNTING = {
    # Never another string: `count` would take it for a path on the machine that opens the file.
    "stop_words": lambda value: value if value == "none" else _TEXTS(value),
    "language": one_of(LANGUAGES),
    **dict.fromkeys(["min_docs", "max_terms"], whole(1)),
    **dict.fromkeys(["numbers", "keep_negations", "stem"], SWITCH),
    "ngrams": lambda value: ngram_range(_PAIR(value)),
    "unit": one_of(UNITS),
    "rows": one_of(ROWS),
    "hold_out": _TEXTS,
}
_RECIPE = {step.name: one_of(step.names) for step in STEPS} | {"exponent": POSITIVE}
_VIEW = {
    "groups": optional(whole(2)),
    "toward": _TEXTS,
    "separate": TEXT,
    "rotate": one_of(["", *ROTATIONS]),
    "rotate_dimensions": whole(2),
    "axes": _PAIR,
    "flip": one_of(FLIPS),  # after the axes, which it mirrors
    "points": one_of(POINTS),
    "scale": one_of(SCALES),
    "colour": TEXT,
    "label": TEXT,
    **dict.fromkeys(["show_labels", "with_terms", "with_umap"], SWITCH),
}
SHAPES = {
    "counting": record(_COUNTING, whole=False),
    "counted_with": optional(record({"language": one_of(LANGUAGES), "stop_words": _TEXTS})),
    "recipe": record(_RECIPE),
    "dimensions": optional(whole(1)),
    "view": record(_VIEW, whole=False),
}


def entries_of(settings: Settings, corpus: Corpus) -> dict[str, Any]:
    """The reading options are left out: the corpus is saved with them applied."""
    counting = {name: one for name, one in settings.counting.items() if name in _COUNTING}
    used = None
    if corpus.table:
        counting = {name: one for name, one in counting.items() if name == "hold_out"}
    else:
        used = _resolved(counting, corpus)
        given = counting.get("stop_words", "auto")
        if given == "auto":
            counting.pop("stop_words", None)
        elif isinstance(given, str) and given != "none":  # a language, or a file
            counting |= used
        if "language" in counting:
            counting["language"] = used["language"]
        if "ngrams" in counting:
            counting["ngrams"] = ngram_range(counting["ngrams"])
    return {
        "counting": counting,
        "counted_with": used,
        "recipe": settings.steps,
        "dimensions": settings.dimensions,
        "view": {name: getattr(settings, name) for name in _VIEW},
    }


def settings_from(entries: dict[str, Any], corpus: Corpus) -> Settings:
    settings = Settings(steps=entries["recipe"], dimensions=entries["dimensions"])
    for name, value in entries["counting"].items():
        settings.set_counting(name, value)
    for name in _VIEW:
        if name in entries["view"]:
            setattr(settings, name, entries["view"][name])
    # A later release may guess another language, or list other stop words. The map must not move.
    used = entries["counted_with"]
    for name in ("language", "stop_words"):
        if used and not corpus.table and _resolved(settings.counting, corpus)[name] != used[name]:
            settings.counting[name] = used[name]
    return settings


def _resolved(counting: dict[str, Any], corpus: Corpus) -> dict[str, Any]:
    given = counting.get("stop_words", "auto")
    language = chosen_language(counting.get("language"), given, corpus.texts)
    words = chosen_stop_words(given, language, counting.get("keep_negations", False))
    return {"language": language, "stop_words": words}
