"""`splog report`."""

from dataclasses import replace
from typing import Any

import click

from splogcore.cli.flags import Flags, fitting_command, flag_of, out_flag
from splogcore.cli.running import running
from splogcore.export.report import OPENED_OUT, TEXTS, report_writer, room_for_report
from splogcore.settings.declared import SETTINGS, Stage, names_of
from splogcore.study.opening import with_first_layout

_OF_THE_MAP = names_of(Stage.GROUP, Stage.TURN, Stage.VIEW, Stage.LOOK)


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
        chosen = run.pipeline.source.is_project or run.given(Stage.VIEW) or flags["path"]
        # Before the fit, so that a refusal comes at once. The wheel takes the most.
        room_for_report(run.pipeline if chosen else run.pipeline.changed(layout="wheel"), texts)
        pipeline = run.mapped()
        if not chosen:
            pipeline = replace(pipeline, settings=with_first_layout(pipeline))
        run.write_files({".html": report_writer(pipeline, texts, title)})
