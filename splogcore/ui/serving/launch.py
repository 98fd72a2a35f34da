"""Start the server from the command line."""

import errno
import socket

import click
from streamlit.web import cli

from splogcore.reading.limits import UPLOAD_MB
from splogcore.ui.serving import server
from splogcore.values.errors import SplogError
from splogcore.values.home import HOME

LOOPBACK = ("127.0.0.1", "localhost", "::1")
_EVERY_ADDRESS = ("0.0.0.0", "::", "")
_USUAL_PORTS = range(8501, 8601)


def free_port(host: str, port: int | None) -> int:
    """`port` if it can be listened on; without one, the first free one of the usual."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in [port] if port else _USUAL_PORTS:
        try:
            socket.create_server((host, candidate), family=family).close()
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise SplogError(
                    f"Cannot listen on {host}: {error.strerror}. Check --host."
                ) from error
        else:
            return candidate
    raise SplogError(f"Port {candidate} is in use. Choose another with --port.")


def announcement(host: str, port: int) -> list[str]:
    """What to tell whoever serves other people."""
    if host in LOOPBACK:
        return []
    hosts = server.own_addresses() if host in _EVERY_ADDRESS else [host]
    urls = [f"http://{f'[{one}]' if ':' in one else one}:{port}" for one in hosts]
    return [
        f"Hand out this address: {' or '.join(urls)}"
        if urls
        else "This computer is on no network, so nobody else can reach the app yet.",
        "Anyone who can reach it can use the app and read the corpus: it has no password.",
    ]


def launch(host: str, port: int, open_browser: bool) -> None:
    server.forbid_address_lookup()
    for line in announcement(host, port):
        click.echo(line, err=True)
    flags = [
        f"--server.address={host}",
        f"--server.port={port}",
        f"--server.maxUploadSize={UPLOAD_MB.value}",
    ]
    if not open_browser:
        flags.append("--server.headless=true")
    cli.main(["run", str(HOME / "app.py"), *flags], prog_name="streamlit")
