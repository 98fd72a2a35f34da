"""What every request passes: the checks of its Host, Origin and key, and the cookies it gets."""

import hashlib
import secrets
from collections.abc import Mapping

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from splogcore.ui.serving import access

_VISITOR = "splog-visitor"
_YEAR_SECONDS = 365 * 24 * 3600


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


def visitor_of(cookies: Mapping[str, str]) -> str:
    """Saved studies name their browser by this, so it does not give the cookie away."""
    return digest(cookies.get(_VISITOR) or secrets.token_urlsafe(24))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:48]


def _why_refused(request: HTTPConnection) -> str:
    allowed, host = access.CURRENT, request.headers.get("host", "")
    if not allowed.knows_host(host):
        return "Splog does not answer to this name. To admit it, start Splog with --allow-host."
    origin = request.headers.get("origin")
    if origin is not None and not allowed.knows_origin(origin, host):
        return "Splog answers only its own pages."
    keys = request.query_params.get(access.KEY, ""), request.cookies.get(_key_cookie(), "")
    if allowed.key and not any(
        secrets.compare_digest(digest(k), digest(allowed.key)) for k in keys
    ):
        return (
            "This address lacks the key, or has an old one. Ask whoever started Splog for the "
            "whole address, which ends in ?key=…"
        )
    return ""


def _key_cookie() -> str:
    """Cookies know no ports, so two servers on one computer need two names."""
    return f"splog-key-{digest(access.CURRENT.key)[:4]}"


def _cookies_for(request: HTTPConnection) -> list[tuple[bytes, bytes]]:
    allowed, carrier = access.CURRENT, Response()
    if allowed.key and access.KEY in request.query_params:
        carrier.set_cookie(_key_cookie(), allowed.key, httponly=True)
    # By what is asked for: a page that the browser has cached is answered with no type.
    is_page, token = "text/html" in request.headers.get("accept", ""), request.cookies.get(_VISITOR)
    if is_page and (allowed.folder or not token):
        # It outlasts the browser's session only where it leads back to saved studies.
        lifetime = _YEAR_SECONDS if allowed.folder else None
        carrier.set_cookie(_VISITOR, token or secrets.token_urlsafe(24), lifetime, httponly=True)
    return [header for header in carrier.raw_headers if header[0] == b"set-cookie"]
