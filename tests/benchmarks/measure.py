"""Run contenders in turn, so that a busy moment hits them all, and report medians."""

import os
import re
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

_LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def in_turn(contenders, rounds):
    """Each contender's median seconds, and its last result."""
    times, results = {name: [] for name in contenders}, {}
    for _ in range(rounds):
        for name, run in contenders.items():
            start = time.perf_counter()
            results[name] = run()
            times[name].append(time.perf_counter() - start)
    return {name: statistics.median(taken) for name, taken in times.items()}, results


def peak_megabytes(command, **options):
    """Run a command to its end. Not on Windows."""
    # Through a small process, since a child's peak starts from that of the one that forked it.
    launcher = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    peak = int(subprocess.run(launcher, stdout=subprocess.PIPE, check=True, **options).stdout)
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6


class Measured(NamedTuple):
    estimate: float  # MB
    peak: float  # MB, beyond the libraries
    seconds: float  # of CPU
    refusal: str

    @property
    def cells(self):
        return f"{self.estimate:,.0f}", f"{self.peak:,.0f}", f"{self.estimate / self.peak:.2f}×"


def measured(arguments, budget=None):
    """One run of the command, in a process of its own. Linux."""
    command = [sys.executable, "-m", "tests.benchmarks.peak", *map(str, arguments)]
    limit = {"SPLOG_MAX_MEMORY_MB": str(budget)} if budget else {}
    said = subprocess.run(
        command, env=os.environ | limit, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ).stderr.decode()
    refusal = re.search("^Error: (.*)", said, re.MULTILINE)
    return Measured(*map(float, said.splitlines()[-1].split()), refusal[1] if refusal else "")


def print_table(title, header, rows):
    print(f"\n## {title}\n")
    for cells in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)
