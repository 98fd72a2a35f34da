"""The `splog` command."""

import gc


def main() -> None:
    # Importing makes no garbage, yet the collector would keep searching all that it makes.
    gc.disable()
    from splogcore.cli.commands import splog

    gc.freeze()
    gc.enable()
    splog(prog_name="splog")
