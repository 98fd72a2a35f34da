"""`splog compare`."""

from typing import Any

import click

from splogcore.analysis.scoreboard import labelled_rows, scoreboard_frame, scorecard
from splogcore.cli.flags import COUNTING, INPUTS, OUTPUT, READING, STEP_FLAGS
from splogcore.cli.stages import Stages, running
from splogcore.latent.fitting import fit
from splogcore.reading.tables.columns import find_column
from splogcore.transform.recipe import PRESETS, Recipe
from splogcore.values.errors import SplogError, StepError


@OUTPUT
@STEP_FLAGS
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
@click.option("--dimensions", type=int, help="How many dimensions to keep. [100]")
@click.option("--intervals", is_flag=True, help="Add each score's 95% interval.")
def compare(
    inputs: tuple[str, ...],
    label_column: str | None,
    presets: tuple[str, ...],
    intervals: bool,
    **flags: Any,
) -> None:
    """Score the presets on a corpus. Step flags add a recipe of your own, as the row `own`."""
    with running(inputs, flags) as stages:
        counts, labels, cards = stages.counts(), None, {}
        if label_column is None:
            stages.console.say(["With no --label-column, agreement and chance are left blank."])
        else:
            labels = counts.metadata[find_column(label_column, list(counts.metadata.columns))]
            labelled_rows(counts, labels)
        for name, recipe in _recipes(stages, presets).items():
            try:
                cards[name] = scorecard(fit(counts, recipe, stages.settings.dimensions), labels)
            except StepError as error:
                stages.console.say([f"Left out {name}. {error}"])
        if not cards:
            raise SplogError("None of these recipes can map this corpus. Choose another preset.")
        stages.write(scoreboard_frame(cards, intervals))


def _recipes(stages: Stages, presets: tuple[str, ...]) -> dict[str, Recipe]:
    recipes = {name: Recipe.preset(name) for name in presets or PRESETS}
    if STEP_FLAGS.given(stages.flags) or not stages.settings.preset:
        recipes["own"] = Recipe(**stages.settings.steps)
    return recipes
