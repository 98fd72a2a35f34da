"""What all the cleaning and dropping near-duplicates cost, in CPU time, and what they find."""

import os
import random
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np

import splogcore as sc
from splogcore.counting.cleaning import REMOVALS, cleaned
from splogcore.counting.footers import repeated_lines
from splogcore.reading.near_duplicates import first_of_family
from splogcore.runtime.threads import batches_of
from splogcore.values.counts import Cleaning
from tests.benchmarks.measure import print_table

CLEAN = "sample:state-of-the-union-passages"
LETTERS = "abcdefghijklmnopqrstuvwxyz"


def cost(corpus, table, rounds):
    texts = corpus.texts
    tenfold = [_respelled(text, shift) for shift in range(10) for text in texts]
    pairs = {
        "From the file to a map: plain, then with it all": [
            partial(_mapped, table, is_clean) for is_clean in (False, True)
        ],
        "That work alone: the corpus, then ten times it": [
            partial(_cleaning, some) for some in (texts, tenfold)
        ],
    }
    rows = []
    for title, works in pairs.items():
        times = [[_cpu_seconds(work) for work in works] for _ in range(rounds)]
        first, second = map(statistics.median, zip(*times, strict=True))
        rows.append([title, f"{first:.1f}", f"{second:.1f}", f"{second / first:.2f}×"])
    print_table("Cleaning, in CPU seconds", ["Work", "First", "Second", "Ratio"], rows)
    print(f"\nCopies with 1% of their words changed: {recall(texts):.1%} found")


def by_default(table, against, rounds):
    """`splog map` with no flag, here and in the checkout `against`."""
    here, rows = Path(sc.__file__).parents[1], []
    for title, source in [("This corpus", table), ("Clean text", CLEAN)]:
        times = [[_map_seconds(source, one) for one in (against, here)] for _ in range(rounds)]
        then, now = map(statistics.median, zip(*times, strict=True))
        rows.append([title, f"{then:.2f}", f"{now:.2f}", f"{now / then:.2f}×"])
    print_table("From a file to a map, in CPU seconds", ["Input", "There", "Here", "Ratio"], rows)


def _map_seconds(source, checkout):
    before = os.times()
    subprocess.run(
        [sys.executable, "-m", "splogcore", "map", source],
        cwd=checkout,
        env=os.environ | {"PYTHONPATH": str(checkout.resolve())},
        capture_output=True,
        check=True,
    )
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])  # the children's, in user and system mode


def recall(texts, copies=1_000):
    chance = random.Random(0)
    long = [words for text in texts if len(words := text.split()) >= 100]
    chosen = chance.sample(long, min(copies, len(long)))
    for words in chosen:
        for at in chance.sample(range(len(words)), round(len(words) / 100)):
            words[at] = "".join(chance.choices(LETTERS, k=6))
    first = first_of_family([*texts, *map(" ".join, chosen)])
    return np.mean(first[len(texts) :] < len(texts))


def _respelled(text, shift):
    """Other words, so that the ten are no copies of each other, but the same to clean."""
    rotated = "bfjkpqvxyz"
    return text.translate(str.maketrans(rotated, rotated[shift:] + rotated[:shift]))


def _mapped(table, is_clean):
    corpus = sc.read(table, drop_near_duplicates=is_clean)
    sc.project(sc.fit(sc.count(corpus, remove=list(REMOVALS) * is_clean))).to_frame()


def _cleaning(texts):
    first_of_family(texts)
    cleaning = Cleaning(tuple(REMOVALS), (), repeated_lines(texts, True))
    for batch in batches_of(texts):
        cleaned(batch, cleaning)


def _cpu_seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start
