"""The commands, each a thin call into the library."""

from typing import Any

import click
import pandas as pd

from splogcore.cli.exploring import chance, diagnose, search, themes
from splogcore.cli.exporting import loadings, projector, report, save, sets
from splogcore.cli.flags import (
    COUNTING,
    INPUTS,
    LOOKS,
    OUTPUT,
    READING,
    VIEWING,
    fitting_command,
    flag_of,
    output,
)
from splogcore.cli.questions import attribute, concordance, contrast, cross, trend
from splogcore.cli.quick_start import SERVING, checked
from splogcore.cli.running import running
from splogcore.cli.scoring import compare, evaluate
from splogcore.embedding.encoder import start_with
from splogcore.export.data_files import map_table, matrix_market
from splogcore.export.results import MAP_SUFFIXES, map_files
from splogcore.export.tables import TABLE_SUFFIXES
from splogcore.findings.sets import with_sets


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
@splog.command(params=[*SERVING, flag_of("model")])
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
def app(inputs: tuple[str, ...], **flags: Any) -> None:
    """Start the web app, on INPUT if it is given."""
    with running(inputs, flags) as run:
        from splogcore.ui.serving.launch import launch
        from splogcore.ui.session.corpora import offer

        how = checked(flags)
        if name := flags["model"]:
            start_with(name, run.study.model() if inputs else "")
        if inputs:
            run.say(offer(run.study))
    launch(*how)


@OUTPUT
@READING
@splog.command()
@INPUTS
@click.option("--set-aside", is_flag=True, help="Print name and reason of all that was set aside.")
def read(inputs: tuple[str, ...], set_aside: bool, **flags: Any) -> None:
    """Print id, text and the metadata."""
    with running(inputs, flags) as run:
        corpus = with_sets(run.study.corpus(), run.study.findings.sets)
        aside = pd.DataFrame(corpus.receipt.set_aside, columns=["name", "reason"], dtype="str")
        run.write(aside if set_aside else corpus.to_frame())


@output(".mtx")
@COUNTING
@READING
@splog.command()
@INPUTS
def count(inputs: tuple[str, ...], **flags: Any) -> None:
    """Print id, term and count."""
    with running(inputs, flags) as run:
        counts = run.counted(needs_vectors=False).word_counts()
        if run.suffix == ".mtx":
            run.write_files(matrix_market(counts))
        else:
            run.write(counts.to_frame())


@output(*MAP_SUFFIXES)
@LOOKS
@VIEWING
@fitting_command
@click.option("--with-text", is_flag=True, help="Add each document's text to the table.")
def map_command(inputs: tuple[str, ...], with_text: bool, **flags: Any) -> None:
    """Print id, x, y, the three shares and the metadata.

    With --out, also a picture (.svg, .pdf, .png, .html), a methods paragraph (.txt), or the code
    that gives these coordinates again (.py, .sh).
    """
    with running(inputs, flags) as run:
        study = run.mapped()
        if run.suffix not in TABLE_SUFFIXES:
            run.write_files(map_files(study, run.suffix, flags["out"].stem))
        else:
            run.write(map_table(study, with_text))


@OUTPUT
@fitting_command
def spectrum(inputs: tuple[str, ...], **flags: Any) -> None:
    """Print each dimension's singular value and share."""
    with running(inputs, flags) as run:
        space = run.fitted().space()
        run.say(space.documents.notices)
        run.write(space.to_frame())


for command in (
    map_command,
    themes,
    chance,
    spectrum,
    loadings,
    projector,
    save,
    sets,
    report,
    search,
    contrast,
    trend,
    attribute,
    cross,
    concordance,
    diagnose,
    compare,
    evaluate,
):
    splog.add_command(command)
