"""Check the counting options, and settle those that depend on the text."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from splogcore.counting.languages import LANGUAGES, guess_language, language_code, stop_words_of
from splogcore.counting.negations import NEGATIONS
from splogcore.counting.words import normalized
from splogcore.reading.decoding import decode
from splogcore.reading.sources import read_bytes
from splogcore.values.errors import SplogError, require_whole

StopWords = str | Path | Iterable[str] | None
UNITS = ("words", "characters")
LONGEST_NGRAM = 8


def chosen_language(language: str | None, stop_words: StopWords, texts: Sequence[str]) -> str:
    if language is None:
        named = language_code(stop_words) if isinstance(stop_words, str) else None
        return named or guess_language(texts)
    if code := language_code(str(language)):
        return code
    raise SplogError(f"There is no language {language!r}. Choose from: {', '.join(LANGUAGES)}.")


def chosen_stop_words(given: StopWords, language: str, keep_negations: bool) -> tuple[str, ...]:
    words: Iterable[str]
    if given is None or given == "none":
        words = ()
    elif isinstance(given, str) and (code := language if given == "auto" else language_code(given)):
        words = stop_words_of(code)
    elif isinstance(given, str | Path):
        words = _words_in(Path(given))
    elif isinstance(given, Iterable):
        words = given
    else:
        raise SplogError(f"stop_words must be a name or a list of words, not {given!r}.")
    chosen = set(normalized("\n".join(map(str, words)), language).split())
    if keep_negations:
        chosen -= set(NEGATIONS.get(language, "").split())
    return tuple(sorted(chosen))


def chosen_ignored(given: str | Sequence[str], language: str) -> tuple[str, ...]:
    terms = [given] if isinstance(given, str) else given or ()
    return tuple(sorted({" ".join(normalized(str(t), language).split()) for t in terms} - {""}))


def ngram_range(ngrams: int | Sequence[int]) -> tuple[int, int]:
    ends: list[Any] = list(ngrams) if isinstance(ngrams, list | tuple) else [ngrams]
    for end in ends:
        require_whole("An n-gram's length", end)
    if len(ends) not in (1, 2) or not ends[0] <= ends[-1] <= LONGEST_NGRAM:
        raise SplogError(
            f"ngrams must be a shortest and a longest length up to {LONGEST_NGRAM}, such as 1,2."
        )
    return int(ends[0]), int(ends[-1])


def _words_in(path: Path) -> list[str]:
    if not path.is_file():
        raise SplogError(
            f"Stop words: {str(path)!r} is neither a known language nor a file. "
            "Give auto, none, a language such as french or fr, or a file of words."
        )
    return decode(read_bytes(path)).text.replace(",", " ").split()
