"""Thirty visitors on one server, each toggling every few seconds."""

import asyncio
import random
import sys
import time

import numpy as np
import psutil

from splogcore.transform.distortions import DISTORTION
from splogcore.transform.steps import STEPS
from tests.benchmarks.client import Client
from tests.benchmarks.measure import print_table
from tests.serving import serving

CLIENTS, UPLOADERS, SECONDS, PAUSE = 30, 5, 120, (3, 7)
# Any one step to any other option. Chi-square is left out, since some recipes rightly refuse it.
TOGGLES = [(step.name, name) for step in STEPS for name in step.names if name != "chi-square"]
BALANCED = {"size": "l1", "distortion": "log", "weight": "idf", "demean": "both"}
SECRETS = [f"secret{letter * 5}" for letter in "abcde"[:UPLOADERS]]


def generated(seed, documents, word=""):
    rng = np.random.default_rng(seed)
    words = np.array([f"{word}w{n:x}" for n in range(20 * int(documents**0.5) * 3)])
    draws = rng.zipf(1.3, (documents, 100)) % len(words)
    return "\n".join(map(" ".join, words[draws]))


async def student(client, seed, until):
    rng, steps, times = random.Random(seed), dict(BALANCED), []
    await asyncio.sleep(rng.uniform(0, PAUSE[1]))
    while time.monotonic() < until:
        step, option = rng.choice([t for t in TOGGLES if steps.get(t[0], "none") != t[1]])
        steps[step] = option
        times.append(await client.toggle(step, option))
        await asyncio.sleep(rng.uniform(*PAUSE))
    return times


async def lone(url):
    client = await Client([]).connect(url)
    times = []
    for option in DISTORTION.names:
        await asyncio.sleep(1)
        if option != "log":
            times.append(await client.toggle("distortion", option))
    await client.socket.close()
    return times


async def hog(client, text, until):
    await client.paste(text)
    for option in DISTORTION.names:
        if time.monotonic() < until:
            await client.toggle("distortion", option)
    return []


async def lecture(url, server, with_hog):
    clients = [await Client(SECRETS).connect(url) for _ in range(CLIENTS)]
    for seed, (client, secret) in enumerate(zip(clients, SECRETS, strict=False)):
        await client.paste(generated(seed, 300, secret))
    huge = generated(99, 60_000) if with_hog else ""
    until, peak = time.monotonic() + SECONDS, 0
    work = [
        student(client, seed, until) for seed, client in enumerate(clients[: CLIENTS - with_hog])
    ]
    everyone = asyncio.gather(*work, *[hog(clients[-1], huge, until)] if with_hog else [])
    while not everyone.done():
        peak = max(peak, sum(p.memory_info().rss for p in [server, *server.children()]))
        await asyncio.wait([everyone], timeout=0.25)
    own = [{secret} for secret in SECRETS] + [set()] * (CLIENTS - UPLOADERS)
    assert all(client.seen >= theirs for client, theirs in zip(clients, own, strict=True))
    leaks = sum(len(client.seen - theirs) for client, theirs in zip(clients, own, strict=True))
    errors = [error for client in clients for error in client.errors]
    print(*errors[:3], sep="\n", end="")
    return np.concatenate(everyone.result()), len(errors), leaks, peak / 1e6


def classroom(source, folder):
    command = [sys.executable, "-m", "splogcore", "app", source, "--no-browser"]
    with serving(command, "--port", folder) as url:
        alone = np.median(asyncio.run(lone(url)))
    rows = [["One client, a new recipe", "11", f"{1000 * alone:.0f}", "", "", "", "", ""]]
    for title, with_hog in (("30 clients", False), ("29, and one with 60,000 documents", True)):
        started = []
        with serving(command, "--port", folder, on_start=started.append) as url:
            server = psutil.Process(started[0].pid)
            times, errors, leaks, peak = asyncio.run(lecture(url, server, with_hog))
        median, slow = np.percentile(times, [50, 95])
        figures = f"{1000 * median:.0f}", f"{1000 * slow:.0f}", f"{slow / alone:.1f}×"
        rows.append([title, len(times), *figures, errors, leaks, f"{peak:,.0f}"])
    header = ["", "Toggles", "Median ms", "95th percentile ms", "Against one", "Errors"]
    print_table(f"A class on {source}", [*header, "Others' uploads seen", "Peak MB"], rows)
