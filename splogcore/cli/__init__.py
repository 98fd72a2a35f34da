"""The `splog` command."""

from splogcore.cli.commands import main

__all__ = ["main"]
