"""Check the counting options, and settle those that depend on the text."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from splogcore.counting.own_terms import term_form
from splogcore.counting.term_lists import TermList, lines_of, spellings_in
from splogcore.counting.words import words_of
from splogcore.values.counts import TermRules
from splogcore.values.errors import SplogError, require_choice, require_whole

UNITS = ("words", "characters", "pieces")
LONGEST_NGRAM = 8


def chosen_kinds(
    setting: str, given: str | Iterable[str], kinds: Collection[str]
) -> tuple[str, ...]:
    """Some of `kinds`, from a list or from one text with commas."""
    parts = ",".join([given] if isinstance(given, str) else map(str, given or ())).split(",")
    names = {part.strip().lower() for part in parts} - {"", "none"}
    for name in sorted(names):
        require_choice(setting, name, kinds)
    return tuple(kind for kind in kinds if kind in names)


def with_lists(
    rules: TermRules, terms: TermList, only: TermList, ignore: str | Iterable[str]
) -> TermRules:
    language, only = rules.language, lines_of(only)
    spellings = spellings_in([*lines_of(terms), *only], language)
    wanted = {spellings[variant] for variant in spellings_in(only, language)}
    ignored = {
        term_form(str(t), language) for t in ([ignore] if isinstance(ignore, str) else ignore or ())
    }
    ignored = {spellings.get(term, term) for term in ignored if term}
    if (
        rules.ngrams[1] == 1 and rules.unit == "words"
    ):  # or e-mail would never be met, to be ignored
        spellings |= {term: term for term in ignored if words_of(term, language) != [term]}
    listed = set(spellings.values())  # whoever lists "may" wants it counted

    def unlisted(words: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(word for word in words if word not in listed)

    return replace(
        rules,
        stop_words=unlisted(rules.stop_words),
        by_language=tuple(map(unlisted, rules.by_language)),
        spellings=tuple(sorted(spellings.items())),
        only=tuple(sorted(wanted)),
        ignored=tuple(sorted(ignored)),
    )


def ngram_range(ngrams: int | Sequence[int]) -> tuple[int, int]:
    ends: list[Any] = list(ngrams) if isinstance(ngrams, list | tuple) else [ngrams]
    for end in ends:
        require_whole("An n-gram's length", end)
    if len(ends) not in (1, 2) or not ends[0] <= ends[-1] <= LONGEST_NGRAM:
        raise SplogError(
            f"ngrams must be a shortest and a longest length up to {LONGEST_NGRAM}, such as 1,2."
        )
    return int(ends[0]), int(ends[-1])
