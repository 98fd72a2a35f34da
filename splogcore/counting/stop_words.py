"""Which stop words a corpus loses, and the words to say so."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from splogcore.counting.languages import (
    LANGUAGES,
    guess_language,
    guess_languages,
    language_code,
    stop_words_of,
)
from splogcore.counting.negations import NEGATIONS
from splogcore.counting.words import normalized
from splogcore.reading.decoding import decode
from splogcore.reading.paths import read_bytes
from splogcore.values.counts import TermRules
from splogcore.values.errors import SplogError
from splogcore.values.wording import counted

StopWords = str | Path | Iterable[str] | None
LIST = "list:"  # among stop words, list:auto or list:french stands for a whole list


class Stopped(NamedTuple):
    """As `TermRules` has them."""

    stop_words: tuple[str, ...]
    stop_lists: tuple[str, ...] = ()
    own_stop_words: int = 0
    by_language: tuple[tuple[str, ...], ...] = ()


def chosen_language(language: str | None, stop_words: StopWords, texts: Sequence[str]) -> str:
    if language is None:
        named = language_code(stop_words) if isinstance(stop_words, str) else None
        return named or guess_language(texts)
    if code := language_code(str(language)):
        return code
    raise SplogError(f"There is no language {language!r}. Choose from: {', '.join(LANGUAGES)}.")


def entries_of(given: StopWords) -> list[str]:
    """Words, and the names of whole lists."""
    if given is None or given == "none":
        return []
    if isinstance(given, str) and (given == "auto" or language_code(given)):
        return [LIST + given.strip().lower()]
    if isinstance(given, str | Path):
        if not Path(given).is_file():
            raise SplogError(
                f"Stop words: {str(given)!r} is neither a known language nor a file. "
                "Give auto, none, a language such as french or fr, or a file of words."
            )
        return decode(read_bytes(Path(given))).text.replace(",", " ").split()
    if not isinstance(given, Iterable):
        raise SplogError(f"stop_words must be a name or a list of words, not {given!r}.")
    return list(map(str, given))


def chosen_stop_words(
    given: StopWords, language: str, keep_negations: bool | None, texts: Sequence[str] = ()
) -> Stopped:
    """With `texts`, auto also stands for the other languages that are found in them.

    With `keep_negations` None, each list has the negations that it was written with.
    """
    entries = set(normalized("\n".join(words := entries_of(given)), language).split())
    names = [word.removeprefix(LIST) for word in dict.fromkeys(words) if word.startswith(LIST)]
    own = {entry for entry in entries if not entry.startswith(LIST)}
    named = [chosen_language(name, None, ()) for name in names if name != "auto"]
    found = guess_languages(texts, language) if "auto" in names else ()

    def negations_of(*codes: str) -> set[str]:
        return {word for code in codes for word in NEGATIONS.get(code, "").split()}

    def list_of(code: str) -> frozenset[str]:
        """Only its own negations count: the Finnish et is the French "and"."""
        if keep_negations is None:
            return stop_words_of(code)
        words, negations = stop_words_of(code), negations_of(code)
        return words - negations if keep_negations else words | negations

    if own in (stop_words_of(language), list_of(language)):  # as a project keeps a language's list
        own, named = set(), [language, *named]
    lists = tuple(dict.fromkeys([*found, *named]))
    own -= negations_of(language, *lists) if keep_negations else set()

    def words_of(*codes: str) -> tuple[str, ...]:
        return tuple(sorted(own.union(*map(list_of, codes))))

    by_language = tuple(words_of(code, *named) for code in found) if found[1:] else ()
    return Stopped(words_of(*lists), lists, len(own), by_language)


def described(rules: TermRules) -> str:
    """Such as "173 English stop words"."""
    if not rules.stop_words:
        return "no stop words"
    if not rules.stop_lists:
        return f"a custom list of {counted(len(rules.stop_words), 'stop word')}"
    *others, last = (LANGUAGES[code] for code in rules.stop_lists)
    names = f"{', '.join(others)} and {last}" if others else last
    details = ["function words only"]
    if rules.own_stop_words:
        details = [f"function words, and a custom list of {rules.own_stop_words:,}"]
    details += ["in each document, those of its own language"] * bool(rules.by_language)
    return f"{len(rules.stop_words):,} {names} stop words ({'; '.join(details)})"
