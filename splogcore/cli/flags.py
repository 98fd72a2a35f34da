"""The groups of flags that commands share. Those of settings are made from their declarations."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from splogcore.export.tables import TABLE_SUFFIXES
from splogcore.runtime.files import check_destination
from splogcore.settings.declared import SETTINGS, Stage, dashed, names_of
from splogcore.settings.kinds import Choice, Switch
from splogcore.transform.recipe import PRESETS

Command = TypeVar("Command", bound=click.Command)
INPUTS = click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)


class Flags:
    """A decorator that adds its flags to a command."""

    def __init__(self, *flags: click.Option) -> None:
        self.flags = flags

    def __call__(self, command: Command) -> Command:
        command.params.extend(self.flags)
        return command


def flag_of(name: str) -> click.Option:
    """A flag that is not given has the value None, and leaves its setting as it is."""
    setting, flag = SETTINGS[name], f"--{dashed(name)}"
    kind, about = setting.kind, setting.help + (" Repeatable." if setting.kind.is_repeated else "")
    if isinstance(kind, Switch):
        return _switch(f"{flag}/--no-{dashed(name)}", about)
    if setting.default and setting.stage != Stage.RECIPE:
        about += f" [{kind.spell(setting.default)}]"
    if isinstance(kind, Choice):
        return click.Option([flag], help=about, type=click.Choice(list(kind.options)))

    def convert(context: click.Context, option: click.Parameter, given: Any) -> Any:
        try:
            return None if given in (None, ()) else kind.from_flag(given)
        except ValueError as error:
            raise click.BadParameter(str(error)) from error

    return click.Option(
        [flag], help=about, metavar=kind.metavar, multiple=kind.is_repeated, callback=convert
    )


def _flags_of(*stages: Stage) -> list[click.Option]:
    return [flag_of(name) for name in names_of(*stages) if SETTINGS[name].has_flag]


def _switch(name: str, about: str) -> click.Option:
    return click.Option([name], help=about, is_flag=True, default=None)


def out_flag(suffixes: Sequence[str], required: bool = False) -> click.Option:
    def convert(text: str) -> Path:
        check_destination(Path(text), suffixes)
        return Path(text)

    about = f"Write a file: {', '.join(suffixes)}."
    return click.Option(["--out"], help=about, type=convert, metavar="FILE", required=required)


def output(*more_suffixes: str) -> Flags:
    """Declare the flags of a command that gives a table, and perhaps other formats."""
    excel = _switch("--excel", "Mark CSV as UTF-8, or Excel garbles letters beyond ASCII.")
    return Flags(out_flag([*TABLE_SUFFIXES, *more_suffixes]), VERBATIM, excel)


def fitting_command(function: Callable[..., None]) -> click.Command:
    """A command that takes INPUT, and all the flags on the way to a fit."""
    return PRESET(FITTING(COUNTING(READING(click.command()(INPUTS(function))))))


READING = Flags(
    *_flags_of(Stage.READ),
    click.Option(["--sets"], help="Named sets: a table of id and set.", metavar="FILE"),
)
COUNTING = Flags(
    *_flags_of(Stage.COUNT),
    _switch("--corpus-only", "Take a project's documents, but none of its settings."),
)
FITTING = Flags(*_flags_of(Stage.RECIPE, Stage.FIT))
PRESET = Flags(
    click.Option(
        ["--preset"], help="The recipe that the step flags change.", type=click.Choice(PRESETS)
    )
)
VIEWING = Flags(*_flags_of(Stage.TURN, Stage.VIEW))
LOOKS = Flags(*_flags_of(Stage.LOOK))
VERBATIM = _switch("--verbatim", "In CSV, put no ' before a text that starts with =, +, - or @.")
OUTPUT = output()
