"""Lists of one's own terms: a term on each line, or `a = b` to count a as b."""

import re
from collections.abc import Iterable
from pathlib import Path

from splogcore.counting.own_terms import term_form
from splogcore.reading.decoding import decode
from splogcore.reading.paths import read_bytes
from splogcore.values.errors import SplogError
from splogcore.values.wording import shortened

TermList = str | Path | Iterable[str] | None
_MOST_LINES, _LONGEST_LINE = 200_000, 200
# As a spreadsheet saves one column: perhaps in quotes, perhaps with empty cells after it.
_CELL = re.compile(r'"(.*)"[,;\s]*|(.*?)[,;\s]*')


def lines_of(given: TermList) -> tuple[str, ...]:
    """Of a list, or of the file at a path."""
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
