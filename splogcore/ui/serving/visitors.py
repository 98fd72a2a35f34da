"""What the server remembers for each browser, so that a refresh loses nothing."""

import secrets
import threading
import time
from dataclasses import dataclass, field

from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import Response

from splogcore.findings.found import Findings
from splogcore.findings.history import History
from splogcore.pipeline.bearings import Bearings

COOKIE = "splog-visitor"


@dataclass
class Remembered:
    """Of one visitor's work on one corpus."""

    history: History
    bearings: Bearings
    saved: Findings = field(default_factory=Findings)  # as a project file last had them
    judged: dict[str, str] = field(default_factory=dict)  # the retrieval test's uploads, by role


class Visitors:
    def __init__(self, lifetime: float) -> None:
        self._lifetime, self._lock = lifetime, threading.Lock()
        self._seen: dict[str, tuple[float, dict[str, Remembered]]] = {}

    def corpora_of(self, token: str) -> dict[str, Remembered]:
        """By their keys, in the order in which they were first opened."""
        now = time.monotonic()
        with self._lock:
            self._seen = {t: v for t, v in self._seen.items() if v[0] > now - self._lifetime}
            self._seen[token] = now, self._seen.get(token, (now, {}))[1]
            return self._seen[token][1]

    def forget(self, key: str) -> None:
        with self._lock:
            for _, corpora in self._seen.values():
                corpora.pop(key, None)


def new_token() -> str:
    return secrets.token_urlsafe(24)


async def _giving_a_token(request: Request, call_next: RequestResponseEndpoint) -> Response:
    """With the page itself. The cookie says nothing of its owner, and ends with the browser."""
    response = await call_next(request)
    # By what is asked for: a page that the browser has cached is answered with no type.
    if COOKIE not in request.cookies and "text/html" in request.headers.get("accept", ""):
        response.set_cookie(COOKIE, new_token(), httponly=True)
    return response


TOKENS = Middleware(BaseHTTPMiddleware, _giving_a_token)
