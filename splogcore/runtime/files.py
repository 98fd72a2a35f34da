"""Put exports on disk whole or not at all, or into a zip."""

import io
import os
import secrets
import stat
import zipfile
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, TypeAlias

from splogcore.values.messages import SplogError, shortened

_PACKAGE = Path(__file__).resolve().parent.parent

HOME = _PACKAGE / "bundle" if (_PACKAGE / "bundle").is_dir() else _PACKAGE.parent
# Writes one file, and may return notices about what the format could not hold.
Writer: TypeAlias = Callable[[BinaryIO], Sequence[str] | None]
_LONGEST_PATH = 300  # characters, in a message


def as_path(given: object) -> Path:
    if not isinstance(given, str | os.PathLike):
        raise SplogError(f"Expected the path of a file, not {shortened(repr(given))}.")
    return Path(given)


def check_destination(path: Path, suffixes: Collection[str]) -> None:
    """Refuse a path before the work, so that nobody waits for a file that cannot be written."""
    if path.suffix.lower() not in suffixes:
        choice = ("one of " if len(suffixes) > 1 else "") + ", ".join(suffixes)
        raise _refusal(path, f"end its name with {choice}")
    _require_free(path)
    if not path.parent.is_dir():
        raise _refusal(path, f"there is no folder {path.parent}. Create it first")
    if not os.access(path.parent, os.W_OK):
        raise _refusal(path, "its folder is read-only. Choose another place")


def save(writers: Mapping[Path, Writer]) -> list[str]:
    """Write files. None appears until all are written, so those already there survive a failure."""
    partials = {path: path.parent / f".splog-{secrets.token_hex(6)}.partial" for path in writers}
    notices: list[str] = []
    try:
        for path, write in writers.items():
            _require_free(path)
            with partials[path].open("wb") as stream:
                notices += write(stream) or ()
        for path, partial in partials.items():
            partial.replace(path)
    except OSError as error:
        raise _refusal(path, f"{error.strerror or error}. Choose another place") from error
    finally:
        for partial in partials.values():
            with suppress(OSError, ValueError):  # a read-only disk refuses even what is not there
                partial.unlink()
    return notices


def _require_free(path: Path) -> None:
    """Refuse a name that a file cannot have."""
    try:
        is_folder = stat.S_ISDIR(path.stat().st_mode)
    except (FileNotFoundError, NotADirectoryError):
        return
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise _refusal(path, f"{cause}. Choose another name") from error
    if is_folder:
        raise _refusal(path, "it is a folder. Choose another name")


def _refusal(path: Path, cause: str) -> SplogError:
    return SplogError(f"Cannot write {shortened(str(path), _LONGEST_PATH)}: {cause}.")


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
                method = (
                    zipfile.ZIP_STORED
                    if name.endswith((".parquet", ".npy"))
                    else zipfile.ZIP_DEFLATED
                )
                archive.writestr(entry, in_memory(write), method)

    return write_all


def text_writer(text: str) -> Writer:
    return bytes_writer(text.encode())


def bytes_writer(data: bytes) -> Writer:
    def write(stream: BinaryIO) -> None:
        stream.write(data)

    return write
