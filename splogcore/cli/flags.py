"""The groups of flags that commands share. Those of settings are made from their declarations."""

from pathlib import Path
from typing import Any

import click

from splogcore.analysis.questions.shuffling import AUTO
from splogcore.export.tables import TABLE_SUFFIXES
from splogcore.runtime.files import check_destination
from splogcore.settings.declared import SETTINGS, Stage, dashed, names_of
from splogcore.settings.kinds import Choice, Switch
from splogcore.transform.recipe import PRESETS


def flag(name: str, about: str, **details: Any) -> click.Option:
    return click.Option(name.split(), help=about, **details)


def switch(name: str, about: str) -> click.Option:
    return flag(name, about, is_flag=True, default=None)


def flag_of(name: str) -> click.Option:
    """Make a setting's flag. If it is not given, its value is None and the setting stays."""
    setting, long = SETTINGS[name], f"--{dashed(name)}"
    kind, about = setting.kind, setting.help + (" Repeatable." if setting.kind.is_repeated else "")
    if isinstance(kind, Switch):
        return switch(f"{long}/--no-{dashed(name)}", about)
    if setting.default and setting.stage != Stage.RECIPE:
        about += f" [{kind.spell(setting.default)}]"
    if isinstance(kind, Choice):
        return flag(long, about, type=click.Choice(list(kind.options)))

    def convert(context: click.Context, option: click.Parameter, given: Any) -> Any:
        try:
            return None if given in (None, ()) else kind.from_flag(given)
        except ValueError as error:
            raise click.BadParameter(str(error)) from error

    return flag(long, about, metavar=kind.metavar, multiple=kind.is_repeated, callback=convert)


def out_flag(*suffixes: str, required: bool = False) -> click.Option:
    def convert(text: str) -> Path:
        check_destination(Path(text), suffixes)
        return Path(text)

    about = f"Write a file: {', '.join(suffixes)}."
    return flag("--out", about, type=convert, metavar="FILE", required=required)


def flags_of(*names: str) -> list[click.Option]:
    return [flag_of(name) for name in names if SETTINGS[name].has_flag]


def output(*more_suffixes: str) -> list[click.Option]:
    """Give the flags of a command that prints a table, and perhaps writes other formats."""
    excel = switch("--excel", "Mark CSV as UTF-8, or Excel garbles letters beyond ASCII.")
    return [out_flag(*TABLE_SUFFIXES, *more_suffixes), VERBATIM, excel]


READING = [
    *flags_of(*names_of(Stage.READ)),
    flag("--sets", "Named sets: a table of id and set.", metavar="FILE"),
]
# Each of the next two has all the flags on the way to its stage.
COUNTING = [
    *READING,
    *flags_of(*names_of(Stage.COUNT)),
    switch("--corpus-only", "Take a project's documents, but none of its settings."),
]
FITTING = [
    *COUNTING,
    *flags_of(*names_of(Stage.RECIPE, Stage.FIT)),
    flag("--preset", "The recipe that the step flags change.", type=click.Choice(PRESETS)),
]
VIEWING = flags_of(*names_of(Stage.TURN, Stage.VIEW))
LOOKS = flags_of(*names_of(Stage.LOOK))
VERBATIM = switch("--verbatim", "In CSV, put no ' before a text that starts with =, +, - or @.")
OUTPUT = output()
THEMES = flags_of("themes", "theme_numbers")
SHUFFLING = [
    flag(
        "--apart",
        "Take all the documents with one value as one source. [auto]",
        default=AUTO,
        metavar="auto|none|COLUMN",
    ),
    flag("--any-length", "Compare documents whatever their lengths.", is_flag=True),
]
