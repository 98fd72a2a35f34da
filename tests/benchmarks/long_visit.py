"""One visitor who keeps asking for new things, and the server's memory meanwhile. Linux."""

import asyncio
import itertools
import random
import re
import sys
from pathlib import Path

from tests.benchmarks.client import Client
from tests.benchmarks.measure import print_table
from tests.benchmarks.students import on_map
from tests.serving import serving

COMMAND = (sys.executable, "-m", "splogcore")
_COUNTINGS = ("min-docs=2", "min-docs=3", "stop-words=none", "min-docs=5", "max-terms=40000")
_WORDS = ("people", "the", "s*", "good", "c*")
_ON_THE_MAP = 5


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


def long_visit(source, folder, rounds, checkout=None, command=COMMAND):
    started, environment = [], {"SPLOG_CACHE_MB": "1000"}
    environment |= {"PYTHONPATH": str(checkout)} if checkout else {}
    command = [*command, "app", source, "--no-browser"]
    with serving(command, "--port", folder, environment, started.append) as url:
        rows = asyncio.run(_visit(url, started[0], rounds))
    print_table("A long visit, with a cache of 1,000 MB", ["", "Held, MB", "Peak, MB"], rows)
