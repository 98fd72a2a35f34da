"""Commands whose results are for other programs."""

from typing import Any

import click

from splogcore.cli.flags import (
    COUNTING,
    FITTING,
    GROUPING,
    INPUTS,
    OUTPUT,
    POINTS_FLAG,
    READING,
    VERBATIM,
    Group,
    out_flag,
)
from splogcore.cli.stages import running
from splogcore.saving.matrices import loadings_frame, projector_pair


@OUTPUT
@FITTING
@COUNTING
@READING
@click.command()
@INPUTS
def loadings(inputs: tuple[str, ...], **flags: Any) -> None:
    """Print each term's loading on each axis."""
    with running(inputs, flags) as stages:
        space = stages.space()
        stages.console.say(space.terms.notices)
        stages.write(loadings_frame(space))


@Group(POINTS_FLAG, out_flag([".tsv"], required=True), VERBATIM)
@GROUPING
@FITTING
@COUNTING
@READING
@click.command()
@INPUTS
def projector(inputs: tuple[str, ...], **flags: Any) -> None:
    """Write the two files that the Embedding Projector loads."""
    with running(inputs, flags) as stages:
        space, points = stages.space(), flags["points"] or "documents"
        stages.console.say(space.cloud(points).notices)
        stages.write_files(projector_pair(space, points, bool(flags["verbatim"])))
