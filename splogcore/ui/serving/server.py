"""What the web server does besides running the pages."""

import asyncio
import gc
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.responses import FileResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from streamlit import net_util

from splogcore.figures.browser import PLOTLY
from splogcore.ui.serving.memory import UPLOADS
from splogcore.ui.serving.tuning import tuned_for_toggling

_SWEEP_SECONDS = 15
ON_STOP: list[Callable[[], None]] = []


def routes() -> list[BaseRoute]:
    """The map's scripts, as files that a browser fetches once."""
    prefix = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/") + "/splog"
    folders = StaticFiles(packages=[("splogcore.figures", "scripts"), ("splogcore.ui", "assets")])
    return [Route(f"{prefix}/plotly.js", lambda _: FileResponse(PLOTLY)), Mount(prefix, folders)]


def forbid_address_lookup() -> None:
    """Streamlit asks an outside service for this computer's address, and no setting stops it."""
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    # Its own way to find the local one is to open a socket toward a public server.
    net_util.get_internal_ip = lambda: next(iter(own_addresses()), "127.0.0.1")


def own_addresses() -> list[str]:
    """This computer's IPv4 addresses on the networks that it has joined."""
    import psutil

    states = psutil.net_if_stats()
    return [
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        if name in states and states[name].isup
        for entry in entries
        if entry.family == socket.AF_INET and not entry.address.startswith(("127.", "169.254."))
    ]


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    forbid_address_lookup()
    # Left alone, Starlette passes any upload over 1 MB through a temporary file. 0 is never.
    MultiPartParser.spool_max_size = 0
    sweeper = asyncio.create_task(_sweep())
    with tuned_for_toggling():
        yield
    sweeper.cancel()
    for finish in ON_STOP:
        finish()


async def _sweep() -> None:
    """An upload expires on time, and its memory is freed, even when nobody is visiting."""
    while True:
        await asyncio.sleep(_SWEEP_SECONDS)
        UPLOADS.sweep()
        gc.collect()
