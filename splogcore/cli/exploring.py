"""`splog search` and `splog diagnose`."""

from typing import Any

import click

from splogcore.analysis import diagnoses
from splogcore.analysis import search as searching
from splogcore.cli.flags import OUTPUT, VIEWING, fitting_command
from splogcore.cli.stages import running
from splogcore.latent.view import project


@OUTPUT
@fitting_command
@click.option("--query", required=True, help="Some words, or a whole text. -word counts against.")
@click.option("--top", default=10, show_default=True, help="How many documents to list.")
def search(inputs: tuple[str, ...], query: str, top: int, **flags: Any) -> None:
    """Print the documents nearest a query: id and similarity."""
    with running(inputs, flags) as stages:
        found = searching.search(stages.space(), query, top)
        stages.console.say(found.attrs["notices"])
        stages.write(found)


@OUTPUT
@VIEWING
@fitting_command
def diagnose(inputs: tuple[str, ...], **flags: Any) -> None:
    """Print what may mislead on a map: code and message."""
    with running(inputs, flags) as stages:
        space = stages.space()
        found = diagnoses.diagnose(space, project(space, **VIEWING.given(flags)))
        if found.empty:
            stages.console.say(["Nothing to report."])
        stages.write(found)
