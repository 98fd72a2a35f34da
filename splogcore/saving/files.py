"""Put exports on disk whole or not at all, or into a zip."""

import io
import secrets
import zipfile
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import BinaryIO, TypeAlias

from splogcore.values.errors import SplogError

# Writes one file, and may return notices about what the format could not hold.
Writer: TypeAlias = Callable[[BinaryIO], Sequence[str] | None]


def check_destination(path: Path, suffixes: Collection[str]) -> None:
    """Called before the work, so that nobody waits for a file that cannot be written."""
    if path.suffix.lower() not in suffixes:
        choice = "one of " * (len(suffixes) > 1) + ", ".join(suffixes)
        raise SplogError(f"Cannot write {path}: end its name with {choice}.")
    if not path.parent.is_dir():
        raise SplogError(f"Cannot write {path}: there is no folder {path.parent}. Create it first.")


def save(writers: Mapping[Path, Writer]) -> list[str]:
    """No file appears until all are written, so those already there survive a failure."""
    partials = {path: path.with_name(f".splog-{secrets.token_hex(6)}.partial") for path in writers}
    notices: list[str] = []
    try:
        for path, write in writers.items():
            if path.is_dir():
                raise SplogError(f"Cannot write {path}: it is a folder. Choose another name.")
            with partials[path].open("wb") as stream:
                notices += write(stream) or ()
        for path, partial in partials.items():
            partial.replace(path)
    except OSError as error:
        cause = error.strerror or error
        raise SplogError(f"Cannot write {path}: {cause}. Choose another place.") from error
    finally:
        for partial in partials.values():
            partial.unlink(missing_ok=True)
    return notices


def in_memory(write: Writer) -> bytes:
    stream = io.BytesIO()
    write(stream)
    return stream.getvalue()


def zipped(writers: Mapping[str, Writer]) -> Writer:
    def write_all(stream: BinaryIO) -> None:
        with zipfile.ZipFile(stream, "w") as archive:
            for name, write in writers.items():
                # With no date, the same content always gives the same bytes.
                entry = zipfile.ZipInfo(name)
                entry.external_attr = 0o644 << 16
                method = zipfile.ZIP_STORED if name.endswith(".parquet") else zipfile.ZIP_DEFLATED
                archive.writestr(entry, in_memory(write), method)

    return write_all


def text_writer(text: str) -> Writer:
    return bytes_writer(text.encode())


def bytes_writer(data: bytes) -> Writer:
    def write(stream: BinaryIO) -> None:
        stream.write(data)

    return write
