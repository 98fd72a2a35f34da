"""The folder of projects: what it lists, and how one file in it is read, written and deleted."""

import io
import json
import os
import re
import time
import zipfile
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from itertools import chain, count
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from splogcore.reading.decoding import encodable
from splogcore.reading.limits import MEGABYTE, UPLOAD_MB
from splogcore.reading.parts import PROJECT_SUFFIX, File
from splogcore.reading.paths import read_bytes
from splogcore.runtime.files import save
from splogcore.ui.serving.access import require_writable
from splogcore.ui.serving.visitors import Stamp
from splogcore.values.messages import SplogError

_ORIGIN = "origin.json"
_ABANDONED_SECONDS = 600


class Origin(NamedTuple):
    """How an open tab finds its way back. It is inside the project, so it survives a renaming."""

    visitor: str
    links: tuple[str, ...]  # the keys by which links name its corpus
    bases: tuple[str, ...]  # those of the corpora that it grew from
    public: str  # the identity of the sample or the command's INPUT that it began on, if any
    defaults: dict[str, Any]  # the settings from which those links list their differences
    query: dict[str, str]  # the study's own settings, as such a link lists them


class ProjectFolder:
    """The folder in which studies are saved. It need not exist until the first one is."""

    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().absolute()
        # What a killed save left. A younger one may be another server's.
        with suppress(OSError):
            for partial in self.path.glob(".splog-*.partial"):
                if partial.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                    partial.unlink()

    def place(self, name: str = "") -> str:
        """Spell a file's path for people to read."""
        return encodable(str(self.path / name))

    def listing(self) -> dict[str, Stamp]:
        """List the projects' stamps by name, the newest first."""
        names: list[str] = []
        with suppress(OSError):
            names = [
                path.name for path in self.path.iterdir() if path.suffix.lower() == PROJECT_SUFFIX
            ]
        names = [name for name in names if name[0] != "." and os.path.isfile(self.path / name)]  # noqa: PTH113 (it never raises)
        stamps = [(stamp, name) for name in names if (stamp := self.stamp_of(name))]
        return {name: stamp for stamp, name in sorted(stamps, reverse=True)}

    def stamp_of(self, name: str) -> Stamp | None:
        with suppress(OSError):
            return _stamp((self.path / name).stat())
        return None

    def origin_of(self, name: str) -> Origin | None:
        return _origin_in(self.path / name, self.stamp_of(name))

    def read(self, name: str) -> tuple[File, Stamp]:
        """Read a project that the folder lists, so that a visitor can name no other path."""
        if not (stamp := self.listing().get(name)):
            raise SplogError(f"{encodable(name)} is no longer in the project folder.")
        UPLOAD_MB.check(stamp.size / MEGABYTE, encodable(name))
        return File(encodable(name), read_bytes(self.path / name)), stamp

    def write(self, name: str, project: bytes, origin: Origin | None, over: Stamp | None) -> Stamp:
        """Write a project. Refuses if the file is not the version `over`, as work would be lost."""
        whole, stamps = io.BytesIO(project), []
        if origin:
            with zipfile.ZipFile(whole, "a") as archive:
                archive.writestr(zipfile.ZipInfo(_ORIGIN), json.dumps(origin._asdict()))

        def write(stream: BinaryIO) -> None:
            stream.write(whole.getbuffer())
            stream.flush()
            os.fsync(stream.fileno())  # or a power cut could leave the name on an empty file
            stamps.append(_stamp(os.fstat(stream.fileno())))
            if self.stamp_of(name) not in (over, None):
                raise SplogError(f"Something else has just written {name}.")

        require_writable(self.path)
        save({self.path / name: write})
        return stamps[0]

    def delete(self, name: str) -> None:
        try:
            (self.path / name).unlink(missing_ok=True)
        except OSError as error:
            raise SplogError(f"Cannot delete {self.place(name)}: {error.strerror}.") from error

    def free_name(self, title: str, taken: Collection[str]) -> str:
        stem = re.sub(r"(\.[a-z]{2,7})+(?= |$)", "", title, flags=re.IGNORECASE)
        stem = re.sub(r"[\x00-\x2f:-@[-`{-\x7f\s]+", "-", stem)[:50].strip("-")
        stem = "".join(filter(str.isprintable, stem)) or "project"
        names = (
            f"{stem}{copy}{PROJECT_SUFFIX}" for copy in chain([""], (f"-{n}" for n in count(2)))
        )
        return next(n for n in names if n not in taken and not os.path.lexists(self.path / n))


def _stamp(status: os.stat_result) -> Stamp:
    return Stamp(status.st_mtime_ns, status.st_size, status.st_ino)


@lru_cache(1024)
def _origin_in(path: Path, version: Stamp | None) -> Origin | None:
    from pydantic import TypeAdapter

    # Whatever is wrong with the file is told when someone opens it.
    with suppress(Exception), zipfile.ZipFile(path) as archive, archive.open(_ORIGIN) as part:
        return TypeAdapter(Origin).validate_json(part.read(10 * MEGABYTE))
    return None
