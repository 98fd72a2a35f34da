"""The commands, each a thin call into the library."""

from typing import Any

import click

from splogcore.cli.attribute import attribute
from splogcore.cli.compare import compare
from splogcore.cli.evaluate import evaluate
from splogcore.cli.exploring import diagnose, search
from splogcore.cli.exporting import loadings, projector, save
from splogcore.cli.flags import (
    COUNTING,
    FITTING,
    GROUPING,
    INPUTS,
    LOOKS,
    OUTPUT,
    READING,
    VIEWING,
    output,
)
from splogcore.cli.stages import running
from splogcore.saving.matrices import matrix_market
from splogcore.saving.results import MAP_SUFFIXES, Result, frame_with_texts, map_files
from splogcore.saving.tables import TABLE_SUFFIXES


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="splogcore")
@click.pass_context
def splog(context: click.Context) -> None:
    """Map a corpus by SVD, and see how much of each document the map loses.

    INPUT is a file, a folder, an archive, a .splog project, or sample:NAME. With no command,
    the app starts.
    """
    if context.invoked_subcommand is None:
        context.invoke(app)


@READING
@splog.command()
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(1, 65535), help="[the first free one from 8501]")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def app(
    inputs: tuple[str, ...], host: str, port: int | None, no_browser: bool, **flags: Any
) -> None:
    """Start the web app, on INPUT if it is given."""
    from splogcore.ui.serving.launch import free_port, launch, open_on

    inputs = inputs or ()
    with running(inputs, flags) as stages:
        port = free_port(host, port)
        if inputs:
            saved = stages.project.settings if stages.project else None
            stages.console.say(open_on(stages.corpus(), stages.origin, saved))
    launch(host, port, open_browser=not no_browser)


@OUTPUT
@READING
@splog.command()
@INPUTS
def read(inputs: tuple[str, ...], **flags: Any) -> None:
    """Print id, text and the metadata."""
    with running(inputs, flags) as stages:
        stages.write(stages.corpus().to_frame())


@output(".mtx")
@COUNTING
@READING
@splog.command()
@INPUTS
def count(inputs: tuple[str, ...], **flags: Any) -> None:
    """Print id, term and count."""
    with running(inputs, flags) as stages:
        if stages.suffix == ".mtx":
            stages.write_files(matrix_market(stages.counts()))
        else:
            stages.write(stages.counts().to_frame())


@output(*MAP_SUFFIXES)
@LOOKS
@VIEWING
@GROUPING
@FITTING
@COUNTING
@READING
@splog.command("map")
@INPUTS
@click.option("--with-text", is_flag=True, help="Add each document's text to the table.")
def map_(inputs: tuple[str, ...], with_text: bool, **flags: Any) -> None:
    """Print id, x, y, the three shares and the metadata.

    With --out, also a picture (.svg, .pdf, .png, .html), a methods paragraph (.txt), or the code
    that gives these coordinates again (.py, .sh).
    """
    with running(inputs, flags) as stages:
        space = stages.space()
        view = stages.view(space)
        if stages.suffix in TABLE_SUFFIXES:
            stages.write(frame_with_texts(space, view) if with_text else view.to_frame())
        else:
            result = Result(stages.origin, stages.corpus(), stages.settings, space, view)
            stages.write_files(map_files(result, stages.suffix, flags["out"].stem))


@OUTPUT
@FITTING
@COUNTING
@READING
@splog.command()
@INPUTS
def spectrum(inputs: tuple[str, ...], **flags: Any) -> None:
    """Print each dimension's singular value and share."""
    with running(inputs, flags) as stages:
        space = stages.space()
        stages.console.say(space.documents.notices)
        stages.write(space.to_frame())


for command in (loadings, projector, save, search, attribute, diagnose, compare, evaluate):
    splog.add_command(command)
