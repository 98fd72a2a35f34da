"""The kinds of value that say what is counted. A list from a file is held as its content."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from splogcore.counting.cleaning import AUTO, NAMES
from splogcore.counting.languages import language_code
from splogcore.counting.patterns import checked_patterns
from splogcore.counting.rules import chosen_kinds, lines_of, spellings_in
from splogcore.counting.stop_words import LIST, entries_of
from splogcore.settings.kinds import Names, Switch, Text
from splogcore.values.messages import SplogError


class FromFiles(tuple[str, ...]):
    """A list that remembers its files, so that the command does not write over them."""

    paths: tuple[str, ...]

    @classmethod
    def of(cls, paths: Iterable[str], items: Iterable[str]) -> "FromFiles":
        found = cls(dict.fromkeys(items))
        found.paths = tuple(paths)
        return found


@dataclass
class Several(Text):
    options: Collection[str]
    is_repeated = True

    def __post_init__(self) -> None:
        self.metavar = ",".join(self.options)

    def parse(self, text: str) -> tuple[str, ...]:
        return chosen_kinds("choice", text, self.options)

    def from_python(self, given: Any) -> tuple[str, ...]:
        return self.parse(given)

    def spell(self, value: Any) -> str:
        return ",".join(value) or "none"

    def describe(self, value: Any) -> str:
        return ", ".join(value).replace("-", " ") or "none"


class Removals(Several):
    """Asking for names to go does not stop the usual cleaning, unless it comes with "none"."""

    def parse(self, text: str) -> tuple[str, ...]:
        chosen = super().parse(text)
        return (AUTO, NAMES) if chosen == (NAMES,) and "none" not in str(text).lower() else chosen

    def spell(self, value: Any) -> str:
        return f"none,{NAMES}" if value == (NAMES,) else super().spell(value)


class Negations(Switch):
    """A switch that may be None, as in an early project. That leaves each stop list as it is."""

    def parse(self, text: str) -> Any:
        return None if text == self.spell(None) else super().parse(text)

    def to_flag(self, value: Any) -> None:
        return None


class Patterns(Names):
    metavar = "REGEX"

    def parse(self, text: str) -> tuple[str, ...]:
        return checked_patterns(super().parse(text))

    def from_flag(self, given: Any) -> tuple[str, ...]:
        return checked_patterns(given)

    from_python = from_flag


class Terms(Names):
    metavar = "FILE"

    def parse(self, text: str) -> tuple[str, ...]:
        spellings_in(lines := lines_of(super().parse(text)))
        return lines

    def from_flag(self, given: Any) -> tuple[str, ...]:
        lines = FromFiles.of(given, (line for path in given for line in lines_of(path)))
        try:
            spellings_in(lines)
        except SplogError as error:
            raise SplogError(f"{', '.join(given)}: {error}") from None
        return lines

    def from_python(self, given: Any) -> tuple[str, ...]:
        return lines_of(given)

    def to_flag(self, value: Any) -> None:
        return None


class StopWords(Names):
    metavar = "auto|none|LANGUAGE|FILE"

    def parse(self, text: str) -> Any:
        if text.lower() in ("auto", "none") or language_code(text):
            return text.lower()
        return tuple(word for word in super().parse(text) if word.strip())

    def spell(self, value: Any) -> str:
        return value if isinstance(value, str) else super().spell(value)

    def from_flag(self, given: Any) -> Any:
        if len(given) == 1:
            return given[0]
        return FromFiles.of(given, (entry for one in given for entry in entries_of(one)))

    def from_python(self, given: Any) -> Any:
        return str(given) if isinstance(given, str | Path) else tuple(entries_of(given))

    def to_flag(self, value: Any) -> list[str] | None:
        if isinstance(value, str):
            return [value]
        names = [entry.removeprefix(LIST) for entry in value if entry.startswith(LIST)]
        return names if len(names) == len(value) > 1 else None

    def describe(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        names = [entry.removeprefix(LIST) for entry in value if entry.startswith(LIST)]
        own = len(value) - len(names)
        return ", ".join(names + ([f"your own {own:,}"] if own > 0 or not names else []))
