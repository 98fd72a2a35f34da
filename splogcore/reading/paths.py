"""Paths on this computer -> files. The app's pages never come through here."""

import os
from collections.abc import Sequence
from pathlib import Path

from splogcore.reading.archives import is_junk
from splogcore.reading.decoding import decode_names
from splogcore.reading.parts import File, ReceiptDraft, natural_order
from splogcore.values.messages import SplogError


def exists(path: str | os.PathLike[str]) -> bool:
    """Whether a path exists. Unlike `Path.exists`, it takes one too long or in a closed folder."""
    return os.path.exists(path)  # noqa: PTH110


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise SplogError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except ValueError as error:
        raise SplogError(f"{str(path)!r} is no path: {error}.") from error


def file_at(path: str | os.PathLike[str]) -> File:
    return File(Path(path).name, read_bytes(Path(path)))


def files_at(paths: Sequence[Path], draft: ReceiptDraft) -> list[File]:
    files = []
    same_names = len({path.name for path in paths}) < len(paths)
    for path in paths:
        whole = path.as_posix().lstrip("/")
        if not (exists(path) and path.is_dir()):
            files.append(File(_text(whole if same_names else path.name), read_bytes(path)))
            continue
        top, inside = whole if same_names else path.resolve().name, []
        for inner in _walk(path, draft):
            name = inner.relative_to(path).as_posix()
            name = _text(f"{top}/{name}" if len(paths) > 1 else name)
            try:
                inside.append(File(name, inner.read_bytes()))
            except OSError as error:
                draft.leave_out(name, f"It cannot be read: {error.strerror}.")
        files += sorted(inside, key=natural_order)
    return files


def _walk(folder: Path, draft: ReceiptDraft) -> list[Path]:
    def unreadable(error: OSError) -> None:
        draft.leave_out(_text(error.filename), f"It cannot be read: {error.strerror}.")

    found = []
    for parent, folders, names in os.walk(folder, onerror=unreadable):
        folders[:] = [name for name in folders if not is_junk(name)]
        for path in (Path(parent, name) for name in folders + names if not is_junk(name)):
            if path.is_file():
                found.append(path)
            elif path.is_symlink() or not path.is_dir():
                name = _text(path.relative_to(folder).as_posix())
                draft.leave_out(name, "It is a link to a folder, a broken link or a device.")
    return found


def _text(name: str) -> str:
    return decode_names([os.fsencode(name)])[0]
