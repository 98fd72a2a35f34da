"""Whom the server answers, and whether it may save their work."""

import hashlib
import os
import secrets
import socket
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from splogcore.values.messages import SplogError

KEY = "key"  # its name in an address
_STUDENT = "splog-student"
LECTURER = "lecturer"  # in the address that makes a browser the lecturer's
_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_EVERY_ADDRESS = ("0.0.0.0", "::", "")
# None can be mistaken for another, since a class copies the key from a projector. 79 bits in all.
_KEY_LETTERS, _KEY_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 16
_VISITOR = "splog-visitor"
_YEAR_SECONDS = 365 * 24 * 3600


@dataclass(frozen=True)
class Access:
    host: str = "127.0.0.1"
    proxies: tuple[str, ...] = ()  # further names that it goes by
    key: str = ""  # without which nothing is served
    folder: Path | None = None  # where studies are saved

    @property
    def is_shared(self) -> bool:
        return self.host not in _LOOPBACK or bool(self.proxies)

    def knows_host(self, header: str) -> bool:
        """Whether this is our name. Any other may be a web page's, pointed at this computer."""
        name = name_in(header)
        if name in (*_LOOPBACK, *self.proxies):
            return True
        if not (name and self.is_shared):
            return False
        with suppress(ValueError):  # an address, unlike a name, cannot be pointed elsewhere
            return bool(ip_address(name))
        own = socket.gethostname().lower()
        return name in (self.host.lower(), own, f"{own}.local")

    def knows_origin(self, origin: str, host: str) -> bool:
        """Whether a request comes from the app's own pages, and not from those of another port."""
        place = origin.partition("://")[2].lower()
        # A proxy may put this server's own address in place of the Host.
        is_proxied = name_in(place) in self.proxies and name_in(host) not in self.proxies
        return place == host.lower() or is_proxied

    def homes(self, port: int) -> list[str]:
        """Where other people can reach it."""
        hosts = own_addresses() if self.host in _EVERY_ADDRESS else [self.host]
        direct = [_url(host, port) for host in hosts if host not in _LOOPBACK]
        return [*(f"https://{name}" for name in self.proxies), *direct]

    def own_home(self, port: int) -> str:
        return _url("localhost" if self.host in _EVERY_ADDRESS else self.host, port)

    def with_key(self, home: str) -> str:
        return f"{home}/?{KEY}={self.key}" if self.key else home


CURRENT = Access()  # set as the server starts


def chosen(
    host: str,
    allow_host: tuple[str, ...] = (),
    is_open: bool = False,
    projects: Path | None = None,
    no_projects: bool = False,
) -> Access:
    """Decide who may come in and where work is saved, by the flags of `splog app`."""
    for name in allow_host:
        if "*" in name or not name_in(name):
            raise SplogError(f"--allow-host takes one name, such as splog.example.org, not {name}.")
    proxies = tuple(map(name_in, allow_host))
    if projects and no_projects:
        raise SplogError("--projects cannot go with --no-projects. Leave out one of the two.")
    if not Access(host, proxies).is_shared:
        usual = user_data_path("splog", appauthor=False) / "projects"
        return Access(host, folder=None if no_projects else (projects or usual))
    if projects:
        raise SplogError(
            "--projects cannot go with --host or --allow-host: every visitor could open your "
            "projects, and their uploads would be written to your disk. Leave out one of the two."
        )
    key = "".join(secrets.choice(_KEY_LETTERS) for _ in range(_KEY_LENGTH))
    return Access(host, proxies, "" if is_open else key)


def require_writable(folder: Path) -> None:
    """Check that projects can be kept in `folder`. A new one is for its owner's eyes only."""
    try:
        (folder := folder.expanduser()).mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SplogError(f"Cannot keep projects in {folder}: {error.strerror}.") from error
    if not os.access(folder, os.W_OK):
        raise SplogError(f"Cannot keep projects in {folder}: it is read-only.")


def name_in(host: str) -> str:
    """Drop a host's port. Returns "" unless `host` is just a name or an address, and a port."""
    with suppress(ValueError):
        parts = urlsplit(f"//{host}")
        if parts.netloc == host and "@" not in host:
            return (parts.hostname or "").rstrip(".")
    return ""


def is_only_for_this_computer(name: str) -> bool:
    return name in (*_LOOPBACK, *_EVERY_ADDRESS)


def own_addresses() -> list[str]:
    """List this computer's IPv4 addresses on the networks that it has joined."""
    import psutil

    states = psutil.net_if_stats()
    return [
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        if name in states and states[name].isup
        for entry in entries
        if entry.family == socket.AF_INET and not entry.address.startswith(("127.", "169.254."))
    ]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookies(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_cookies_for(request)]
            await send(message)

        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
        elif not (reason := _why_refused(request := HTTPConnection(scope))):
            await self._app(scope, receive, send_with_cookies)
        elif scope["type"] == "http":
            await PlainTextResponse(reason, 403)(scope, receive, send)
        else:
            await WebSocketClose()(scope, receive, send)


def student_of(cookies: Mapping[str, str], visitor: str) -> str:
    return digest(cookies[_STUDENT]) if cookies.get(_STUDENT) else visitor


def visitor_of(cookies: Mapping[str, str]) -> str:
    """Name a browser by a hash of its cookie, so that saved studies do not give the cookie away."""
    return digest(cookies.get(_VISITOR) or secrets.token_urlsafe(24))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:48]


def _why_refused(request: HTTPConnection) -> str:
    allowed, host = CURRENT, request.headers.get("host", "")
    if not allowed.knows_host(host):
        return "Splog does not answer to this name. To admit it, start Splog with --allow-host."
    origin = request.headers.get("origin")
    if origin is not None and not allowed.knows_origin(origin, host):
        return "Splog answers only its own pages."
    keys = request.query_params.get(KEY, ""), request.cookies.get(_key_cookie(), "")
    if allowed.key and not any(
        secrets.compare_digest(digest(k), digest(allowed.key)) for k in keys
    ):
        return (
            "This address lacks the key, or has an old one. Ask whoever started Splog for the "
            "whole address, which ends in ?key=…"
        )
    return ""


def _key_cookie() -> str:
    """Name the key's cookie. Cookies know no ports, so two servers need two names."""
    return f"splog-key-{digest(CURRENT.key)[:4]}"


def _cookies_for(request: HTTPConnection) -> list[tuple[bytes, bytes]]:
    allowed, carrier = CURRENT, Response()
    if allowed.key and KEY in request.query_params:
        carrier.set_cookie(_key_cookie(), allowed.key, httponly=True)
    # By what is asked for: a page that the browser has cached is answered with no type.
    is_page, token = "text/html" in request.headers.get("accept", ""), request.cookies.get(_VISITOR)
    if is_page and (allowed.folder or not token):
        # It outlasts the browser's session only where it leads back to saved studies.
        lifetime = _YEAR_SECONDS if allowed.folder else None
        carrier.set_cookie(_VISITOR, token or secrets.token_urlsafe(24), lifetime, httponly=True)
    if is_page and allowed.is_shared and _STUDENT not in request.cookies:
        # This one outlasts the browser's session, but leads only to answers in the lessons.
        carrier.set_cookie(_STUDENT, secrets.token_urlsafe(24), _YEAR_SECONDS // 52, httponly=True)
    return [header for header in carrier.raw_headers if header[0] == b"set-cookie"]
