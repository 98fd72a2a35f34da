"""Start the server from the command line."""

import errno
import socket
from pathlib import Path

import click
from streamlit.web import cli

from splogcore.reading.limits import UPLOAD_MB
from splogcore.reading.reader import sample_in
from splogcore.saving.reproducing import Origin
from splogcore.saving.settings import Settings
from splogcore.ui import server, sources
from splogcore.values.corpus import Corpus
from splogcore.values.errors import SplogError
from splogcore.values.home import HOME
from splogcore.values.wording import listed

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


def check_address(host: str, port: int | None) -> None:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port or 0), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SplogError(f"Port {port} is in use. Choose another with --port.") from error
        raise SplogError(f"Cannot listen on {host}: {error.strerror}. Check --host.") from error


def open_on(corpus: Corpus, origin: Origin, saved: Settings | None) -> list[str]:
    """`saved` is the settings of the project that `origin` names, if it does. Returns notices."""
    names, sample = [Path(name).resolve().name for name in origin.inputs], sample_in(origin.inputs)
    # Visitors' exported code names the files, but never says where on this computer they are.
    inputs = origin.inputs if sample else sources.as_inputs(names)
    settings, notices = sources.within_the_apps_limits(saved) if saved else (None, [])
    sources.offer(corpus, listed(names, 2), sample, () if origin.reading else inputs, settings)
    return notices


def launch(host: str, port: int | None, open_browser: bool) -> None:
    server.forbid_address_lookup()
    if host not in _LOOPBACK:
        click.echo(f"Anyone who can reach {host} can use this app: it has no password.", err=True)
    flags = [f"--server.address={host}", f"--server.maxUploadSize={UPLOAD_MB.value}"]
    if port:
        flags.append(f"--server.port={port}")
    if not open_browser:
        flags.append("--server.headless=true")
    cli.main(["run", str(HOME / "app.py"), *flags], prog_name="streamlit")
