"""What the web server does besides running the pages."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from streamlit import net_util

from splogcore.ui.memory import UPLOADS

ASSETS = Path(__file__).parent / "assets"
_SWEEP_SECONDS = 60


def routes() -> list[BaseRoute]:
    """The map's scripts, as files that a browser fetches once."""
    prefix = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/") + "/splog"
    return [Route(f"{prefix}/plotly.js", _plotly), Mount(prefix, StaticFiles(directory=ASSETS))]


def _plotly(request: Request) -> FileResponse:
    return FileResponse(str(files("plotly") / "package_data" / "plotly.min.js"))


def forbid_address_lookup() -> None:
    """Streamlit asks an outside service for this computer's address, and no setting stops it."""
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    forbid_address_lookup()
    # Left alone, Starlette passes any upload over 1 MB through a temporary file. 0 is never.
    MultiPartParser.spool_max_size = 0
    # Streamlit collects garbage after every rerun; this spares it all the imported modules.
    gc.freeze()
    sweeper = asyncio.create_task(_sweep_uploads())
    yield
    sweeper.cancel()


async def _sweep_uploads() -> None:
    """An upload expires on time even when nobody is visiting."""
    while True:
        await asyncio.sleep(_SWEEP_SECONDS)
        UPLOADS.sweep()
