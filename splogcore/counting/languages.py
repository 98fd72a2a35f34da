"""Stop words by language, and a guess at the language from them."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from splogcore.counting.english import FUNCTION_WORDS
from splogcore.counting.topical import TOPICAL_WORDS
from splogcore.counting.words import normalized, words_of

_NAMES = """
af Afrikaans, ar Arabic, hy Armenian, eu Basque, bn Bengali, br Breton, bg Bulgarian, ca Catalan,
zh Chinese, hr Croatian, cs Czech, da Danish, nl Dutch, en English, eo Esperanto, et Estonian,
fi Finnish, fr French, gl Galician, de German, el Greek, gu Gujarati, ha Hausa, he Hebrew,
hi Hindi, hu Hungarian, id Indonesian, ga Irish, it Italian, ja Japanese, ko Korean, ku Kurdish,
la Latin, lv Latvian, lt Lithuanian, ms Malay, mr Marathi, no Norwegian, fa Persian, pl Polish,
pt Portuguese, ro Romanian, ru Russian, sk Slovak, sl Slovenian, so Somali, st Sotho, es Spanish,
sw Swahili, sv Swedish, tl Tagalog, th Thai, tr Turkish, uk Ukrainian, ur Urdu, vi Vietnamese,
yo Yoruba, zu Zulu
"""
LANGUAGES = {code: name for code, name in map(str.split, _NAMES.split(","))}  # noqa: C416

_SAMPLED_TEXTS = 100
_SAMPLED_CHARACTERS = 20_000
# In the Latin alphabet, short words of one language turn up by chance in another's list.
# So it takes a few stop words that cover much of the text, or more that cover less.
_CONVINCING = ((3, 0.3), (8, 0.12))
_LAST_LATIN_LETTER = "\u024f"


def language_code(name: str) -> str | None:
    """The code for a language given by its code or English name, in any case."""
    wanted = name.strip().lower()
    return next((c for c, n in LANGUAGES.items() if wanted in (c, n.lower())), None)


@cache
def stop_words_of(language: str) -> frozenset[str]:
    if language == "en":
        return FUNCTION_WORDS
    import stopwordsiso

    borrowed = normalized("\n".join(stopwordsiso.stopwords(language))).split("\n")
    # A few entries are phrases, whose words are no stop words on their own.
    single = frozenset(entry.strip() for entry in borrowed if len(entry.split()) == 1)
    return single.difference(TOPICAL_WORDS.get(language, "").split())


def guess_language(texts: Sequence[str]) -> str:
    """The language whose stop words cover most of a sample of the text; English if none does."""
    # Sorted, so that the order of the documents cannot change the guess.
    chosen = sorted(texts)[:: max(1, len(texts) // _SAMPLED_TEXTS)]
    each = _SAMPLED_CHARACTERS // max(1, len(chosen))
    words = Counter(words_of(" ".join(text[:each] for text in chosen)))
    words = Counter({word: n for word, n in words.items() if not word[0].isdigit()})
    total = words.total()

    def covered(language: str) -> int:
        return sum(words[word] for word in stop_words_of(language) & words.keys())

    # Nothing else comes near this on English text, so the other lists need not be loaded.
    if covered("en") >= 0.25 * total:
        return "en"
    best = max(["en", *LANGUAGES], key=covered)
    hits = stop_words_of(best) & words.keys()
    if any(word[0] > _LAST_LATIN_LETTER for word in hits):
        return best
    is_convincing = any(
        len(hits) >= n and covered(best) >= share * total for n, share in _CONVINCING
    )
    return best if is_convincing and covered(best) >= 1.5 * covered("en") else "en"
