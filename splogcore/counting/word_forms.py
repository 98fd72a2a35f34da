"""Merge the forms of a word: by a stemmer's rules, or by a dictionary of lemmas."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache, partial
from importlib.resources import files
from typing import Any

import snowballstemmer

from splogcore.counting.languages import LANGUAGES
from splogcore.counting.stop_words import NEGATIONS
from splogcore.counting.words import normalized
from splogcore.values.counts import TermRules

_MISTAKEN = {
    "determined": "determine",
    "determining": "determine",
    "gone": "go",
    "preferred": "prefer",
    "singing": "sing",
    "worse": "bad",
    **{word: word for word in ("bare", "capita", "outlay", "pending", "wales", "wicked")},
}
_DICTIONARY_CODES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs"}  # where they are not ours


def can_stem(language: str) -> bool:
    return LANGUAGES[language].lower() in snowballstemmer.algorithms()


@cache
def has_dictionary(language: str) -> bool:
    lists = files("simplemma.strategies.dictionaries").joinpath("data").iterdir()
    return _DICTIONARY_CODES.get(language, language) in {one.name.split(".")[0] for one in lists}


def keys_of(forms: Sequence[str], rules: TermRules) -> list[str]:
    """Give each form, or run of forms, a key that it shares with those that it merges with."""
    if rules.stem:
        return stems_of(forms, rules.language)
    if not rules.lemmas:
        return list(forms)
    # A counted stop word is a name, such as US, and no form of "we". Nor is "don't" one of "do".
    fixed = {*rules.stop_words, *NEGATIONS.get(rules.language, "").split()}
    fixed.update(name for _, name in rules.spellings)
    nouns = _as_set(rules.nouns)

    def lemma(word: str) -> str:
        written = word.capitalize() if word in nouns else word
        found = word if word in fixed else lemma_of(written, rules.language) or word
        # English function words are listed in all their forms, and AI is not short for "ain't".
        return word if rules.language == "en" and found in fixed else found

    return [" ".join(map(lemma, form.split(" "))) for form in forms]


def keys_of_terms(terms: Sequence[str], rules: TermRules) -> list[str]:
    """Do the same for counted terms. A lemma is its own key, even if it is another word's form."""
    return list(terms) if rules.lemmas else keys_of(terms, rules)


def terms_for(uses: Mapping[str, int], rules: TermRules) -> dict[str, str]:
    """Map each form to its lemma, or else to the commonest form with its stem."""
    ranked = sorted(uses, key=lambda word: (-uses[word], len(word), word))
    keys = dict(zip(ranked, keys_of(ranked, rules), strict=True))
    if rules.lemmas:
        return keys
    leaders: dict[str, str] = {}
    return {word: leaders.setdefault(stem, word) for word, stem in keys.items()}


def stems_of(terms: Sequence[str], language: str) -> list[str]:
    """Stem every word in each term."""
    stemmer = snowballstemmer.stemmer(LANGUAGES[language].lower())  # one is not safe to share
    stemmer.maxCacheSize = 0

    def stem(word: str) -> str:
        return word if word.startswith(("#", "@")) else stemmer.stemWord(word) or word

    return [" ".join(map(stem, term.split(" "))) for term in terms]


@lru_cache(200_000)
def lemma_of(word: str, language: str) -> str:
    """Look a word up. One that the dictionary lacks gives "", since a guess merges names too."""
    code = _DICTIONARY_CODES.get(language, language)
    found = _dictionary().get_lemma(word, code) if word else None
    if not found or (word.isalpha() and not found.isalpha()):
        return word.lower() if found else ""
    found = normalized(found, language)
    return _modern_english(word, found) if language == "en" else found


def _modern_english(word: str, lemma: str) -> str:
    """Mend the dictionary's old spellings, by which playing is a form of playe and not of play."""
    if len(word) <= 3 < len(lemma) - 1:  # it spells out abbreviations: cf is californium
        return word
    bare = lemma.removesuffix("e")
    if word == f"{bare}es" and bare.endswith(("ss", "x")):
        return bare
    if word in _MISTAKEN or bare == lemma or word not in (f"{bare}ed", f"{bare}ing"):
        return _MISTAKEN.get(word, lemma)
    look_up = partial(_dictionary().get_lemma, lang="en")
    is_verb = bare in (look_up(f"{bare}ed"), look_up(f"{bare}ing"))
    needs_no_e = bare.endswith(("w", "x", "y", "nk", "rk", "rd"))
    # The stemmer knows which need their e, as hope does beside hop.
    return bare if (is_verb or needs_no_e) and stems_of([word], "en") == [bare] else lemma


@cache
def _dictionary() -> Any:
    from simplemma.strategies import LOW_MEMORY_DICTIONARY_FACTORY, DictionaryLookupStrategy

    return DictionaryLookupStrategy(LOW_MEMORY_DICTIONARY_FACTORY)


@lru_cache(4)
def _as_set(words: tuple[str, ...]) -> frozenset[str]:
    return frozenset(words)
