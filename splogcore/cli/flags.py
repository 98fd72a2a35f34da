"""The groups of flags that commands share. Their names are the library's arguments."""

import csv
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from splogcore.counting.rules import UNITS
from splogcore.counting.signatures import ROWS
from splogcore.latent.planes import DEFAULT_ROTATED, ROTATIONS
from splogcore.latent.scales import SCALES
from splogcore.latent.view import FLIPS, POINTS
from splogcore.saving.files import check_destination
from splogcore.saving.tables import TABLE_SUFFIXES
from splogcore.transform.recipe import PRESETS
from splogcore.transform.steps import STEPS

Command = TypeVar("Command", bound=click.Command)
INPUTS = click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)


class Group:
    """A decorator that adds its flags to a command, and picks out the ones a user gave."""

    def __init__(self, *flags: click.Option, also: click.Option | None = None) -> None:
        """`also` goes with them, but is no argument of the library's."""
        self.flags, self._also = flags, [also] if also else []

    def __call__(self, command: Command) -> Command:
        command.params.extend([*self.flags, *self._also])
        return command

    def given(self, values: Mapping[str, Any]) -> dict[str, Any]:
        names = (flag.name or "" for flag in self.flags)
        return {name: values[name] for name in names if values.get(name) not in (None, ())}


def _flag(name: str, about: str, **details: Any) -> click.Option:
    return click.Option([name], help=about, **details)


def _switch(name: str, about: str) -> click.Option:
    return _flag(name, about, is_flag=True, default=None)


def _whole_numbers(example: str) -> Callable[[str], tuple[int, ...]]:
    def convert(text: str) -> tuple[int, ...]:
        try:
            return tuple(map(int, text.split(",")))
        except ValueError:
            raise ValueError(f"give whole numbers such as {example}, not {text!r}.") from None

    return convert


def _id_list(text: str) -> tuple[str, ...]:
    try:
        return tuple(next(csv.reader([text], skipinitialspace=True, strict=True)) or [""])
    except csv.Error as error:
        raise ValueError(f"{error}. Double a quote that is part of an id.") from None


def out_flag(suffixes: Sequence[str], required: bool = False) -> click.Option:
    def convert(text: str) -> Path:
        check_destination(Path(text), suffixes)
        return Path(text)

    about = f"Write a file: {', '.join(suffixes)}."
    return _flag("--out", about, type=convert, metavar="FILE", required=required)


def output(*more_suffixes: str) -> Group:
    """For a command that gives a table, and perhaps other formats."""
    excel = _switch("--excel", "Mark CSV as UTF-8, or Excel garbles letters beyond ASCII.")
    return Group(out_flag([*TABLE_SUFFIXES, *more_suffixes]), VERBATIM, excel)


READING = Group(
    _flag("--text-column", "The column to read; repeat to join several.", multiple=True),
    _flag("--id-column", "The column that names each document, or none for row numbers."),
    _flag("--encoding", "Such as utf-8 or cp1252."),
    _flag("--separator", "comma, semicolon, tab, bar or none."),
    _flag("--header-row", "The row that names the columns; 0 if there is none.", type=int),
    _flag("--sheet", "The sheet of a workbook."),
    _flag("--metadata", "A table to join by id or file name.", metavar="FILE"),
    _flag(
        "--where", "Keep by metadata, as in party=Whig or 'year>=1900'; repeatable.", multiple=True
    ),
    _flag("--ids", "Keep only the documents that it lists, one id a line.", metavar="FILE"),
    _switch("--drop-duplicates", "Keep only the first of identical documents."),
    _flag("--split", "Cut texts into passages.", metavar="lines|paragraphs|WORDS|none"),
    _switch("--matrix/--no-matrix", "A table of counts: ids down the side, terms in the header."),
    _switch("--transpose", "A table of counts with terms down the side."),
)
COUNTING = Group(
    _flag("--stop-words", "Words to leave out. [auto]", metavar="auto|none|LANGUAGE|FILE"),
    _flag("--min-docs", "Keep terms in this many documents. [2; 1 under ten]", type=int),
    _flag("--max-terms", "Keep only the commonest terms.", type=int),
    _flag("--language", "For stop words and stems; a name or a code. [guessed]"),
    _switch(
        "--keep-negations/--no-keep-negations", "Keep words like not, even if they are stop words."
    ),
    _switch("--stem/--no-stem", "Count a word's forms as one, shown as the commonest."),
    _flag("--ngrams", "Shortest and longest run. [1,1]", type=_whole_numbers("1,2"), metavar="N,M"),
    _flag("--unit", "What the runs are made of. [words]", type=click.Choice(UNITS)),
    _switch("--numbers/--no-numbers", "Count numbers as terms."),
    _flag("--rows", "Words or letters are counted by their neighbours.", type=click.Choice(ROWS)),
    _flag(
        "--hold-out",
        "Leave out of the fit and place afterwards, as in author=disputed; repeatable.",
        multiple=True,
    ),
    also=_switch("--corpus-only", "Take a project's documents, but none of its settings."),
)
STEP_FLAGS = Group(
    *(_flag(f"--{step.name}", step.purpose, type=click.Choice(step.names)) for step in STEPS),
    _flag("--exponent", "For the power distortion. [0.5]", type=float),
)
FITTING = Group(
    _flag("--preset", "The recipe that the step flags change.", type=click.Choice(list(PRESETS))),
    *STEP_FLAGS.flags,
    _flag("--dimensions", "How many dimensions to keep. [100]", type=int),
)


def fitting_command(function: Callable[..., None]) -> click.Command:
    """A command that takes INPUT, and all the flags on the way to a fit."""
    return FITTING(COUNTING(READING(click.command()(INPUTS(function)))))


POINTS_FLAG = _flag("--points", "What to map. [documents]", type=click.Choice(POINTS))
VIEWING = Group(
    _flag("--axes", "The two axes to show. [1,2]", type=_whole_numbers("1,2"), metavar="X,Y"),
    POINTS_FLAG,
    _flag("--scale", "How to place the points. [share]", type=click.Choice(list(SCALES))),
    _flag("--flip", "Mirror the map.", type=click.Choice(list(FLIPS))),
    _flag(
        "--toward",
        'Turn to show these points best. Put "quotes" round an id that holds a comma.',
        type=_id_list,
        metavar="ID,ID,...",
    ),
    _flag("--separate", "Turn to spread the groups of a metadata column.", metavar="COLUMN"),
    _flag("--rotate", "Rotate the leading axes into topics.", type=click.Choice(ROTATIONS)),
    _flag("--rotate-dimensions", f"How many axes to rotate. [{DEFAULT_ROTATED}]", type=int),
)
GROUPING = Group(
    _flag("--groups", "Add a column of so many k-means groups, named by their words.", type=int),
)
LOOKS = Group(
    _flag("--colour", "What colours a picture's points.", metavar="COLUMN|lost|kept|none"),
    _flag("--label", "What labels a picture's points. [id]", metavar="COLUMN|id|none"),
    _switch("--with-terms", "Set the strongest terms among a picture's documents."),
)
VERBATIM = _switch("--verbatim", "In CSV, put no ' before a text that starts with =, +, - or @.")
OUTPUT = output()
