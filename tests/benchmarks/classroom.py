"""A hundred students on one server, against the same students one at a time."""

import asyncio
import math
import random
import sys
from contextlib import contextmanager
from itertools import islice

import pandas as pd
import psutil

import splogcore as sc
from tests.benchmarks.client import Client
from tests.benchmarks.measure import print_table
from tests.benchmarks.students import PAGES, generated
from tests.serving import serving

STUDENTS, ACTIONS, PAUSE, JOINING, OWN_DOCUMENTS, SLOWER = 100, 12, (5, 15), 30, 300, 4
# Every eleventh student, so that they are on all the pages.
SECRETS = {11 * n: f"secret{letter * 5}" for n, letter in enumerate("abcdefghij")}


async def student(url, number, words, wait):
    """Returns the client, and each answer's student, place, page, action and seconds."""
    client, rng, page = Client([*SECRETS.values()]), random.Random(number), [*PAGES][number % 4]
    await wait(0, JOINING)
    answers = [("Open the link", await client.open(url, page, "sample=given"))]
    if secret := SECRETS.get(number):
        words = [f"{secret}w{n:x}" for n in range(2, 30)]
        await wait(*PAUSE)
        answers.append(("Open the link", await client.go_to("corpus")))
        await wait(*PAUSE)
        answers.append(("Upload", await client.paste(generated(number, OWN_DOCUMENTS, secret))))
        await wait(*PAUSE)
        client.query += "&mine=true" * (page == "lessons")
        answers.append(("Open the link", await client.go_to(page)))
    await wait(*PAUSE)
    for name, answer in islice(PAGES[page](client, rng, words), ACTIONS + 1 - len(answers)):
        answers.append((name, await answer))
        await wait(*PAUSE)
    await client.close()
    return client, [(number, place, page or "map", *one) for place, one in enumerate(answers)]


def _table(students):
    rows = [answer for _, answers in students for answer in answers]
    columns = ["student", "place", "page", "action", "seconds"]
    return pd.DataFrame(rows, columns=columns).set_index(columns[:2])


async def one_at_a_time(url, words, numbers=range(STUDENTS)):
    return [await student(url, n, words, lambda *_: asyncio.sleep(0)) for n in numbers]


async def together(url, words, server, seed):
    def wait(*span, rng=random.Random(seed)):  # noqa: B008
        return asyncio.sleep(rng.uniform(*span))

    everyone, peak = asyncio.gather(*(student(url, n, words, wait) for n in range(STUDENTS))), 0
    while not everyone.done():
        peak = max(peak, sum(p.memory_info().rss for p in [server, *server.children()]))
        await asyncio.wait([everyone], timeout=1)
    return everyone.result(), peak / 1e6


@contextmanager
def _server(source, folder):
    command, started = [sys.executable, "-m", "splogcore", "app", source, "--no-browser"], []
    with serving(command, "--port", folder, on_start=started.append) as url:
        yield url, psutil.Process(started[0].pid)


def _faults(students):
    """Errors, and sightings of somebody else's upload."""
    errors = [error for client, _ in students for error in client.errors]
    own = [{SECRETS[n]} if n in SECRETS else set() for n in range(len(students))]
    seen = [client.seen for client, _ in students]
    assert all(map(set.issuperset, seen, own)), "An upload's words must show, or a leak would not."
    print(*errors[:3], sep="\n", end="\n" * bool(errors))
    return len(errors), sum(map(len, map(set.difference, seen, own)))


def _percentiles(seconds):
    return [f"{1000 * one:,.0f}" for one in seconds.quantile([0.5, 0.95])]


def classroom(source, corpus, folder, rounds):
    counts = sc.count(corpus)
    words = [counts.terms[n] for n in counts.matrix.sum(axis=0).argsort()[-600:-100]]
    with _server(source, folder) as (url, _):
        students = asyncio.run(one_at_a_time(url, words))
    alone = _table(students).seconds
    rows = [["One at a time", *_percentiles(alone), "", "", *_faults(students), "", "", ""]]
    for seed in range(rounds):
        with _server(source, folder) as (url, server):
            psutil.cpu_times_percent()
            students, peak = asyncio.run(together(url, words, server, seed))
        stolen = f"{getattr(psutil.cpu_times_percent(), 'steal', 0):.0f}%"
        late = pd.Series([one for client, _ in students for one in client.late])
        rings = (
            f"{(came := late[late < math.inf]).size / late.size:.0%} after {came.median():.1f} s"
        )
        seconds = _table(students).seconds
        slower = f"{seconds.quantile(0.95) / alone.quantile(0.95):.1f}×"
        within = f"{(seconds <= SLOWER * alone).mean():.1%}"
        figures = [*_percentiles(seconds), slower, within, *_faults(students), f"{peak:,.0f}"]
        rows.append([f"Together, run {seed + 1}", *figures, rings, stolen])
    header = ["", "Median ms", "95th percentile ms", "Against alone", f"Within {SLOWER}× its own"]
    title = f"{STUDENTS} students, {len(alone):,} answers"
    header += ["Errors", "Others' uploads seen", "Peak MB", "Rings drawn", "CPU taken by the host"]
    print_table(title, header, rows)
