"""The scoreboard, from counts to its last row, against another checkout's."""

import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

import pandas as pd

from splogcore.runtime.files import HOME
from splogcore.values.frames import grouping_columns
from tests.benchmarks.measure import print_table

# The command is all that two checkouts have in common, so the clock starts once it has counted.
_TIMED = """
import json, sys, time
from splogcore.counting import counter

count, started = counter.count, []

def count_then_start(*arguments, **options):
    counts = count(*arguments, **options)
    started.append((time.perf_counter(), time.process_time()))
    return counts

counter.count = count_then_start
from splogcore.cli import main
try:
    main()
finally:
    print(json.dumps([time.perf_counter() - started[0][0], time.process_time() - started[0][1]]))
"""


def timed(checkout, source, column, out):
    """Seconds, CPU seconds, and the scores."""
    labels = ["--label-column", column] if column else []
    printed = subprocess.run(
        [sys.executable, "-c", _TIMED, "compare", source, *labels, "--out", out],
        cwd=out.parent,
        env=os.environ | {"PYTHONPATH": str(checkout.resolve())},
        capture_output=True,
        check=True,
    ).stdout
    return *json.loads(printed), pd.read_csv(out, index_col="preset")


def scoreboard(source, corpus, against, folder, rounds):
    source = Path(source).resolve() if Path(source).exists() else source
    checkouts = [*filter(None, [against]), HOME]
    column, out = next(iter(grouping_columns(corpus.metadata)), ""), folder / "scores.csv"
    turns = [[timed(one, source, column, out) for one in checkouts] for _ in range(rounds)]
    rows, first = [], None
    for checkout, runs in zip(checkouts, zip(*turns, strict=True), strict=True):
        seconds, cpu = (statistics.median(run[part] for run in runs) for part in (0, 1))
        first = first or (seconds, cpu, runs[0][2])
        gaps = (runs[0][2] - first[2]).abs().stack().fillna(0)
        ratios = f"{first[0] / seconds:.1f}×", f"{first[1] / cpu:.1f}×"
        worst = f"{gaps.max():.4f} ({', '.join(gaps.idxmax())})" if gaps.any() else "0"
        rows.append([checkout.name, f"{seconds:.1f}", ratios[0], f"{cpu:.1f}", ratios[1], worst])
    header = ["Checkout", "Seconds", "As fast", "CPU seconds", "As cheap", "Worst score off by"]
    print_table("The scoreboard", header, rows)
