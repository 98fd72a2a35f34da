"""A counting and a recipe that go together."""

from dataclasses import asdict
from typing import Any, NamedTuple

from splogcore.counting.word_forms import has_dictionary
from splogcore.settings.declared import COUNT, RECIPE, Settings, preset_steps
from splogcore.transform.recipe import Recipe

STYLE_COUNTING = {"stop_words": "none", "max_terms": 100}
# These are about the corpus, not about the question.
_KEPT = (
    "language",
    "rows",
    "hold_out",
    "ignore",
    "copies",
    "remove",
    "remove_pattern",
    "keep",
    "keep_names",
    "model",
    "features",
    "terms",
    "only",
)


def merging(language: str) -> dict[str, bool]:
    """Give the settings that merge word forms: by a dictionary, wherever there is one."""
    return {"lemmas": has_dictionary(language), "stem": not has_dictionary(language)}


class StartingPoint(NamedTuple):
    explanation: str
    choices: dict[str, Any]

    def changes(self, stop_words: str | tuple[str, ...]) -> dict[str, Any]:
        """Give its settings. The visitor's own `stop_words` stay wherever any are left out."""
        usual = {n: value for n, value in Settings().of(COUNT, RECIPE).items() if n not in _KEPT}
        return usual | {"stop_words": stop_words} | self.choices


STARTING_POINTS = {
    "Topics": StartingPoint(
        "What the texts are about: function words go, and rarer words count for more.",
        preset_steps("balanced"),
    ),
    "Style": StartingPoint(
        "Who wrote them: the commonest 100 terms, function words included.",
        STYLE_COUNTING | preset_steps("style"),
    ),
    "Short answers": StartingPoint(
        "Surveys and posts: word forms merge, and each answer counts equally.",
        {"stem": True}
        | asdict(Recipe(distortion="binary", weight="idf", length="l2", demean="both")),
    ),
}
