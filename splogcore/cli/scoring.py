"""`splog compare` and `splog evaluate`, which score recipes and searches."""

from pathlib import Path
from typing import Any

import click

from splogcore.analysis.scoreboard import labelled_rows, scoreboard_frame
from splogcore.cli.flags import COUNTING, FITTING, INPUTS, OUTPUT, READING, VIEWING, fitting_command
from splogcore.cli.running import running
from splogcore.reading.judgements import read_judged
from splogcore.reading.parts import File
from splogcore.reading.paths import read_bytes
from splogcore.reading.tables.columns import find_column
from splogcore.settings.declared import Stage, preset_steps
from splogcore.study.scoring import retrieval_scores, scorecards
from splogcore.transform.recipe import PRESETS
from splogcore.values.messages import SplogError

_FILE: dict[str, Any] = {"required": True, "type": Path, "metavar": "FILE"}


@OUTPUT
@VIEWING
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
def compare(
    inputs: tuple[str, ...],
    label_column: str | None,
    presets: tuple[str, ...],
    **flags: Any,
) -> None:
    """Score the presets on a corpus. Step flags add a recipe of your own, as the row `own`."""
    with running(inputs, flags) as run:
        counts, column, cards = run.counted().counts(), "", {}
        if label_column is None:
            run.say(["With no --label-column, agreement and chance are left blank."])
        else:
            column = find_column(label_column, list(counts.metadata.columns))
            labelled_rows(counts, counts.metadata[column])
        recipes = {name: preset_steps(name) for name in presets or PRESETS}
        if run.given(Stage.RECIPE) or not run.study.settings.preset:
            recipes["own"] = {}
        studies = {name: run.study.changed(**steps) for name, steps in recipes.items()}
        for name, result in scorecards(studies, column):
            if isinstance(result, str):
                run.say([f"Left out {name}. {result}"])
            else:
                cards[name] = result
        if not cards:
            raise SplogError("None of these recipes can map this corpus. Choose another preset.")
        run.write(scoreboard_frame(cards))


@OUTPUT
@fitting_command
@click.option("--queries", help="A table of id and text.", **_FILE)
@click.option("--qrels", help="A table of query_id, doc_id and any relevance, or TREC's.", **_FILE)
def evaluate(inputs: tuple[str, ...], **flags: Any) -> None:
    """Print the precision of word matching and of LSA on judged queries, and of any model."""
    with running(inputs, flags) as run:
        paths = flags["queries"], flags["qrels"]
        asked, judgements = (File(path.name, read_bytes(path)) for path in paths)
        judged = read_judged(asked, judgements, run.study.corpus().ids)
        result = retrieval_scores(run.fitted(), judged)
        run.say([*result.notices, result.summary])
        run.write(result.to_frame())
