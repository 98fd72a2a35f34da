"""Notices and progress, on standard error."""

import re
import sys
import time
from collections.abc import Iterable

import click

_BAR_WIDTH = 24
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Users' text must not steer the terminal."""
    return _CONTROLS.sub(" ", text)


class Console:
    """A terminal gets a bar once work has taken a moment; a log gets a line now and then."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._due = time.monotonic() + (0.5 if self._live else 5)
        self._drawn = 0

    def progress(self, stage: str, done: float) -> None:
        if (now := time.monotonic()) < self._due:
            return
        self._due = now + (0.1 if self._live else 5)
        line = f"[{'#' * round(done * _BAR_WIDTH):-<{_BAR_WIDTH}}] {done:4.0%} {stage}"
        if self._live:
            click.echo(f"\r{line:<{self._drawn}}", nl=False, err=True)
            self._drawn = len(line)
        else:
            click.echo(line, err=True)

    def clear(self) -> None:
        if self._drawn:
            click.echo(f"\r{'':<{self._drawn}}\r", nl=False, err=True)
            self._drawn = 0

    def say(self, notices: Iterable[str]) -> None:
        self.clear()
        for notice in notices:
            click.echo(printable(notice), err=True)
