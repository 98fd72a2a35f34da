"""The `splog` command."""

import gc
import sys

from splogcore.values.machine import spare_addresses


def main() -> None:
    # Importing makes no garbage, yet the collector would keep searching all that it makes.
    gc.disable()
    spare_addresses()
    from splogcore.cli.quick_start import start_if_plain

    start_if_plain(sys.argv[1:])
    from splogcore.cli.commands import splog

    gc.freeze()
    gc.enable()
    splog(prog_name="splog")
