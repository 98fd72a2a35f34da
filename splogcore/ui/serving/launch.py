"""Start the server from the command line."""

import errno
import socket

import click
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.web import cli

from splogcore.analysis.umap_absence import why_umap_is_missing
from splogcore.reading.limits import UPLOAD_MB
from splogcore.ui.serving import server
from splogcore.values.errors import SplogError
from splogcore.values.home import HOME

LOOPBACK = ("127.0.0.1", "localhost", "::1")
EVERY_ADDRESS = ("0.0.0.0", "::", "")
_USUAL_PORTS = range(8501, 9501)  # Windows reserves ports a hundred at a time, often in a row
# Python gives Windows' refusal of a reserved port, WinError 10013, as EACCES.
_NOT_FREE = {errno.EADDRINUSE: "is in use", errno.EACCES: "is reserved by the system"}


def free_port(host: str, port: int | None) -> int:
    """`port` if it can be listened on; without one, the first free one of the usual."""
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


def urls_for_others(host: str, port: int) -> list[str]:
    hosts = server.own_addresses() if host in EVERY_ADDRESS else [host] * (host not in LOOPBACK)
    return [f"http://{f'[{one}]' if ':' in one else one}:{port}" for one in hosts]


def announcement(host: str, port: int) -> list[str]:
    """What to tell whoever serves other people."""
    if host in LOOPBACK:
        return []
    urls = urls_for_others(host, port)
    return [
        f"Hand out this address: {' or '.join(urls)}"
        if urls
        else "This computer is on no network, so nobody else can reach the app yet.",
        "Anyone who can reach it can use the app and read the corpus: it has no password.",
    ]


def launch(host: str, port: int, open_browser: bool) -> None:
    server.forbid_address_lookup()
    for line in filter(None, [why_umap_is_missing(), *announcement(host, port)]):
        click.echo(line, err=True)
    flags = [
        f"--server.address={host}",
        f"--server.port={port}",
        f"--server.maxUploadSize={UPLOAD_MB.value}",
    ]
    if not open_browser:
        flags.append("--server.headless=true")
    # Our components are all inline, so Streamlit need not search every package for others.
    BidiComponentManager.discover_and_register_components = lambda *_, **__: None  # type: ignore[method-assign]
    cli.main(["run", str(HOME / "app.py"), *flags], prog_name="streamlit")
