"""Run a module as `python -m` does, noting each file that it writes and each way out that it tries.

Every way out is refused, so nothing is contacted even if a promise is broken.
"""

import os
import runpy
import sys

import streamlit as st
from streamlit import cli_util

WAYS_OUT = ("connect", "sendto", "sendmsg", "gethostbyname", "gethostbyaddr", "getaddrinfo")
NOTES = os.open(os.environ["NOTES"], os.O_WRONLY | os.O_APPEND | os.O_CREAT)


def watch(event, arguments):
    if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
        os.write(NOTES, f"wrote {arguments[0]}\n".encode())
    elif event.startswith("socket.") and event.removeprefix("socket.") in WAYS_OUT:
        os.write(NOTES, f"reached {event} {arguments}\n".encode())
        raise PermissionError(event)


def navigation(*arguments, usual=st.navigation, **options):
    if "fault" in st.query_params:
        raise ZeroDivisionError("a detail for the terminal only")
    return usual(*arguments, **options)


st.navigation, cli_util.open_browser = navigation, print
sys.dont_write_bytecode = True
sys.addaudithook(watch)
del sys.argv[0]
runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
