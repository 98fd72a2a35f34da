"""The app with no input starts without the other commands, whose libraries it loads later."""

from contextlib import suppress

import click

from splogcore.values.errors import SplogError

SERVING = [
    click.Option(
        ["--host"], default="127.0.0.1", show_default=True, help="The address to listen on."
    ),
    click.Option(["--port"], type=click.IntRange(1, 65535), help="[the first free one from 8501]"),
    click.Option(["--no-browser"], is_flag=True, help="Do not open a browser."),
]


def start_if_plain(arguments: list[str]) -> None:
    """Returns if they ask for more than that, or are wrong: the full command then answers."""
    if arguments[:1] not in ([], ["app"]):
        return
    plain = click.Command("app", params=[*SERVING], add_help_option=False)
    with suppress(click.UsageError, SplogError):
        flags = plain.make_context("app", arguments[1:]).params
        from splogcore.ui.serving.launch import free_port, launch

        launch(flags["host"], free_port(flags["host"], flags["port"]), not flags["no_browser"])
