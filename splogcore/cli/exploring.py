"""`splog themes`, `chance`, `search` and `diagnose`."""

from typing import Any

import click

from splogcore.analysis.chance import room_for_ring
from splogcore.cli.flags import OUTPUT, VIEWING, Flags, fitting_command, flag_of
from splogcore.cli.running import Run, running
from splogcore.latent.themes import require_count, room_for_themes
from splogcore.settings.declared import THEMING, Settings


def _checked(run: Run) -> Settings:
    counts, settings = run.counted().counts(), run.study.settings
    require_count(settings.themes, len(counts.features.fitted_rows), counts.corpus.noun)
    return settings


@OUTPUT
@Flags(*map(flag_of, THEMING))
@fitting_command
@click.option("--by", metavar="COLUMN", help="Count each theme's documents by this column.")
def themes(inputs: tuple[str, ...], by: str | None, **flags: Any) -> None:
    """Print the wheel's themes, or with --theme the parts of one."""
    with running(inputs, flags) as run:
        settings, (counts, dimensions) = _checked(run), run.study.size()
        # Before the fit, so that a refusal comes at once.
        room_for_themes(counts, dimensions, settings.themes)
        run.write(run.fitted().themes(by))


@OUTPUT
@VIEWING
@fitting_command
def chance(inputs: tuple[str, ...], **flags: Any) -> None:
    """Print a map's chance ring, and the share of points beyond it."""
    with running(inputs, flags) as run:
        settings = _checked(run)
        last = max(*settings.axes, settings.rotate_dimensions if settings.rotate else 0)
        is_themed = settings.is_wheel or settings.theme
        room_for_ring(*run.study.size(), None if is_themed else last, settings.themes)
        run.write(run.mapped().chance())


@OUTPUT
@fitting_command
@click.option("--query", required=True, help="Some words, or a whole text. -word counts against.")
@click.option("--top", default=10, show_default=True, help="How many documents to list.")
def search(inputs: tuple[str, ...], query: str, top: int, **flags: Any) -> None:
    """Print the documents nearest a query: id and similarity."""
    with running(inputs, flags) as run:
        run.write(run.fitted().search(query, top))


@OUTPUT
@VIEWING
@fitting_command
def diagnose(inputs: tuple[str, ...], **flags: Any) -> None:
    """Print what may mislead on a map: code and message."""
    with running(inputs, flags) as run:
        found = run.fitted().diagnose()
        if found.empty:
            run.say(["Nothing to report."])
        run.write(found)
