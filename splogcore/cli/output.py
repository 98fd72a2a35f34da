"""A command's result, on standard output or in `--out`, and its notices and progress."""

import io
import re
import sys
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from splogcore.export.tables import Rows, long_table_writer
from splogcore.reading.formats import READERS
from splogcore.reading.paths import exists
from splogcore.runtime.files import Writer, save
from splogcore.values.messages import SplogError

_LOOK: Any = {"bar_format": "[{bar:24}] {percentage:3.0f}% {desc}", "ascii": "-#"}
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_NAMING_FILES = (
    "metadata",
    "ids",
    "sets",
    "stop_words",
    "terms",
    "only",
    "queries",
    "qrels",
)  # flags


def printable(text: str) -> str:
    """Blank out control characters, so that users' text cannot steer the terminal."""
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


def write_table(frame: Rows, inputs: tuple[str, ...], flags: Mapping[str, Any]) -> list[str]:
    out: Path | None = flags["out"]
    suffix = out.suffix.lower() if out else ".csv"
    writer = long_table_writer(frame, suffix, bool(flags["verbatim"]), bool(flags["excel"]))
    if out is None:
        return _print(writer)
    return write_files({suffix: writer}, inputs, flags)


def _print(writer: Writer) -> list[str]:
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


def write_files(
    writers: Mapping[str, Writer], inputs: tuple[str, ...], flags: Mapping[str, Any]
) -> list[str]:
    """The first is `--out` itself. Each other goes beside it, with its ending for the suffix."""
    out: Path = flags["out"]
    companions = [out.with_name(out.stem + ending) for ending in list(writers)[1:]]
    for path in (out, *companions):
        refuse_to_overwrite(path, inputs, flags)
    notices = save(dict(zip([out, *companions], writers.values(), strict=True)))
    return notices + [f"Also wrote {path}, which belongs with {out.name}." for path in companions]


def refuse_to_overwrite(path: Path, inputs: tuple[str, ...], flags: Mapping[str, Any]) -> None:
    if not exists(path):
        return
    given = filter(None, map(flags.get, _NAMING_FILES))
    named = [path for value in given for path in getattr(value, "paths", [str(value)])]
    for source in filter(exists, map(Path, [*inputs, *named])):
        is_read_with_folder = (
            path.suffix.lower() in READERS and source.resolve() in path.resolve().parents
        )
        if is_read_with_folder or path.samefile(source):
            raise SplogError(f"--out would overwrite the input {path}. Choose another name.")
