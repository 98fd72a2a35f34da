"""`splog compare`."""

from typing import Any

import click

from splogcore.analysis.scoreboard import labelled_rows, scoreboard_frame
from splogcore.cli.flags import COUNTING, FITTING, INPUTS, OUTPUT, READING
from splogcore.cli.running import running
from splogcore.reading.tables.columns import find_column
from splogcore.settings.declared import Stage, preset_steps
from splogcore.study.scoring import scorecards
from splogcore.transform.recipe import PRESETS
from splogcore.values.errors import SplogError


@OUTPUT
@FITTING
@COUNTING
@READING
@click.command()
@INPUTS
@click.option("--label-column", help="The metadata column that agreement is scored on.")
@click.option(
    "--preset",
    "presets",
    multiple=True,
    type=click.Choice(list(PRESETS)),
    help="A preset to score; repeatable. [all]",
)
@click.option("--intervals", is_flag=True, help="Add each score's 95% interval.")
def compare(
    inputs: tuple[str, ...],
    label_column: str | None,
    presets: tuple[str, ...],
    intervals: bool,
    **flags: Any,
) -> None:
    """Score the presets on a corpus. Step flags add a recipe of your own, as the row `own`."""
    with running(inputs, flags) as run:
        counts, column, cards = run.counts(), "", {}
        if label_column is None:
            run.say(["With no --label-column, agreement and chance are left blank."])
        else:
            column = find_column(label_column, list(counts.metadata.columns))
            labelled_rows(counts, counts.metadata[column])
        recipes = {name: preset_steps(name) for name in presets or PRESETS}
        if run.given(Stage.RECIPE) or not run.pipeline.settings.preset:
            recipes["own"] = {}
        pipelines = {name: run.pipeline.changed(**steps) for name, steps in recipes.items()}
        for name, result in scorecards(pipelines, column):
            if isinstance(result, str):
                run.say([f"Left out {name}. {result}"])
            else:
                cards[name] = result
        if not cards:
            raise SplogError("None of these recipes can map this corpus. Choose another preset.")
        run.write(scoreboard_frame(cards, intervals))
