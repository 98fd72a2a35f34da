"""Start the server from the command line."""

import errno
import socket

import click
from streamlit.web import cli

from splogcore.analysis.umap_absence import why_umap_is_missing
from splogcore.reading.limits import UPLOAD_MB
from splogcore.runtime.files import HOME
from splogcore.ui import streamlit_internals
from splogcore.ui.serving import server
from splogcore.ui.serving.access import Access
from splogcore.values.messages import SplogError

_USUAL_PORTS = range(8501, 9501)  # Windows reserves ports a hundred at a time, often in a row
# Python gives Windows' refusal of a reserved port, WinError 10013, as EACCES.
_NOT_FREE = {errno.EADDRINUSE: "is in use", errno.EACCES: "is reserved by the system"}


def free_port(host: str, port: int | None) -> int:
    """Check that `port` can be listened on, or without one, find the first free usual one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in [port] if port else _USUAL_PORTS:
        try:
            socket.create_server((host, candidate), family=family).close()
        except OSError as error:
            if error.errno not in _NOT_FREE:
                raise SplogError(
                    f"Cannot listen on {host}: {error.strerror}. Check --host."
                ) from error
            reason = _NOT_FREE[error.errno]
        else:
            return candidate
    raise SplogError(f"Port {candidate} {reason}. Choose another with --port.")


def launch(access: Access, port: int, open_browser: bool) -> None:
    server.ASKED_FOR = access
    server.forbid_address_lookup()
    if missing := why_umap_is_missing():
        click.echo(missing, err=True)
    flags = [
        f"--server.address={access.host}",
        f"--server.port={port}",
        f"--server.maxUploadSize={UPLOAD_MB.value}",
        # Its own check of a WebSocket's Origin comes after ours, and knows no proxy.
        *(f"--server.corsAllowedOrigins=https://{name}" for name in access.proxies),
    ]
    if not open_browser:
        flags.append("--server.headless=true")
    streamlit_internals.skip_component_search()
    cli.main(["run", str(HOME / "app.py"), *flags], prog_name="streamlit")
