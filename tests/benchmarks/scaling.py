"""How time and memory grow with the number of documents."""

import subprocess
import sys
from functools import partial

import numpy as np

from tests.benchmarks.measure import in_turn, peak_megabytes, print_table

WORDS, VOCABULARY, TOPICS = 100, 100_000, 50


def generate(path, documents):
    """Half of each document's words follow Zipf's law, and half its topic's own shuffle of it."""
    rng = np.random.default_rng(0)
    letters = np.array(list("abcdefghijklmnopqrstuvwxyz"))
    spellings = ["".join(rng.choice(letters, rng.integers(4, 9))) for _ in range(VOCABULARY)]
    vocabulary = np.array(spellings, dtype=object)
    zipf = np.cumsum(1 / np.arange(1, VOCABULARY + 1))
    shuffles = np.array([rng.permutation(VOCABULARY) for _ in range(TOPICS)])
    with path.open("w") as file:
        file.write("text,topic\n")
        for start in range(0, documents, 10_000):
            topics = rng.integers(TOPICS, size=min(10_000, documents - start))
            words = np.searchsorted(zipf, rng.random((len(topics), WORDS)) * zipf[-1])
            words[:, ::2] = shuffles[topics[:, None], words[:, ::2]]
            for row, topic in zip(vocabulary[words].tolist(), topics, strict=True):
                file.write(f"{' '.join(row)},t{topic}\n")
    return path


def compare(title, tables, folder, rounds, stderr=subprocess.DEVNULL):
    command = [sys.executable, "-m", "splogcore", "map", "--out", folder / "map.csv"]
    runs = {
        n: partial(peak_megabytes, [*command, path], stderr=stderr) for n, path in tables.items()
    }
    seconds, peaks = in_turn(runs, rounds)
    first = next(iter(tables))
    rows = [
        [
            f"{n:,}",
            f"{seconds[n]:.1f}",
            f"{seconds[n] / seconds[first]:.1f}×",
            f"{peaks[n]:,.0f}",
            f"{peaks[n] / peaks[first]:.1f}×",
        ]
        for n in tables
    ]
    print_table(title, ["Documents", "Seconds", "Ratio", "Peak MB", "Ratio"], rows)


def tenfold(corpus, folder, rounds):
    frame, tables = corpus.to_frame(), {}
    for part in (frame[::10], frame):
        tables[len(part)] = folder / f"{len(part)}.csv"
        part.to_csv(tables[len(part)], index=False)
    compare("A tenth of the corpus, and all of it", tables, folder, rounds)


def million(folder):
    tables = {n: generate(folder / f"{n}.csv", n) for n in (100_000, 1_000_000)}
    compare(f"Generated documents of {WORDS} words", tables, folder, rounds=1, stderr=None)
