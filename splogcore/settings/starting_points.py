"""A counting and a recipe that go together, and the choice of one for a new corpus."""

from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np

from splogcore.counting.languages import LANGUAGES
from splogcore.counting.word_forms import can_stem, has_dictionary
from splogcore.reading.passages import segments
from splogcore.settings.declared import RECIPE, Settings, defaults_of, preset_steps
from splogcore.transform.recipe import Recipe
from splogcore.values.arrays import evenly
from splogcore.values.corpus import Corpus

TOPICS, STYLE, SHORT_ANSWERS = "Topics", "Style", "Short answers"
STYLE_COUNTING = {"stop_words": "none", "max_terms": 100}
# The other counting settings are about the corpus, and not about the question.
_COUNTING = ("stem", "lemmas", "numbers", "min_docs", "max_terms", "ngrams", "unit")
_SHORT, _FEWEST_SHORT = 40, 30  # words; texts
_LONG, _MOST_LONG = 2_000, 50
_PASSAGES, _MOST_PASSAGES = (200, 500, 1_000), 10_000
_TEXTS_MEASURED, _CHARACTERS_MEASURED = 500, 2_000


def merging(language: str) -> dict[str, bool]:
    """Give the settings that merge word forms: by a dictionary, wherever there is one."""
    by_dictionary = has_dictionary(language)
    return {"lemmas": by_dictionary, "stem": not by_dictionary and can_stem(language)}


class StartingPoint(NamedTuple):
    explanation: str
    choices: dict[str, Any]
    merges: bool = False  # word forms, even in English

    def changes(self, stop_words: str | tuple[str, ...], language: str) -> dict[str, Any]:
        """Give its settings. The visitor's own `stop_words` stay wherever any are left out."""
        usual = defaults_of(*_COUNTING) | {"stop_words": stop_words} | Settings().of(RECIPE)
        is_inflected = language != "en" and self.choices.get("stop_words") != "none"
        return usual | (merging(language) if self.merges or is_inflected else {}) | self.choices


STARTING_POINTS = {
    TOPICS: StartingPoint(
        "What the texts are about. Little words go, and rarer words count for more.",
        preset_steps("balanced"),
    ),
    STYLE: StartingPoint(
        "Who wrote them. Only the commonest 100 words count, little words included.",
        STYLE_COUNTING | preset_steps("style"),
    ),
    SHORT_ANSWERS: StartingPoint(
        "For surveys and posts. Word forms merge, and each answer counts equally.",
        asdict(Recipe(distortion="binary", weight="idf", length="l2", demean="both")),
        merges=True,
    ),
}


def has_short_texts(corpus: Corpus) -> bool:
    return len(corpus) >= _FEWEST_SHORT and not corpus.table and _usual_words(corpus) <= _SHORT


def suited_start(corpus: Corpus, language: str, split: object) -> tuple[dict[str, Any], str]:
    """Choose the settings that suit new texts, and say so in a sentence if they are not plain."""
    is_short = has_short_texts(corpus)
    changes = STARTING_POINTS[SHORT_ANSWERS if is_short else TOPICS].changes("auto", language)
    said = ["read as short answers"] if is_short else []
    may_cut = len(corpus) <= _MOST_LONG and not (split or corpus.split or corpus.vectors)
    if may_cut and (words := _usual_words(corpus)) >= _LONG:
        fitting = (size for size in _PASSAGES if words * len(corpus) / size <= _MOST_PASSAGES)
        changes["split"] = next(fitting, _PASSAGES[-1])
        said.append(f"cut into passages of {changes['split']:,} words")
    if changes["lemmas"] or changes["stem"]:
        forms = "word forms" if language == "en" else f"{LANGUAGES[language]} word forms"
        how = f"{', '.join(said)}," if said else "read"
        return changes, f"The texts were {how} with {forms} merged."
    return changes, f"The texts were {said[0]}." if said else ""


def _usual_words(corpus: Corpus) -> float:
    """Estimate the median number of words, also in a script that has no spaces."""
    by_length = np.argsort(np.fromiter(map(len, corpus.texts), np.intp), kind="stable")
    words = []
    for row in by_length[evenly(len(corpus), _TEXTS_MEASURED)].tolist():
        opening = (text := corpus.texts[row])[:_CHARACTERS_MEASURED]
        counted = sum(part[:1].isalnum() for part in segments(opening))
        words.append(counted * len(text) / max(len(opening), 1))
    return float(np.median(words))
