"""Commands whose results are for other programs, or for later."""

from typing import Any

from splogcore.cli.flags import (
    GROUPING,
    LOOKS,
    OUTPUT,
    VERBATIM,
    VIEWING,
    Flags,
    fitting_command,
    flag_of,
    out_flag,
)
from splogcore.cli.running import running
from splogcore.reading.project_file import SUFFIX
from splogcore.saving.matrices import loadings_frame, projector_pair
from splogcore.saving.results import map_files


@OUTPUT
@fitting_command
def loadings(inputs: tuple[str, ...], **flags: Any) -> None:
    """Print each term's loading on each axis."""
    with running(inputs, flags) as run:
        space = run.space()
        run.say(space.terms.notices)
        run.write(loadings_frame(space))


@Flags(flag_of("points"), out_flag([".tsv"], required=True), VERBATIM)
@GROUPING
@fitting_command
def projector(inputs: tuple[str, ...], **flags: Any) -> None:
    """Write the two files that the Embedding Projector loads."""
    with running(inputs, flags) as run:
        run.space()
        space, points = run.pipeline.grouped(), run.pipeline.settings.points
        run.say(space.cloud(points).notices)
        run.write_files(projector_pair(space, points, bool(flags["verbatim"])))


@Flags(out_flag([SUFFIX], required=True))
@LOOKS
@VIEWING
@fitting_command
def save(inputs: tuple[str, ...], **flags: Any) -> None:
    """Write the corpus and the settings as a project, which any command takes as its INPUT."""
    with running(inputs, flags) as run:
        run.write_files(map_files(run.mapped(), SUFFIX))
