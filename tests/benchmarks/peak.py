"""Run the command, then print its largest estimate, its peak beyond the libraries, and CPU time.

Nothing is refused unless SPLOG_MAX_MEMORY_MB is set.
"""

import os
import re
import sys
import time
from importlib import import_module
from pathlib import Path

import click
import psutil

from splogcore.runtime import memory

memory.prepare_process()
splog = import_module("splogcore.cli.commands").splog
import_module("splogcore.latent.kernel")._compiled("double", "i32", 8)  # LLVM is a library too
estimates, fits = [], memory.fits
is_limited = memory.VARIABLE in os.environ
memory.fits = lambda need: (fits(need) or not is_limited) and not estimates.append(need)
if not is_limited:
    memory._SMALL = 0  # as when the budget is tight: what is freed between stages is handed back
libraries = psutil.Process().memory_info().rss
try:
    splog(sys.argv[1:], standalone_mode=False)
except click.ClickException as refusal:
    refusal.show()
# Not getrusage's, which starts from the peak of the process that forked this one.
peak = 1024 * int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1])
print(max(estimates) / 1e6, (peak - libraries) / 1e6, time.process_time(), file=sys.stderr)
