"""Write a table in the format of its file's suffix."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

import pandas as pd
import pyarrow as pa

from splogcore.values.errors import SplogError

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_csv(frame: pd.DataFrame, stream: BinaryIO, verbatim: bool, separator: str = ",") -> None:
    if not verbatim:
        frame = _defused(frame)
    # Arrow spells floats just as exactly, and several times as fast.
    floats = {name: column for name, column in frame.items() if column.dtype == "float64"}
    frame = frame.assign(**{name: _spelled(column) for name, column in floats.items()})
    frame.to_csv(stream, sep=separator, index=False, lineterminator="\n", encoding="utf-8")


def _spelled(column: pd.Series) -> Any:
    return pd.array(pa.array(column).cast(pa.string()), dtype="str")


def _write_json(frame: pd.DataFrame, stream: BinaryIO, lines: bool) -> None:
    text = frame.to_json(
        orient="records", lines=lines, force_ascii=False, date_format="iso", double_precision=15
    )
    stream.write(text.encode())


_WRITERS: dict[str, Callable[[pd.DataFrame, BinaryIO, bool], None]] = {
    ".csv": write_csv,
    ".tsv": lambda frame, stream, verbatim: write_csv(frame, stream, verbatim, "\t"),
    ".json": lambda frame, stream, _: _write_json(frame, stream, lines=False),
    ".jsonl": lambda frame, stream, _: _write_json(frame, stream, lines=True),
    ".parquet": lambda frame, stream, _: frame.to_parquet(stream, index=False),
}
SUFFIXES = tuple(_WRITERS)


def check_destination(path: Path) -> None:
    """Called before the work as well, so that nobody waits for a file that cannot be written."""
    if path.suffix.lower() not in _WRITERS:
        raise SplogError(f"Cannot write {path}: end its name with one of {', '.join(SUFFIXES)}.")
    if not path.parent.is_dir():
        raise SplogError(f"Cannot write {path}: there is no folder {path.parent}. Create it first.")


def save_table(frame: pd.DataFrame, path: Path, verbatim: bool = False) -> None:
    """The file appears whole or not at all; one already there survives a failure."""
    check_destination(path)
    partial = path.with_name(f".splog-{os.getpid()}.partial")
    try:
        with partial.open("wb") as stream:
            _WRITERS[path.suffix.lower()](frame, stream, verbatim)
        partial.replace(path)
    except OSError as error:
        raise SplogError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
    finally:
        partial.unlink(missing_ok=True)


def _defused(frame: pd.DataFrame) -> pd.DataFrame:
    """A leading ' stops a spreadsheet from running a text as a formula."""
    safe = frame.copy(deep=False)
    for name, column in frame.items():
        if pd.api.types.is_string_dtype(column):
            risky = column.str.startswith(_FORMULA_STARTS)
            if risky.any():
                safe[name] = column.mask(risky, "'" + column)
    return safe.rename(columns=lambda name: "'" * name.startswith(_FORMULA_STARTS) + name)
