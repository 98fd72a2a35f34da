"""The app with no input starts without the other commands, whose libraries it loads later.

Parsing its flags here as well lets the server answer in about a third of the time.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from splogcore.ui.serving.access import Access, chosen, require_writable
from splogcore.values.messages import SplogError

SERVING = [
    click.Option(
        ["--host"], default="127.0.0.1", show_default=True, help="The address to listen on."
    ),
    click.Option(["--port"], type=click.IntRange(1, 65535), help="[the first free one from 8501]"),
    click.Option(["--no-browser"], is_flag=True, help="Do not open a browser."),
    click.Option(
        ["--projects"],
        type=Path,
        metavar="FOLDER",
        help="Save studies there, not in your own folder.",
    ),
    click.Option(["--no-projects"], is_flag=True, help="Write nothing to disk."),
    click.Option(["--open", "is_open"], is_flag=True, help="With --host: ask visitors for no key."),
    click.Option(
        ["--allow-host"], multiple=True, metavar="NAME", help="Also answer to a proxy's name."
    ),
]


def start_if_plain(arguments: list[str]) -> None:
    """Start the app if the arguments ask for no more. Otherwise the full command answers."""
    if arguments[:1] not in ([], ["app"]):
        return
    plain = click.Command("app", params=[*SERVING], add_help_option=False)
    with suppress(click.UsageError, SplogError):
        flags = plain.make_context("app", arguments[1:]).params
        from splogcore.ui.serving import launch

        launch.launch(*checked(flags))


def checked(flags: dict[str, Any]) -> tuple[Access, int, bool]:
    """What `launch` takes, by the flags of SERVING."""
    from splogcore.ui.serving import launch

    names = "host", "allow_host", "is_open", "projects", "no_projects"
    allowed = chosen(*(flags[name] for name in names))
    if flags["projects"]:
        require_writable(flags["projects"])
    return allowed, launch.free_port(allowed.host, flags["port"]), not flags["no_browser"]
