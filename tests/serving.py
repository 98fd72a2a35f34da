"""Run the app on loopback for the length of a test."""

import os
import socket
import subprocess
import time
import urllib.error
import urllib.request
from contextlib import contextmanager, suppress

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


_ports = []


def _free_port():
    """An earlier one of this process's if it can be, so that a browser has its scripts cached."""
    for port in [*_ports, 0]:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)) as probe:
            _ports.append(port := probe.getsockname()[1])
            return port
    raise OSError("There is no free port.")


@contextmanager
def serving(command, port_flag, folder, environment=None, on_start=id, port=None, host="127.0.0.1"):
    """The user's own folder of projects is inside `folder`."""
    port = port or _free_port()
    url, log = f"http://{host}:{port}", folder / f"server-{port}.log"
    home = dict.fromkeys(["XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"], str(folder))
    with log.open("w") as output:
        process = subprocess.Popen(
            [*map(str, command), port_flag, str(port)],
            cwd=folder,
            env=os.environ | home | (environment or {}),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    on_start(process)
    try:
        for _ in range(600):
            assert process.poll() is None, log.read_text()
            with suppress(OSError):
                status_of(f"{url}/_stcore/health")
                break
            time.sleep(0.1)
        yield url
    finally:
        process.kill()
        process.wait()
    assert "Traceback" not in log.read_text(), log.read_text()


def status_of(url, **headers):
    try:
        with DIRECT.open(urllib.request.Request(url, headers=headers), timeout=30) as response:
            return response.status
    except urllib.error.HTTPError as refusal:
        refusal.close()
        return refusal.code


def stream(url, **options):
    address = url.replace("http", "ws") + "/_stcore/stream"
    return connect(address, proxy=None, max_size=None, **options)


def run_over(socket, **request):
    """All that a browser is sent for one run of the page, by kind."""
    socket.send(BackMsg(rerun_script=request).SerializeToString())
    sent = {}
    while True:
        message = ForwardMsg.FromString(socket.recv(timeout=120))
        sent.setdefault(kind := message.WhichOneof("type"), []).append(message)
        if (
            kind == "script_finished"
            and message.script_finished != message.FINISHED_EARLY_FOR_RERUN
        ):
            return sent
