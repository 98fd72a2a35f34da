"""Commands whose results are for other programs, or for later."""

from typing import Any

import click

from splogcore.cli.flags import (
    GROUPING,
    INPUTS,
    LOOKS,
    OUTPUT,
    READING,
    VERBATIM,
    VIEWING,
    Flags,
    fitting_command,
    flag_of,
    out_flag,
)
from splogcore.cli.running import running
from splogcore.export.document_tables import sets_table
from splogcore.export.matrices import loadings_frame, projector_pair
from splogcore.export.project_file import (
    left_out_by,
    project_writer,
    saved_words,
    whole_project_writer,
)
from splogcore.reading.parts import PROJECT_SUFFIX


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


@Flags(out_flag([PROJECT_SUFFIX], required=True))
@LOOKS
@VIEWING
@fitting_command
@click.option(
    "--whole/--subset", default=True, help="Keep every document, or only those in the filter."
)
def save(inputs: tuple[str, ...], whole: bool, **flags: Any) -> None:
    """Write the corpus, settings and findings as a project, which any command takes as INPUT."""
    with running(inputs, flags) as run:
        pipeline = run.mapped()
        kept = len(pipeline.corpus())
        run.write_files(
            {PROJECT_SUFFIX: (whole_project_writer if whole else project_writer)(pipeline)}
        )
        if left_out := left_out_by(pipeline):
            more = " Use --subset to keep only those." * whole
            run.say([saved_words(kept, left_out, whole) + more])


@OUTPUT
@READING
@click.command()
@INPUTS
def sets(inputs: tuple[str, ...], **flags: Any) -> None:
    """Print the named sets as --sets takes them: id, set, colour and note."""
    with running(inputs, flags) as run:
        run.corpus()
        run.write(sets_table(run.to_counts))
