"""Notices and progress, on standard error."""

import re
import sys
import time
from collections.abc import Iterable
from typing import Any

import click

_LOOK: Any = {"bar_format": "[{bar:24}] {percentage:3.0f}% {desc}", "ascii": "-#"}
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Users' text must not steer the terminal."""
    return _CONTROLS.sub(" ", text)


class Console:
    """A terminal gets a bar once work has taken a moment; a log gets a line now and then."""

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
