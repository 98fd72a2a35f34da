"""`splog themes` and `splog chance`."""

from typing import Any

import click

from splogcore.analysis import theme_table
from splogcore.analysis.chance import NO_RING, room_for_ring
from splogcore.analysis.repeats import room_to_repeat
from splogcore.analysis.resampling import is_whole
from splogcore.cli.flags import GROUPING, OUTPUT, VIEWING, Flags, fitting_command, flag_of
from splogcore.cli.running import Run, running
from splogcore.latent.themes import require_count, room_for_themes
from splogcore.settings.declared import THEMING, Settings
from splogcore.values.errors import SplogError


def _checked(run: Run) -> Settings:
    counts, settings = run.counts(), run.pipeline.settings
    require_count(settings.themes, len(counts.fitted_rows), counts.corpus.noun)
    return settings


@OUTPUT
@GROUPING
@Flags(*map(flag_of, THEMING))
@fitting_command
@click.option("--by", metavar="COLUMN", help="Count each theme's documents by this column.")
def themes(inputs: tuple[str, ...], by: str | None, **flags: Any) -> None:
    """Print the wheel's themes, or with --theme the parts of one."""
    with running(inputs, flags) as run:
        settings, (counts, dimensions) = _checked(run), run.pipeline.size()
        # Before the fit, so that a refusal comes at once and its remedy covers the whole.
        if by is None and is_whole(counts.fitted_matrix):
            room_to_repeat(counts, dimensions, settings.themes, bool(settings.theme))
        room_for_themes(counts, dimensions, settings.themes)
        run.space()
        chosen = {name: getattr(settings, name) for name in THEMING}
        found = theme_table.themes(run.pipeline.grouped(), **chosen, by=by)
        run.say(found.attrs["notices"])
        run.write(found)


@OUTPUT
@VIEWING
@fitting_command
def chance(inputs: tuple[str, ...], **flags: Any) -> None:
    """Print a map's chance ring, and the share of points beyond it."""
    with running(inputs, flags) as run:
        settings = _checked(run)
        last = max(*settings.axes, settings.rotate_dimensions if settings.rotate else 0)
        is_themed = settings.is_wheel or settings.theme
        room_for_ring(*run.pipeline.size(), None if is_themed else last, settings.themes)
        if (found := run.mapped().chance()) is None:
            raise SplogError(NO_RING)
        run.write(found.to_frame())
