"""The `splog` command."""

import gc
import sys


def main() -> None:
    try:
        _run()
    except BaseException as error:
        # A library that is interrupted as it loads may wrap that in an error of its own.
        cause: BaseException | None = error
        while cause and not isinstance(cause, KeyboardInterrupt):
            cause = cause.__context__
        if cause and not isinstance(error, SystemExit):
            sys.exit("Aborted!")  # as click says it, once that is loaded
        raise


def _run() -> None:
    # Importing makes no garbage, yet the collector would keep searching all that it makes.
    gc.disable()
    from splogcore.runtime.memory import prepare_process

    prepare_process()
    from splogcore.cli.quick_start import start_if_plain

    start_if_plain(sys.argv[1:])
    from splogcore.cli.commands import splog

    gc.freeze()
    gc.enable()
    splog(prog_name="splog")
