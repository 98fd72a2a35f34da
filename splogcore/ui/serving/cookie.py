"""The token by which the server knows a browser again."""

import secrets

from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import Response

COOKIE = "splog-visitor"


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
