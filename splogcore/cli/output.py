"""What a command writes to the terminal: its table, its notices and its progress."""

import io
import re
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import click

from splogcore.runtime.files import Writer
from splogcore.values.messages import SplogError

_LOOK: Any = {"bar_format": "[{bar:24}] {percentage:3.0f}% {desc}", "ascii": "-#"}
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Blank out control characters, so that users' text cannot steer the terminal."""
    return _CONTROLS.sub(" ", text)


class Console:
    """Shows notices and progress: a bar in a terminal, and a line now and then in a log."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._due = time.monotonic() + (0.5 if self._live else 5)
        self._bar: Any = None

    def progress(self, stage: str, done: float) -> None:
        if (now := time.monotonic()) < self._due:
            return
        from tqdm import tqdm

        self._due = now + (0.1 if self._live else 5)
        stage = printable(stage).replace("\n", " ")
        if not self._live:
            click.echo(tqdm.format_meter(done, 1, 0, prefix=stage, **_LOOK), err=True)
        elif self._bar:
            self._bar.n = done
            self._bar.set_description_str(stage)
        else:
            self._bar = tqdm(desc=stage, total=1, initial=done, leave=False, **_LOOK)

    def clear(self) -> None:
        if self._bar:
            self._bar.close()
            self._bar = None

    def say(self, notices: Iterable[str]) -> None:
        self.clear()
        for notice in notices:
            click.echo(printable(notice), err=True)


def print_table(writer: Writer) -> list[str]:
    """Write a table to standard output, and return any notices."""
    stream: Any = sys.stdout.buffer
    if isinstance(stream, io.RawIOBase):  # under `python -u`; it may write only a part, and pass
        stream = io.BufferedWriter(io.FileIO(stream.fileno(), "w", closefd=False))
    try:
        notices = writer(stream)
        stream.flush()
    except BrokenPipeError:  # its reader has had enough, which click takes quietly
        raise
    except OSError as error:
        with suppress(OSError):  # or Python would try to write the rest again as it ends
            stream.close()
        raise SplogError(f"Cannot write the table: {error.strerror}.") from error
    return list(notices or ())
