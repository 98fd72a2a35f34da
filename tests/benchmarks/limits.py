"""Work that is too large, under a cap on the address space; and estimates against peaks. Linux."""

import asyncio
import html
import random
import re
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from tests.benchmarks.client import Client
from tests.benchmarks.measure import measured, print_table
from tests.benchmarks.students import on_map
from tests.reading.test_workbooks import with_cells
from tests.serving import DIRECT, serving

CAPPED = ["prlimit", "--as=2000000000", sys.executable, "-m", "splogcore"]
LINKS = ("ngrams=1,5&min-docs=1", "split=1&dimensions=500")
JOBS = (
    "dimensions=100",
    "dimensions=500",
    "ngrams=1,2",
    "ngrams=1,5",
    "ngrams=1,2&min-docs=1",
    "unit=characters&ngrams=3,5",
    "split=20",
    "split=50&dimensions=300",
)
_PAUSE = 2


class Visitor(Client):
    """Knows what the page refuses, and can send a file."""

    refusal = ""

    async def upload(self, url, name, data):
        cookie = DIRECT.open(f"{url}/_stcore/health").headers["Set-Cookie"].split(";")[0]
        part = f'--end\r\nContent-Disposition: form-data; name="f"; filename="{name}"\r\n\r\n'
        headers = {"Cookie": cookie, "X-Xsrftoken": cookie.partition("=")[2]}
        headers["Content-Type"] = "multipart/form-data; boundary=end"
        body = part.encode() + data + b"\r\n--end--\r\n"
        address = f"{url}/_stcore/upload_file/{self._session}/one"
        DIRECT.open(urllib.request.Request(address, body, headers, method="PUT")).close()
        files = {"uploaded_file_info": [{"name": name, "file_id": "one"}]}
        sent = {"id": self.find("Upload a corpus").id, "file_uploader_state_value": files}
        seconds = await self.run(sent)
        asking = next(id for id in self.elements if "-transit-" in id)
        told = '{"told": {"arrived": 1, "failed": []}}'
        return seconds + await self.run(sent, {"id": asking, "json_value": told})

    @property
    def remedy(self):
        labels = (getattr(element, "label", "") for element in self.elements.values())
        return next((label for label in labels if re.match(r"Set \S+=", label)), None)

    def outcome(self):
        """Any error but a refusal in good time ends the benchmark."""
        errors, self.errors = self.errors, []
        assert self.remedy or (self.find("map") and not errors), errors
        return f"Refused: {html.unescape(self.remedy)}" if self.remedy else "Answered"

    def _take(self, raw):
        if session := ForwardMsg.FromString(raw).new_session.initialize.session_id:
            self._session = session
        return super()._take(raw)


def flags_of(link):
    return [f"--{setting}" for setting in link.split("&")]


async def _beside(neighbour, actions, work):
    """The work's seconds, and how the neighbour fared meanwhile."""
    task, times = asyncio.ensure_future(work), []
    while not task.done():
        times.append(await next(actions)[1])
        await asyncio.wait([task], timeout=_PAUSE)
    assert neighbour.find("map") and not neighbour.errors, neighbour.errors  # noqa: PT018
    return f"{task.result():.1f}", f"{len(times)}, at worst {max(times):.1f} s"


async def _remedied(visitors):
    start = time.perf_counter()
    await asyncio.gather(*(visitor.press(visitor.remedy) for visitor in visitors))
    await asyncio.gather(*(visitor.settled() for visitor in visitors))
    return time.perf_counter() - start


async def _links(url):
    neighbour, rows = Client(), []
    await neighbour.open(url, "", "sample=state-of-the-union")
    actions = on_map(neighbour, random.Random(0), [])

    async def note(title, work, *visitors):
        seconds, beside = await _beside(neighbour, actions, work)
        rows.append([title, ", ".join(map(Visitor.outcome, visitors)), seconds, beside])

    await (visitor := Visitor()).open(url, "", "sample=smoking")
    workbook = with_cells([(1_048_576, 93)])
    await note("The workbook, uploaded", visitor.upload(url, "stray.xlsx", workbook), visitor)
    assert "smoking" not in visitor.query
    await visitor.close()
    visitors = [Visitor() for _ in LINKS]
    for link, visitor in zip(LINKS, visitors, strict=True):
        await note(f"`{link}`", visitor.open(url, "", f"sample=given&{link}"), visitor)
    if refused := [visitor for visitor in visitors if visitor.remedy]:
        await note("Their buttons at once, until all is drawn", _remedied(refused), *refused)
    for client in (neighbour, *visitors):
        await client.close()
    return rows


def _command(source, flags):
    """With the flags that a refusal suggests, in a second row."""
    start = time.perf_counter()
    done = subprocess.run([*CAPPED, "map", source, *flags], capture_output=True, text=True)
    seconds = f"{time.perf_counter() - start:.1f}"
    remedy = re.search(r"Use (--.*), or raise", done.stderr)
    assert remedy or not done.returncode, done.stderr
    return remedy and remedy[1], seconds


def under_a_cap(source, folder):
    (workbook := folder / "stray.xlsx").write_bytes(with_cells([(1_048_576, 93)]))
    rows = [["The workbook", "Answered", _command(workbook, [])[1]]]
    for flags in map(flags_of, LINKS):
        remedy, seconds = _command(source, flags)
        rows.append(
            [f"`{' '.join(flags)}`", f"Refused: {remedy}" if remedy else "Answered", seconds]
        )
        if remedy:
            again, seconds = _command(source, [*flags, *remedy.split()])
            rows.append(["With those", f"Refused: {again}" if again else "Answered", seconds])
    print_table("The command under a 2 GB cap", ["", "Outcome", "Seconds"], rows)
    started = []
    command = [*CAPPED, "app", source, "--no-browser"]
    with serving(command, "--port", folder, on_start=started.append) as url:
        rows = asyncio.run(_links(url))
        status = Path(f"/proc/{started[0].pid}/status").read_text()
    peaks = (int(re.search(rf"{name}:\s*(\d+)", status)[1]) * 1024e-6 for name in ("HWM", "Peak"))
    title = "The app under that cap: at most {:,.0f} MB used, {:,.0f} MB mapped".format(*peaks)
    print_table(title, ["", "Outcome", "Seconds", "Another visitor's answers"], rows)


def estimates(source, jobs=JOBS):
    def row(link):
        # Terms, so that the loadings are made too.
        run = measured(["map", source, *flags_of(link), "--points=terms"])
        return [f"`{link}`", *run.cells]

    print_table("Estimates", ["", "Estimated MB", "Peak MB", "Ratio"], map(row, jobs))
