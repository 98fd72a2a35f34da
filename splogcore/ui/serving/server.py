"""What the web server does besides running the pages."""

import asyncio
import gc
import socket
import time
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from functools import partial

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from streamlit import net_util

from splogcore.ui.serving import budgets, head_start  # noqa: F401 (a bad budget stops the start)

_SWEEP_SECONDS = 15
ON_STOP: list[Callable[[], None]] = []


def routes(prepare_first_map: Callable[[], object]) -> list[BaseRoute]:
    """The Map page, and the map's scripts as files that a browser fetches once."""
    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    folders = StaticFiles(packages=[("splogcore.figures", "scripts"), ("splogcore.ui", "assets")])
    return [
        Route(f"{base}/", partial(head_start.map_page, prepare_first_map)),
        Mount(f"{base}/splog", folders),
    ]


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
    keeper = asyncio.create_task(_load_and_sweep())
    yield
    keeper.cancel()


async def _load_and_sweep() -> None:
    """An upload expires on time, and its memory is freed, even when nobody is visiting."""
    with ExitStack() as tuning:
        await asyncio.to_thread(tuning.enter_context, head_start.loaded())
        from splogcore.ui.serving.memory import UPLOADS

        while True:
            worked = time.process_time()
            await asyncio.sleep(_SWEEP_SECONDS)
            UPLOADS.sweep()
            # It holds everyone up, and a busy server makes collections of its own accord.
            if time.process_time() - worked < _SWEEP_SECONDS / 5:
                gc.collect()
