"""What the web server does besides running the pages."""

import asyncio
import gc
import secrets
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, ExitStack, asynccontextmanager
from functools import partial
from typing import Any, TypeAlias

import click
import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from splogcore.embedding import permission
from splogcore.ui import streamlit_internals
from splogcore.ui.serving import access, budgets, head_start  # noqa: F401 (checks the budgets)
from splogcore.ui.serving.classroom import CLASSROOM

# From a visitor and what their tab sent, to what it is told.
Answer: TypeAlias = Callable[[str, dict[str, Any]], dict[str, Any]]
# Looks after the studies while it is entered, and gives the function that ends what is idle.
Keeping: TypeAlias = Callable[[], AbstractContextManager[Callable[[], None]]]

_SWEEP_SECONDS, _LATE_DOWNLOAD_SECONDS = 15, 30
ASKED_FOR: access.Access | None = None  # by the command. `streamlit run` has only an address.


def routes(prepare_first_map: Callable[[], object], answer: Answer) -> list[BaseRoute]:
    """The Map page, each tab's line to its study, and scripts that a browser fetches once."""
    folders = StaticFiles(packages=[("splogcore.figures", "scripts"), ("splogcore.ui", "assets")])
    return [
        Route(f"{base_path()}/", partial(head_start.map_page, prepare_first_map)),
        Route(f"{base_path()}/splog/tab", partial(_answered, answer), methods=["POST"]),
        Mount(f"{base_path()}/splog", folders),
    ]


def base_path() -> str:
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


async def _answered(answer: Answer, request: Request) -> JSONResponse:
    def once_loaded(sent: dict[str, Any]) -> dict[str, Any]:
        head_start.LOADED.wait()
        return answer(access.visitor_of(request.cookies), sent)

    try:
        sent = dict(await request.json())
    except (ValueError, TypeError):
        return JSONResponse({}, 400)
    return JSONResponse(await asyncio.to_thread(once_loaded, sent))


def forbid_address_lookup() -> None:
    streamlit_internals.forbid_address_lookup(
        lambda: next(iter(access.own_addresses()), "127.0.0.1")
    )


def announcement(allowed: access.Access, port: int) -> list[str]:
    """What to tell whoever started the server."""
    own = f"The app is at {_own_address(allowed, port)}"
    if allowed.folder:
        return [own, f"From its first set, pin or note on, each study is saved in {allowed.folder}"]
    if not allowed.is_shared:
        return [own, "Nothing is saved unless you download it."]
    homes = [allowed.with_key(home + base_path()) for home in allowed.homes(port)]
    who = "has that address" if allowed.key else "can reach it"
    return [
        f"Hand out this address: {' or '.join(homes)}"
        if homes
        else f"This computer is on no network. {own}",
        f"Anyone who {who} can use the app and read the corpus. Nothing is written to disk.",
        f"As the lecturer, to see the class's answers, open: {_as_lecturer(allowed, port)}",
    ]


def _as_lecturer(allowed: access.Access, port: int) -> str:
    own = _own_address(allowed, port)
    return f"{own}{'&' if allowed.key else '/?'}{access.LECTURER}={CLASSROOM.key}"


def _own_address(allowed: access.Access, port: int) -> str:
    return allowed.with_key(allowed.own_home(port) + base_path())


@asynccontextmanager
async def lifespan(keeping: Keeping, app: object) -> AsyncIterator[None]:
    forbid_address_lookup()
    streamlit_internals.honour_late_downloads(_LATE_DOWNLOAD_SECONDS)
    # Left alone, Starlette passes any upload over 1 MB through a temporary file. 0 is never.
    MultiPartParser.spool_max_size = 0
    access.CURRENT = ASKED_FOR or access.chosen(st.get_option("server.address") or "")
    if access.CURRENT.is_shared:
        permission.close()
        CLASSROOM.key = secrets.token_urlsafe(12)
    port = st.get_option("server.port")
    for line in announcement(access.CURRENT, port):
        click.echo(line, err=True)
    if not st.get_option("server.headless"):
        address = _as_lecturer if access.CURRENT.is_shared else _own_address
        streamlit_internals.open_browser(address(access.CURRENT, port))
    with ExitStack() as running:
        keeper = asyncio.create_task(_load_and_sweep(keeping, running))
        try:
            yield
        finally:
            keeper.cancel()


async def _load_and_sweep(keeping: Keeping, running: ExitStack) -> None:
    """An upload expires on time, and its memory is freed, even when nobody is visiting."""
    await asyncio.to_thread(running.enter_context, head_start.loaded())
    sweep = running.enter_context(keeping())
    while True:
        worked = time.process_time()
        await asyncio.sleep(_SWEEP_SECONDS)
        sweep()
        # It holds everyone up, and a busy server makes collections of its own accord.
        if time.process_time() - worked < _SWEEP_SECONDS / 5:
            gc.collect()
