"""Commands whose results are for other people, for other programs, or for later."""

from typing import Any

import click

from splogcore.cli.flags import (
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
from splogcore.export.data_files import loadings_frame, projector_pair, sets_table
from splogcore.export.report import OPENED_OUT, TEXTS, report_writer, room_for_report
from splogcore.export.subsets import left_out_by, saved_words, subset_writer
from splogcore.reading.parts import PROJECT_SUFFIX
from splogcore.settings.declared import EMBEDDING, SETTINGS, Stage, names_of
from splogcore.study.study import Study

_OF_THE_MAP = names_of(Stage.TURN, Stage.VIEW, Stage.LOOK)


@OUTPUT
@fitting_command
def loadings(inputs: tuple[str, ...], **flags: Any) -> None:
    """Print each term's loading on each axis."""
    with running(inputs, flags) as run:
        space = run.fitted().space()
        run.say(space.terms.notices)
        run.write(loadings_frame(space))


@Flags(flag_of("points"), out_flag([".tsv"], required=True), VERBATIM)
@fitting_command
def projector(inputs: tuple[str, ...], **flags: Any) -> None:
    """Write the two files that the Embedding Projector loads."""
    with running(inputs, flags) as run:
        space, points = run.fitted().space(), run.study.settings.points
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
        study = run.mapped()
        kept = len(study.corpus())
        run.write_files({PROJECT_SUFFIX: (Study.project_writer if whole else subset_writer)(study)})
        if left_out := left_out_by(study):
            more = " Use --subset to keep only those." if whole else ""
            run.say([saved_words(kept, left_out, whole, study.corpus().piece) + more])


@OUTPUT
@READING
@click.command()
@INPUTS
def sets(inputs: tuple[str, ...], **flags: Any) -> None:
    """Print the named sets as --sets takes them: id, set, colour and note."""
    with running(inputs, flags) as run:
        run.write(sets_table(run.study))


@Flags(out_flag([".html"], required=True))
@Flags(*(flag_of(n) for n in _OF_THE_MAP if SETTINGS[n].has_flag and n not in OPENED_OUT))
@fitting_command
@click.option("--title", default="", help="The report's title.")
@click.option(
    "--texts",
    type=click.Choice(TEXTS),
    default="excerpts",
    show_default=True,
    help="How much of the documents it holds.",
)
def report(inputs: tuple[str, ...], title: str, texts: str, **flags: Any) -> None:
    """Write one web page with the map, the themes, the methods, and a project's findings."""
    with running(inputs, flags) as run:
        chosen = run.study.source.is_project or run.given(Stage.VIEW) or flags["path"]
        is_bare = not (
            run.given(Stage.COUNT, Stage.RECIPE).keys() - {*EMBEDDING} or flags["preset"]
        )
        if is_bare and not run.study.source.is_project:
            run.study = run.study.with_suited_start()
            run.say(filter(None, [run.study.source.chosen_start]))
        # Before the fit, so that a refusal comes at once. The wheel takes the most.
        study = run.counted()
        room_for_report(study if chosen else study.changed(layout="wheel"), texts)
        study = run.mapped() if chosen else run.mapped().with_first_layout()
        run.write_files({".html": report_writer(study, texts, title)})
