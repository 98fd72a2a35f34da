"""Find the words that a corpus writes with a capital in mid-sentence: names, or German nouns."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import regex

from splogcore.counting.cleaning import cleaned
from splogcore.counting.languages import stop_words_of
from splogcore.counting.word_forms import can_stem, stems_of
from splogcore.counting.words import normalized
from splogcore.runtime.threads import batches_of
from splogcore.values.counts import Cleaning

CAPITALIZING_NOUNS = ("de", "lb")
TIMES_AS_OFTEN = 4  # a name has a capital in mid-sentence, against no capital anywhere
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]+")
_IN_MID_SENTENCE = regex.compile(r"[\p{Ll},](?: |\n(?!\n)) *(?=(\p{Lu}\p{Ll}[\p{L}\p{M}]*))")


class Cases(NamedTuple):
    """How often each word, in lower case, is written in each way."""

    capital: Counter[str]
    mid_sentence: Counter[str]  # with a capital, after a small letter or a comma
    small: Counter[str]


def names_in(
    texts: Sequence[str], cleaning: Cleaning, language: str, kept: Iterable[str]
) -> tuple[str, ...]:
    """List every form of the names in lower case, commonest first, but for those to be `kept`."""
    capital, mid_sentence, small = _cases(texts, cleaning)
    kept = [name.lower() for name in kept]
    forms = [*capital, *kept]
    stems = stems_of(forms, language) if can_stem(language) else forms
    stem_of = dict(zip(forms, stems, strict=True))

    def family(words: Iterable[str]) -> set[str]:
        """Give the forms of these words. A stemmer may cut one form down to another."""
        roots = {root for word in words for root in (word, stem_of[word])}
        return {word for word in capital if word in roots or stem_of[word] in roots}

    names = {word for word, uses in mid_sentence.items() if uses >= TIMES_AS_OFTEN * small[word]}
    names = (names & capital.keys()) - stop_words_of(language)
    # A rare form may only ever open a sentence.
    names |= {word for word in family(names) if not small[word]}
    names -= family(kept)
    return tuple(sorted(names, key=lambda name: (-capital[name], name)))


def nouns_in(texts: Sequence[str], cleaning: Cleaning, language: str) -> tuple[str, ...]:
    """List the words that mostly have a capital, so that Garten is not taken for a verb."""
    _, mid_sentence, small = _cases(texts, cleaning)
    nouns = (word for word, uses in mid_sentence.items() if uses > small[word])
    return tuple(sorted({normalized(word, language) for word in nouns}))


def _cases(texts: Sequence[str], cleaning: Cleaning) -> Cases:
    written, found = Counter[str](), Cases(Counter(), Counter(), Counter())
    for batch in batches_of(texts, "Looking for capitals"):
        text = "\n\n".join(cleaned(batch, cleaning))
        written.update(_WORD.findall(text))
        found.mid_sentence.update(map(str.lower, _IN_MID_SENTENCE.findall(text)))
    for word, uses in written.items():
        (found.capital if word[0].isupper() else found.small)[word.lower()] += uses
    return found
