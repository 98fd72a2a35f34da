"""Snowball stems, and the real word that stands for each."""

from collections.abc import Mapping, Sequence

import snowballstemmer

from splogcore.counting.languages import LANGUAGES


def can_stem(language: str) -> bool:
    return LANGUAGES[language].lower() in snowballstemmer.algorithms()


def stems_of(terms: Sequence[str], language: str) -> list[str]:
    """Each term with every word in it stemmed."""
    stemmer = snowballstemmer.stemmer(LANGUAGES[language].lower())  # one is not safe to share
    stemmer.maxCacheSize = 0

    def stem(word: str) -> str:
        return word if word.startswith(("#", "@")) else stemmer.stemWord(word) or word

    return [" ".join(map(stem, term.split(" "))) for term in terms]


def commonest_forms(uses: Mapping[str, int], language: str) -> dict[str, str]:
    """For each word, the commonest word with its stem; the shortest, then first, in a tie."""
    ranked = sorted(uses, key=lambda word: (-uses[word], len(word), word))
    leaders: dict[str, str] = {}
    stems = stems_of(ranked, language)
    return {word: leaders.setdefault(stem, word) for word, stem in zip(ranked, stems, strict=True)}
