"""Check the counting options and the lists of one's own terms."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from splogcore.counting.own_terms import term_form
from splogcore.counting.words import words_of
from splogcore.reading.decoding import decode
from splogcore.reading.paths import read_bytes
from splogcore.values.counts import TermRules
from splogcore.values.messages import SplogError, require_choice, require_whole, shortened

TermList = str | Path | Iterable[str] | None
_MOST_LINES, _LONGEST_LINE = 200_000, 200
# As a spreadsheet saves one column: perhaps in quotes, perhaps with empty cells after it.
_CELL = re.compile(r'"(.*)"[,;\s]*|(.*?)[,;\s]*')
UNITS = ("words", "characters", "pieces")
LONGEST_NGRAM = 8


def lines_of(given: TermList) -> tuple[str, ...]:
    """Give the distinct lines of a list, or of the file at a path."""
    if isinstance(given, str | Path):
        if not Path(given).is_file():
            raise SplogError(f"There is no file {str(given)!r}. Give one with a term on each line.")
        lines = decode(read_bytes(Path(given))).text.splitlines()
        cells = (_CELL.fullmatch(line.strip()) for line in _short(lines))
        if not (found := lines_of([cell[1] or cell[2] or "" for cell in cells if cell])):
            raise SplogError(f"{given} lists no term. Put one on each line.")
        return found
    lines = [" ".join(str(line).split()) for line in given or ()]
    return tuple(dict.fromkeys(filter(None, _short(lines))))


def spellings_in(lines: Iterable[str], language: str = "en") -> dict[str, str]:
    """Each listed spelling, and the term that it counts as."""
    targets: dict[str, str] = {}
    names = []
    for line in lines:
        *variants, name = (term_form(side, language) for side in line.split("="))
        if not all([*variants, name]):
            raise SplogError(f"The line “{shortened(line)}” needs a term on each side of any =.")
        names.append(name)
        for variant in set(variants) - {name}:
            if targets.setdefault(variant, name) != name:
                raise SplogError(
                    f"“{variant}” is listed as both “{targets[variant]}” and “{name}”. Keep one."
                )
    spellings = {name: name for name in names if name not in targets}
    for variant in targets:  # a = b and b = c count both as c
        passed: dict[str, None] = {}
        while variant not in spellings:
            if variant in passed:
                raise SplogError(f"The list leads from “{variant}” back to itself. Drop one line.")
            passed[variant], variant = None, targets[variant]
        spellings |= dict.fromkeys(passed, spellings[variant])
    return spellings


def _short(lines: list[str]) -> list[str]:
    if len(lines) > _MOST_LINES or max(map(len, lines), default=0) > _LONGEST_LINE:
        raise SplogError(
            f"A list may hold {_MOST_LINES:,} terms of up to {_LONGEST_LINE} characters. "
            "Put each on a line of its own."
        )
    return lines


def chosen_kinds(
    setting: str, given: str | Iterable[str], kinds: Collection[str]
) -> tuple[str, ...]:
    """Pick some of `kinds`, as named by a list or by one text with commas."""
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
    # Unless it is kept whole, e-mail would never be met, to be ignored.
    if rules.ngrams[1] == 1 and rules.unit == "words":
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
