"""`splog attribute`."""

from typing import Any

import click

from splogcore.analysis import attribution
from splogcore.cli.flags import OUTPUT, fitting_command
from splogcore.cli.running import running


@OUTPUT
@fitting_command
@click.option("--label-column", required=True, help="The metadata column that names the groups.")
@click.option("--apart", metavar="COLUMN", help="Also leave out all that share a document's value.")
@click.option("--summary", is_flag=True, help="Print only the balanced accuracy, beside chance.")
def attribute(
    inputs: tuple[str, ...], label_column: str, apart: str | None, summary: bool, **flags: Any
) -> None:
    """Print the two groups nearest each document, which is left out of its own."""
    with running(inputs, flags) as run:
        found = attribution.attribute(run.space(), label_column, apart, summary)
        run.say(found.attrs["notices"])
        run.write(found)
