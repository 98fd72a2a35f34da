"""Run the command, then print its largest estimate and its peak beyond the libraries, in MB."""

import resource
import sys

import psutil

from splogcore.cli.commands import splog
from splogcore.values import memory

estimates = []
memory.fits = lambda need: estimates.append(need) or True
memory._SMALL = 0  # as when the budget is tight: what is freed between stages is handed back
libraries = psutil.Process().memory_info().rss
splog(sys.argv[1:], standalone_mode=False)
peak = 1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(max(estimates) / 1e6, (peak - libraries) / 1e6, file=sys.stderr)
