"""Questions, themes and scores under a small budget, and attribution as its groups grow. Linux."""

import re

import numpy as np

from tests.benchmarks.measure import measured, print_table

BUDGET = 450
JOBS = (
    "concordance --term t*",
    "concordance --term t* --sort left",
    "concordance --term t* --out {folder}/lines.xlsx",
    "trend --over position --term t*",
    "trend --over of_1000 --period 1 --by of_100",
    "contrast --a of_100=v0 --apart of_5000",
    "attribute --label-column of_1000 --summary",
    "attribute --label-column of_500 --confusion",
    "attribute --label-column of_5000",
    "map --separate of_5000",
    "map --look-past of_1000",
    "map --layout wheel --themes 200",
    "themes",
    "themes --theme 1",
    "themes --themes 200 --by of_5000",
    "themes --themes 5000",
    "chance",
    "chance --layout wheel",
    "compare --label-column of_100",
)


def with_columns(corpus, path, share=1):
    """A share of the texts, with columns of 100, 500, 1,000 and 5,000 values, or that share."""
    frame = corpus.to_frame()[["id", "text"]][:: round(1 / share)]
    for values in (100, 500, 1_000, 5_000):
        numbers = np.arange(len(frame)) % round(values * share)
        frame[f"of_{values}"] = numbers if values == 1_000 else [f"v{n}" for n in numbers]
    frame.to_csv(path, index=False)
    return path


def under_a_budget(corpus, folder, jobs=JOBS):
    """A job that is refused is run again, with the flags that its refusal gives."""
    table, rows = with_columns(corpus, folder / "columns.csv"), []
    for job in jobs:
        title, arguments = f"`{job.replace('{folder}/', '')}`", job.format(folder=folder).split()
        run = measured([*arguments, table], BUDGET)
        if remedy := re.search(r"Use (--.*), or raise", run.refusal):
            rows.append([title, "Refused", "", "", f"{run.seconds:.0f}"])
            title = f"The same with `{remedy[1]}`"
            run = measured([*arguments, table, *remedy[1].split()], BUDGET)
        cells = (f"Refused: {run.refusal.partition(': ')[2]}", "", "") if run.refusal else run.cells
        rows.append([title, *cells, f"{run.seconds:.0f}"])
    print_table(f"Under {BUDGET} MB", ["", "Estimated MB", "Peak MB", "Ratio", "CPU s"], rows)


def attribution(corpus, folder):
    tables, rows = [with_columns(corpus, folder / f"{n}.csv", n) for n in (0.1, 1)], []
    for flags in ("of_1000", "of_1000 --summary"):
        command = "attribute", "--label-column", *flags.split()
        part, whole = (measured([*command, table]).seconds for table in tables)
        rows.append([f"`{flags}`", f"{part:.1f}", f"{whole:.1f}", f"{whole / part:.1f}×"])
    header = ["", "A tenth of the texts and values, CPU s", "All, CPU s", "Ratio"]
    print_table("Attribution", header, rows)
