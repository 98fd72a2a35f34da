"""The server's memory, over a long visit and on its heaviest pages. Linux."""

import asyncio
import itertools
import random
import re
import sys
from functools import partial
from pathlib import Path

import psutil

from tests.benchmarks.client import Client
from tests.benchmarks.measure import print_table
from tests.benchmarks.students import on_map
from tests.serving import serving

COMMAND = (sys.executable, "-m", "splogcore")
_COUNTINGS = ("min-docs=2", "min-docs=3", "stop-words=none", "min-docs=5", "max-terms=40000")
_WORDS = ("people", "the", "s*", "good", "c*")
_ON_THE_MAP = 5
_PAGES = (
    ("", "layout=wheel"),
    ("", "layout=wheel&min-docs=10"),
    ("questions", "part=word&term=t*"),
    ("questions", "part=word&term=t*&sort=left"),
    ("compare", "part=scores"),
    ("", "layout=wheel&with-umap=1"),
)


def megabytes(process, name="RSS"):
    """`name` is RSS for now, or HWM for the most so far."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(rf"Vm{name}:\s*(\d+)", status)[1]) * 1024e-6


async def _round(url, counting, word, rng):
    """In a new tab, as after a refresh."""
    await (client := Client()).open(url, "", f"sample=given&{counting}")
    for _, action in itertools.islice(on_map(client, rng, []), _ON_THE_MAP):
        await action
    await client.settled()
    await client.go_to("questions")
    client.query += f"&part=word&term={word}"
    await client.close()
    await (other := Client()).open(url, "questions", client.query)
    await other.go_to("search")
    await other.close()
    return client.errors + other.errors


async def _visit(url, server, rounds):
    await (client := Client()).open(url, "", "sample=smoking")
    await client.close()
    rng, rows = random.Random(0), [["The first page", megabytes(server), megabytes(server, "HWM")]]
    for number in range(rounds):
        counting, word = (some[number % len(some)] for some in (_COUNTINGS, _WORDS))
        errors = await _round(url, counting, word, rng)
        assert not errors, errors
        rows.append([f"Round {number + 1}", megabytes(server), megabytes(server, "HWM")])
    return [[name, *(f"{size:,.0f}" for size in sizes)] for name, *sizes in rows]


async def _pages(url, server, pages):
    """With UMAP's process, as if the two peaks fell together."""
    rows = []
    for page, link in pages:
        Path(f"/proc/{server.pid}/clear_refs").write_text("5")  # the peak starts again
        await (client := Client()).open(url, page, f"sample=given&{link}")
        await client.settled()
        await client.close()
        processes = [server, *psutil.Process(server.pid).children()]
        peak = sum(megabytes(process, "HWM") for process in processes)
        rows.append([f"`{link}`", f"{peak:,.0f}", "Refused" if client.errors else "Answered"])
    return rows


def _served(visit, source, folder, checkout, **environment):
    started, command = [], [*COMMAND, "app", source, "--no-browser"]
    environment |= {"PYTHONPATH": str(checkout)} if checkout else {}
    with serving(command, "--port", folder, environment, started.append) as url:
        return asyncio.run(visit(url, started[0]))


def long_visit(source, folder, rounds, checkout):
    rows = _served(partial(_visit, rounds=rounds), source, folder, checkout, SPLOG_CACHE_MB="1000")
    print_table("A long visit, with a cache of 1,000 MB", ["", "Held, MB", "Peak, MB"], rows)


def under_a_budget(source, folder, checkout):
    for budget, pages in (("450", _PAGES), ("1000", _PAGES[-1:])):
        visit = partial(_pages, pages=pages)
        rows = _served(visit, source, folder, checkout, SPLOG_MAX_MEMORY_MB=budget)
        print_table(f"The app under {budget} MB", ["", "The whole server's peak, MB", ""], rows)
