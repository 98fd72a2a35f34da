"""The kinds of value that a setting takes, and how each is written."""

import base64
import csv
import json
import math
import zlib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from pathlib import PurePath
from typing import Any

import numpy as np
import pandas as pd

from splogcore.counting.languages import LANGUAGES
from splogcore.counting.rules import ngram_range
from splogcore.counting.stop_words import chosen_language
from splogcore.latent.themes import checked_number, checked_numbers
from splogcore.reading.filters import parse_conditions
from splogcore.reading.parts import PIECES
from splogcore.values.messages import SplogError, counted, listed, require_whole, shortened

COLUMN = "column:"  # before a column's name, so that it is never taken for a keyword
PACKED = "~"  # starts a list that is compressed, or that holds a | or a ~
UNSET = object()  # what a flag gives to take a project's choice back
_LONGEST_PLAIN, _LONGEST_UNPACKED = 300, 20_000_000


class Text:
    """Any text. Every other kind changes some of these ways."""

    metavar = "TEXT"
    is_repeated = False  # whether its flag is given once for each item

    def parse(self, text: str) -> Any:
        """Read a link's value, or raise ValueError. Anyone can send one, so it gives no path."""
        return text

    def spell(self, value: Any) -> str:
        return str(value)

    def from_flag(self, given: Any) -> Any:
        return self.parse(given)

    def from_python(self, given: Any) -> Any:
        """Check an argument of the library. Raises ValueError or TypeError."""
        return self.parse(one_text(given))

    def to_flag(self, value: Any) -> list[str] | None:
        """What follows each use of the flag, or None if no flag can say it."""
        return [self.spell(value)]

    def describe(self, value: Any) -> str:
        return shortened(self.spell(value))

    def is_offered(self, value: Any) -> bool:
        """The app offers less than the command allows, since its visitors share one server."""
        return True


@dataclass
class Choice(Text):
    options: Collection[Any]

    def parse(self, text: str) -> Any:
        for option in self.options:
            if self.spell(option) == text:
                return option
        choices = ", ".join(map(str, self.options))
        raise ValueError(f"There is no choice {text!r}. Choose one of: {choices}.")

    def spell(self, value: Any) -> str:
        return str(int(value) if isinstance(value, bool) else value)


class Switch(Choice):
    def __init__(self) -> None:
        super().__init__((False, True))

    def from_python(self, given: Any) -> bool:
        if not isinstance(given, int | np.bool_) or given not in (0, 1):
            raise ValueError(f"Give True or False, not {shortened(repr(given))}.")
        return bool(given)

    def describe(self, value: Any) -> str:
        return "on" if value else "off"


class Language(Text):
    metavar = "LANGUAGE"

    def parse(self, text: str) -> str:
        return chosen_language(text, None, ())

    def describe(self, value: Any) -> str:
        return LANGUAGES[value]


@dataclass
class Whole(Text):
    least: int = 1
    most_offered: int = 10**9
    metavar = "N"

    def parse(self, text: str) -> int:
        require_whole("It", int(text) if text.strip().isdecimal() else text, self.least)
        return int(text)

    def is_offered(self, value: Any) -> bool:
        return bool(value <= self.most_offered)


class WholeOrAuto(Whole):
    metavar = "N|auto"

    def parse(self, text: str) -> int:
        if not text.strip().isdecimal():
            raise ValueError(f"It must be a whole number or auto, not {text!r}.")
        return super().parse(text)

    def from_flag(self, given: Any) -> Any:
        return UNSET if given == "auto" else self.parse(given)

    def from_python(self, given: Any) -> Any:
        return None if given == "auto" else super().from_python(given)


class ThemeNumber(Text):
    metavar = "NUMBER"

    def parse(self, text: str) -> str:
        return checked_number(text)


class ThemeNumbers(Text):
    metavar = "N,N,..."

    def parse(self, text: str) -> tuple[int, ...]:
        return checked_numbers(_whole_numbers(text))

    def from_python(self, given: Any) -> tuple[int, ...]:
        return checked_numbers(given)

    def spell(self, value: Any) -> str:
        return ",".join(map(str, value))


@dataclass
class Positive(Text):
    least_offered: float
    metavar = "NUMBER"

    def parse(self, text: str) -> float:
        if not 0 < float(text) < math.inf:
            raise ValueError(f"It must be a number above 0, not {text}.")
        return float(text)

    def is_offered(self, value: Any) -> bool:
        return bool(value >= self.least_offered)


class Lengths(Text):
    """The shortest and the longest run that counts as a term."""

    metavar = "N,M"

    def parse(self, text: str) -> tuple[int, ...]:
        return ngram_range(_whole_numbers(text))

    def from_python(self, given: Any) -> Any:
        return self.parse(",".join(several(given)))

    def spell(self, value: Any) -> str:
        return ",".join(map(str, value))

    def describe(self, value: Any) -> str:
        return " to ".join(map(str, dict.fromkeys(value)))


@dataclass
class Axes(Lengths):
    most_offered: int
    metavar = "X,Y"

    def parse(self, text: str) -> tuple[int, ...]:
        axes = _whole_numbers(text)
        if len(axes) != 2 or axes[0] == axes[1] or min(axes) < 1:
            raise ValueError(f"Give two different axes, such as 1,2, not {text!r}.")
        return axes

    def describe(self, value: Any) -> str:
        return " and ".join(map(str, value))

    def is_offered(self, value: Any) -> bool:
        return bool(max(value) <= self.most_offered)


class Split(Text):
    metavar = "|".join([*PIECES, "WORDS", "none"])

    def parse(self, text: str) -> str | int:
        split = int(text) if text.isdecimal() else text
        if split not in ("none", *PIECES):
            require_whole("Unless it is sentences, lines, paragraphs or none, it", split)
        return split

    def describe(self, value: Any) -> str:
        return counted(value, "word") if isinstance(value, int) else str(value)


@dataclass
class Column(Text):
    """A metadata column, or a keyword."""

    keywords: tuple[str, ...]

    def __post_init__(self) -> None:
        self.metavar = "|".join(["COLUMN", *self.keywords])

    def from_flag(self, given: Any) -> str:
        return str(given) if given in self.keywords else COLUMN + str(given).removeprefix(COLUMN)

    def from_python(self, given: Any) -> str:
        return self.from_flag(one_text(given))

    def to_flag(self, value: Any) -> list[str]:
        name = value.removeprefix(COLUMN)
        return [name if self.from_flag(name) == value else value]

    def describe(self, value: Any) -> str:
        return shortened(value.removeprefix(COLUMN if value.startswith(COLUMN) else "by-"))


class FileName(Text):
    """To the command, a path. To the app, a key among the files that came with an upload."""

    metavar = "FILE"

    def describe(self, value: Any) -> str:
        return shortened(PurePath(value).name)


class FileOrColumn(FileName):
    metavar = "FILE|COLUMN"


class Model(FileName):
    """A model's name. See embedding/permission.py for what a link or a project may do with it."""

    metavar = "default|NAME|FOLDER"


class Names(Text):
    is_repeated = True

    def parse(self, text: str) -> Any:
        if not text.startswith(PACKED):
            return tuple(text.split("|")) if text else ()
        try:
            packed = base64.urlsafe_b64decode(text[1:] + "==")
            items = json.loads(zlib.decompressobj().decompress(packed, _LONGEST_UNPACKED))
        except (zlib.error, RecursionError) as error:
            raise ValueError(text) from error
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            raise ValueError(text)
        "".join(items).encode()  # refuses half a surrogate pair
        return tuple(items)

    def spell(self, value: Any) -> str:
        plain = "|".join(value)
        is_plain = 0 < len(plain) <= _LONGEST_PLAIN and not {"|", PACKED} & set("".join(value))
        return plain if is_plain and self.parse(plain) == value else _packed(value)

    def from_flag(self, given: Any) -> Any:
        return tuple(given)

    def from_python(self, given: Any) -> Any:
        return several(given)

    def to_flag(self, value: Any) -> list[str] | None:
        return list(value)

    def describe(self, value: Any) -> str:
        return listed(value, 2, 30)


class Conditions(Names):
    metavar = "CONDITION"

    def parse(self, text: str) -> Any:
        return self.from_flag(super().parse(text))

    def from_flag(self, given: Any) -> Any:
        return self.from_python(given)

    def from_python(self, given: Any) -> Any:
        parse_conditions(conditions := several(given))
        return conditions

    def describe(self, value: Any) -> str:
        names = [condition.removeprefix("id=") for condition in value]
        return super().describe(names)


class Ids(Names):
    metavar, is_repeated = "ID,ID,...", False

    def from_flag(self, given: Any) -> Any:
        try:
            return tuple(next(csv.reader([given], skipinitialspace=True, strict=True)) or [""])
        except csv.Error as error:
            raise ValueError(f"{error}. Double a quote that is part of an id.") from None

    def to_flag(self, value: Any) -> list[str]:
        return [",".join(map(_csv_cell, value))]


class NamesInAFile(Names):
    """A list, which the command takes only as the path of a file."""

    metavar, is_repeated = "FILE", False

    def from_flag(self, given: Any) -> Any:
        return given

    def from_python(self, given: Any) -> Any:
        if isinstance(given, str | PurePath):
            return str(given)
        if not (names := several(given)):
            raise ValueError("The list is empty. Give at least one.")
        return names

    def to_flag(self, value: Any) -> list[str] | None:
        return [value] if isinstance(value, str) else None


def one_text(given: Any) -> str:
    """Take a text, a path or a number as a text. None is an empty one."""
    if isinstance(given, pd.Series):
        raise SplogError("Give the name of a column of the frame, and not its values.")
    if isinstance(given, bool) or not isinstance(given, str | PurePath | Real | None):
        raise SplogError(f"Expected a text or a number, not {shortened(repr(given))}.")
    return "" if given is None else str(given)


def several(given: Any) -> tuple[str, ...]:
    """Take one text, or a collection of them, as a tuple."""
    if isinstance(given, pd.Series | np.ndarray) and pd.api.types.is_bool_dtype(given):
        raise SplogError("Give a condition as text, such as 'year>=1900', and not as a mask.")
    if isinstance(given, str | Mapping) or not isinstance(given, Iterable):
        return (text,) if (text := one_text(given)) else ()
    return tuple(item if isinstance(item, str) else one_text(item) for item in given)


def _whole_numbers(text: str) -> tuple[int, ...]:
    try:
        return tuple(map(int, text.split(",")))
    except ValueError:
        raise ValueError(f"Give whole numbers such as 1,2, not {text!r}.") from None


def _packed(items: Iterable[str]) -> str:
    packed = zlib.compress(json.dumps(list(items), separators=(",", ":")).encode(), 9)
    return PACKED + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def _csv_cell(text: str) -> str:
    is_plain = "," not in text and '"' not in text and not text.startswith(" ")
    return text if is_plain else '"' + text.replace('"', '""') + '"'
