"""`splog compare`."""

import click


@click.command()
def compare() -> None:
    """Not built yet."""
    raise click.UsageError("Not built yet.")
