"""Function words by language, and a guess from them at the languages of a corpus."""

import tomllib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from splogcore.counting.words import normalized, words_of, words_of_pieces

_LISTS = tomllib.loads(Path(__file__).with_name("function_words.toml").read_text("utf-8"))
LANGUAGES: dict[str, str] = {
    code: _LISTS[code]["name"] for code in sorted(_LISTS, key=lambda code: _LISTS[code]["name"])
}
# Function words elsewhere, but in English or in formulas no sign of another language.
_ALSO_ENGLISH = """
ago ale ante bare car care con den die dig dog era hat hay hen inn jam man men met no non not nun
per plus pod post pot pour pro sea sin sit son sub sue sum super ten toe ton van via want war
"""
ALSO_ENGLISH = (*_ALSO_ENGLISH.split(), *"abcdefghijklmnopqrstuvwxyz")

_SAMPLED_TEXTS, _SAMPLED_CHARACTERS = 100, 20_000
# Short words of one language turn up by chance in another's list.
# So it takes a few stop words that cover much of the text, or more that cover less.
_CONVINCING = ((3, 0.3), (8, 0.12))
_LAST_LATIN_LETTER = "\u024f"
_TEXTS_TO_TELL, _OPENING = 600, 300  # for other languages: texts, and characters of each
_SIGNS, _SIGNS_SHARE, _RAREST_LANGUAGE = 3, 0.12, 0.01


def language_code(name: str) -> str | None:
    """The code for a language given by its code or English name, in any case."""
    wanted = name.strip().lower()
    return next((c for c, n in LANGUAGES.items() if wanted in (c, n.lower())), None)


@cache
def stop_words_of(language: str) -> frozenset[str]:
    return frozenset(normalized(_LISTS[language]["words"]).split())


def guess_language(texts: Sequence[str]) -> str:
    """The language whose stop words cover most of a sample of the text; English if none does."""
    chosen = spaced_sample(texts, _SAMPLED_TEXTS)
    each = _SAMPLED_CHARACTERS // max(1, len(chosen))
    words = Counter(words_of(" ".join(text[:each] for text in chosen)))
    words = Counter({word: n for word, n in words.items() if not word[0].isdigit()})
    total = words.total()

    def covered(language: str) -> int:
        return sum(words[word] for word in stop_words_of(language) & words.keys())

    # Nothing else comes near this on English text.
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


def guess_languages(texts: Sequence[str], first: str) -> tuple[str, ...]:
    """List `first`, then each language that accounts for enough texts that those before do not."""
    chosen = spaced_sample(texts, _TEXTS_TO_TELL)
    openings = [text[:_OPENING].lower().split() for text in chosen]
    # Most texts are plainly in the first language, and need no closer look.
    doubtful = [o for o in openings if sum(map(stop_words_of(first).__contains__, o)) < len(o) / 4]
    least = max(1, _RAREST_LANGUAGE * len(chosen), min(2, len(chosen) // 20))
    if len(doubtful) < least:
        return (first,)
    samples = [Counter(words) for words in words_of_pieces([*map(" ".join, doubtful)])]
    hits = [_hits(set(words)) for words in samples]
    found = [first]
    while True:
        known = set(ALSO_ENGLISH).union(*map(stop_words_of, found))
        votes = Counter[str]()
        for words, by_language in zip(samples, hits, strict=True):
            if not by_language:
                continue
            best = max(by_language, key=lambda code: (len(by_language[code]), code in found))
            signs = by_language[best] - known
            share = sum(words[sign] for sign in signs) / words.total()
            is_own_script = min(signs, default="") > _LAST_LATIN_LETTER and not any(
                code in by_language for code in found
            )
            votes[best] += len(signs) >= _SIGNS and (share >= _SIGNS_SHARE or is_own_script)
        if max(votes.values(), default=0) < least:
            return tuple(found)
        found.append(votes.most_common(1)[0][0])


def spaced_sample(texts: Sequence[str], size: int) -> list[str]:
    """Take a sample of the sorted texts, so that their order cannot change a guess."""
    return sorted(texts)[:: max(1, len(texts) // size)]


def _hits(words: set[str]) -> dict[str, frozenset[str]]:
    return {code: hits for code in LANGUAGES if (hits := stop_words_of(code) & words)}
