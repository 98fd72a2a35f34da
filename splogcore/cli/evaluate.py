"""`splog evaluate`."""

import click


@click.command()
def evaluate() -> None:
    """Not built yet."""
    raise click.UsageError("Not built yet.")
