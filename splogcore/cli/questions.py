"""`splog contrast`, `trend`, `attribute`, `cross` and `concordance`."""

from collections.abc import Callable
from typing import Any

import click

from splogcore.analysis.attribution import (
    require_few_groups,
    room_to_attribute,
)
from splogcore.analysis.questions.concordances import ORDERS
from splogcore.analysis.questions.shuffling import AUTO, Care
from splogcore.cli.flags import OUTPUT, Flags, fitting_command, flag_of, output
from splogcore.cli.running import Run, running
from splogcore.export.workbooks import room_for_workbook
from splogcore.figures.answers import figure_writer
from splogcore.figures.drawings import FIGURE_SUFFIXES
from splogcore.study import questions
from splogcore.study.questions import Question

_THEMES = Flags(*map(flag_of, ("themes", "theme_numbers")))
_CARE = Flags(
    click.Option(
        ["--apart"],
        default=AUTO,
        metavar="auto|none|COLUMN",
        help="Take all the documents with one value as one source. [auto]",
    ),
    click.Option(["--any-length"], is_flag=True, help="Compare documents whatever their lengths."),
)
_OUTPUT = output(*FIGURE_SUFFIXES)
_ON_VECTORS_TOO = questions.CanTellApart, questions.HowMany


def _care(flags: dict[str, Any]) -> Care:
    return questions.care_of(flags["apart"], flags["any_length"])


def _crossing_command(function: Callable[..., None]) -> click.Command:
    """Make a command whose own --rows takes the place of the setting's."""
    command = fitting_command(function)
    command.params = [one for one in command.params if one.name != "rows"]
    return command


def _give(run: Run, asked: Question[Any]) -> None:
    """Write the answer's figure or its table."""
    answer = run.counted(isinstance(asked, _ON_VECTORS_TOO)).answer(asked)
    run.say([answer.verdict, answer.method, *answer.notices])
    if run.suffix in FIGURE_SUFFIXES:
        run.write_files({run.suffix: figure_writer(answer, asked.title, run.suffix, asked.sides)})
    else:
        run.write(answer.table)


@_OUTPUT
@_CARE
@_THEMES
@fitting_command
@click.option(
    "--a", multiple=True, required=True, metavar="CONDITION", help="One side; repeatable."
)
@click.option("--b", multiple=True, metavar="CONDITION", help="The other side. [the rest]")
def contrast(inputs: tuple[str, ...], a: tuple[str, ...], b: tuple[str, ...], **flags: Any) -> None:
    """Print the words on which two groups differ, and whether chance could give that."""
    with running(inputs, flags) as run:
        _give(run, questions.HowDiffer(a, b, _care(flags)))


@_OUTPUT
@_CARE
@_THEMES
@fitting_command
@click.option("--over", required=True, metavar="COLUMN", help="Dates, numbers, or position.")
@click.option("--term", multiple=True, help="A word, phrase or prefix* to follow; repeatable.")
@click.option("--by", default="", metavar="theme|COLUMN", help="Follow these groups' shares.")
@click.option("--period", default="", help="Such as 10, month or decade. [what suits the span]")
@click.option("--movers", is_flag=True, help="Rank every word by how it rose or fell.")
def trend(
    inputs: tuple[str, ...],
    over: str,
    term: tuple[str, ...],
    by: str,
    period: str,
    movers: bool,
    **flags: Any,
) -> None:
    """Print words' rates or groups' shares in each period, with 95% intervals."""
    with running(inputs, flags) as run:
        _give(run, questions.trend_question(over, term, by, period, movers, _care(flags)))


@_OUTPUT
@_CARE
@fitting_command
@click.option("--label-column", required=True, help="The metadata column that names the groups.")
@click.option("--summary", is_flag=True, help="Print only the balanced accuracy, beside chance.")
@click.option("--confusion", is_flag=True, help="Print where each group's documents went.")
def attribute(
    inputs: tuple[str, ...],
    label_column: str,
    summary: bool,
    confusion: bool,
    **flags: Any,
) -> None:
    """Print the two groups nearest each document, which is left out of its own."""
    with running(inputs, flags) as run:
        # Before the fit, so that a refusal comes at once.
        counts, dimensions = run.counted().size()
        if label_column in counts.metadata:
            require_few_groups(counts.metadata[label_column][~counts.held_out])
        room_to_attribute(counts, dimensions)
        study = run.fitted()
        if run.suffix in FIGURE_SUFFIXES:
            _give(run, questions.CanTellApart(label_column, _care(flags)))
        else:
            apart, any_length = _care(flags)
            run.write(
                study.attribute(label_column, apart, summary, confusion, any_length=any_length)
            )


@_OUTPUT
@_CARE
@_THEMES
@_crossing_command
@click.option(
    "--rows",
    "counted",
    default="theme",
    metavar="theme|set|COLUMN",
    help="The groups to count. [theme]",
)
@click.option("--by", default="", metavar="theme|set|COLUMN", help="Count each group by these.")
@click.option("--mean", default="", metavar="COLUMN", help="Give each group's mean of this number.")
def cross(inputs: tuple[str, ...], counted: str, by: str, mean: str, **flags: Any) -> None:
    """Print how many documents each group has, by another column or with a mean."""
    with running(inputs, flags) as run:
        _give(run, questions.HowMany(counted, by, mean, _care(flags)))


@OUTPUT
@_THEMES
@fitting_command
@click.option("--term", required=True, help="A word, a phrase, or a prefix*.")
@click.option("--sort", type=click.Choice(ORDERS), default=ORDERS[0], help="By what stands beside.")
def concordance(inputs: tuple[str, ...], term: str, sort: str, **flags: Any) -> None:
    """Print each use of a word, with what stands left and right of it."""
    with running(inputs, flags) as run:
        found = run.counted(needs_vectors=False).answer(questions.WhereIs(term, (), sort))
        run.say([found.verdict, *found.notices])
        if run.suffix == ".xlsx":
            room_for_workbook(len(found.places), 4)
        run.write(found.table if run.suffix == ".xlsx" else found.parts())
