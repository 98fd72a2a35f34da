"""Commands whose results are for other programs, or for later."""

from typing import Any

from splogcore.cli.flags import (
    GROUPING,
    LOOKS,
    OUTPUT,
    POINTS_FLAG,
    VERBATIM,
    VIEWING,
    Group,
    fitting_command,
    out_flag,
)
from splogcore.cli.stages import running
from splogcore.reading.project_file import SUFFIX
from splogcore.saving.matrices import loadings_frame, projector_pair
from splogcore.saving.project.format import project_writer


@OUTPUT
@fitting_command
def loadings(inputs: tuple[str, ...], **flags: Any) -> None:
    """Print each term's loading on each axis."""
    with running(inputs, flags) as stages:
        space = stages.space()
        stages.console.say(space.terms.notices)
        stages.write(loadings_frame(space))


@Group(POINTS_FLAG, out_flag([".tsv"], required=True), VERBATIM)
@GROUPING
@fitting_command
def projector(inputs: tuple[str, ...], **flags: Any) -> None:
    """Write the two files that the Embedding Projector loads."""
    with running(inputs, flags) as stages:
        space, points = stages.space(), stages.settings.points
        stages.console.say(space.cloud(points).notices)
        stages.write_files(projector_pair(space, points, bool(flags["verbatim"])))


@Group(out_flag([SUFFIX], required=True))
@LOOKS
@VIEWING
@GROUPING
@fitting_command
def save(inputs: tuple[str, ...], **flags: Any) -> None:
    """Write the corpus and the settings as a project, which any command takes as its INPUT."""
    with running(inputs, flags) as stages:
        stages.view(stages.space())  # settings that give no map are refused now, not in a year
        stages.write_files({SUFFIX: project_writer(stages.corpus(), stages.settings)})
