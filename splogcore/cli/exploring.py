"""`splog search` and `splog diagnose`."""

from typing import Any

import click

from splogcore.analysis import diagnoses
from splogcore.analysis import search as searching
from splogcore.cli.flags import OUTPUT, VIEWING, fitting_command
from splogcore.cli.running import running


@OUTPUT
@fitting_command
@click.option("--query", required=True, help="Some words, or a whole text. -word counts against.")
@click.option("--top", default=10, show_default=True, help="How many documents to list.")
def search(inputs: tuple[str, ...], query: str, top: int, **flags: Any) -> None:
    """Print the documents nearest a query: id and similarity."""
    with running(inputs, flags) as run:
        found = searching.search(run.space(), query, top)
        run.say(found.attrs["notices"])
        run.write(found)


@OUTPUT
@VIEWING
@fitting_command
def diagnose(inputs: tuple[str, ...], **flags: Any) -> None:
    """Print what may mislead on a map: code and message."""
    with running(inputs, flags) as run:
        run.space()
        found = diagnoses.diagnose(run.pipeline.grouped(), run.pipeline.view())
        if found.empty:
            run.say(["Nothing to report."])
        run.write(found)
