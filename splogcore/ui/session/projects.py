"""The folder that `--projects` names. One thread saves each study there, soon after it changes."""

import logging
import os
import re
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO, NamedTuple

from splogcore.findings.history import Study
from splogcore.pipeline.stages import Pipeline, has_much_text
from splogcore.reading.limits import MEGABYTE, UPLOAD_MB
from splogcore.reading.parts import File
from splogcore.reading.project_file import SUFFIX
from splogcore.reading.sources import file_at
from splogcore.saving.files import save
from splogcore.saving.project_file import whole_project_writer
from splogcore.ui.serving import server
from splogcore.ui.serving.launch import LOOPBACK
from splogcore.ui.serving.memory import QUEUE
from splogcore.ui.serving.visitors import Remembered
from splogcore.ui.session import sources
from splogcore.values.errors import SplogError

_TICK_SECONDS, _RETRY_SECONDS, _ABANDONED_SECONDS = 1, 5, 600
_REST = 4  # times as long as the last save took, so that saving leaves the cores to the page


class Stamp(NamedTuple):
    """Tells one version of a file from another."""

    nanoseconds: int
    size: int
    inode: int

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(self.nanoseconds / 1e9).astimezone()


@dataclass(eq=False)
class Kept:
    """One visitor's study of one corpus, and its file."""

    key: str
    remembered: Remembered
    written: Study | None = None
    name: str = ""
    stamp: Stamp | None = None  # as this study last read or wrote it
    due: float = 0
    failure: str = ""
    left: str = ""  # the file that it had, until something else changed that

    @property
    def study(self) -> Study:
        history = self.remembered.history
        return Study(self.remembered.bearings.as_drawn(history.settings), history.findings)

    @property
    def is_behind(self) -> bool:
        """Until there is a file, a change of settings alone starts none."""
        if self.name or not self.written:
            return self.study != self.written
        return self.study.findings != self.written.findings


class ProjectFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().absolute()
        self._kept: dict[tuple[str, str], Kept] = {}  # by visitor and corpus
        self._saving = threading.RLock()
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            # What a killed save left. A younger one may be another server's.
            for partial in self.path.glob(".splog-*.partial"):
                if partial.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                    partial.unlink()
        except OSError as error:
            raise SplogError(
                f"Cannot keep projects in {path}: {error.strerror}. Choose another folder."
            ) from error
        if not os.access(self.path, os.W_OK):
            raise SplogError(f"Cannot keep projects in {path}: it is read-only. Choose another.")

    def listing(self) -> dict[str, Stamp]:
        """By name, the newest first."""
        paths = (path for path in self.path.glob(f"*{SUFFIX}") if path.is_file())
        named = (path for path in paths if path.name.isprintable() and path.name[0] != ".")
        stamps = [(stamp, path.name) for path in named if (stamp := _stamp(path))]
        return {name: stamp for stamp, name in sorted(stamps, reverse=True)}

    def read(self, name: str) -> tuple[File, Stamp]:
        """Only what the folder lists, so a visitor can name no other path."""
        if not (stamp := self.listing().get(name)):
            raise SplogError(f"{name} is no longer in the project folder.")
        UPLOAD_MB.check(stamp.size / MEGABYTE, name)
        return file_at(self.path / name), stamp

    def watch(self, visitor: str, key: str, remembered: Remembered) -> Kept:
        """An upload gets a file at once; a sample, or another's upload, with its first finding."""
        kept = self._kept.get((visitor, key))
        if not kept or kept.remembered is not remembered:
            is_safe = key in sources.public() or any(key == one for _, one in [*self._kept])
            written = Study(remembered.history.settings, remembered.saved) if is_safe else None
            kept = self._kept[visitor, key] = Kept(key, remembered, written)
        return kept

    def opened(self, visitor: str, kept: Kept) -> None:
        """From its file, which is not written until something changes."""
        kept.written = kept.study
        self._kept[visitor, kept.key] = kept

    def hand_over(self, visitor: str, old_key: str, new: Kept) -> None:
        """A corpus that grew goes on in the same file."""
        with self._saving:
            if old := self._kept.get((visitor, old_key)):
                new.name, new.stamp = old.name, old.stamp
                old.name, old.stamp, old.written = "", None, old.study
            self._kept[visitor, new.key] = new

    def is_saving(self, visitor: str, key: str) -> bool:
        kept = self._kept.get((visitor, key))
        return bool(kept and not kept.failure)

    def names_open(self, visitor: str) -> set[str]:
        studies = [kept for (one, _), kept in [*self._kept.items()] if one == visitor]
        return {kept.name for kept in studies if not sources.is_gone(kept.key, is_use=False)}

    def names_of(self, keys: list[str]) -> list[str]:
        return [kept.name for kept in [*self._kept.values()] if kept.key in keys and kept.name]

    def save_changes(self, at_once: bool = False) -> None:
        with self._saving:
            for which, kept in [*self._kept.items()]:
                if sources.is_gone(kept.key, is_use=False):
                    del self._kept[which]
                elif not kept.is_behind:
                    kept.failure = ""
                elif at_once or time.monotonic() >= kept.due:
                    self._attempt(kept)

    def save_forever(self) -> None:
        while True:
            time.sleep(_TICK_SECONDS)
            self.save_changes()

    def _attempt(self, kept: Kept) -> None:
        started = time.monotonic()
        try:
            self._save(kept)
            kept.failure = ""
        except SplogError as error:
            kept.failure = str(error)
        except Exception:  # this thread must go on, for the other studies
            logging.getLogger(__name__).exception("Saving failed")
            kept.failure = "Splog met a fault of its own; see the terminal that started it."
        rest = _REST * (time.monotonic() - started) + _RETRY_SECONDS * bool(kept.failure)
        kept.due = time.monotonic() + rest

    def _save(self, kept: Kept) -> None:
        study, source, name = kept.study, sources.find(kept.key, is_use=False), kept.name
        if not name or _stamp(self.path / name) not in (kept.stamp, None):
            name = self._free_name(name or study.findings.title or source.title)
        path, pipeline = self.path / name, Pipeline(source, study.settings, QUEUE, study.findings)
        before = kept.stamp if name == kept.name else None
        stamps: list[Stamp | None] = []

        def write(stream: BinaryIO) -> None:
            whole_project_writer(pipeline)(stream)
            stream.flush()
            os.fsync(stream.fileno())  # or a power cut could leave the name on an empty file
            stamps.append(_stamp(stream.fileno()))
            if _stamp(path) not in (before, None):
                raise SplogError(f"Something else has just written {name}.")

        is_large = has_much_text(pipeline.corpus())
        QUEUE.get((kept.key, object()), lambda: save({path: write}), is_large, keep=False)
        kept.left = kept.name if kept.name not in ("", name) else kept.left
        kept.name, kept.stamp, kept.written = name, stamps[0], study
        kept.remembered.saved = study.findings

    def _free_name(self, title: str) -> str:
        stem = re.sub(r"(\.[a-z]{2,7})+(?= |$)", "", title)
        stem = re.sub(r"[\x00-\x2f:-@[-`{-\x7f\s]+", "-", stem)[:50].strip("-")
        stem = "".join(filter(str.isprintable, stem)) or "project"
        names = (f"{stem}{copy}{SUFFIX}" for copy in chain([""], (f"-{n}" for n in count(2))))
        taken = {kept.name for kept in [*self._kept.values()]}
        return next(n for n in names if n not in taken and not os.path.lexists(self.path / n))


def _stamp(file: Path | int) -> Stamp | None:
    with suppress(OSError):
        status = os.fstat(file) if isinstance(file, int) else file.stat()
        return Stamp(status.st_mtime_ns, status.st_size, status.st_ino)
    return None


FOLDER: ProjectFolder | None = None


def keep_in(path: Path, host: str) -> None:
    global FOLDER
    if host not in LOOPBACK:
        raise SplogError(
            "--projects cannot go with --host: every visitor could open your projects, and "
            "their uploads would be written to your disk. Leave out one of the two."
        )
    server.ON_STOP.append(save_now)
    FOLDER = ProjectFolder(path)
    threading.Thread(target=FOLDER.save_forever, daemon=True).start()


def will_save(visitor: str, key: str) -> bool:
    """Even if the tab is closed."""
    return bool(FOLDER and FOLDER.is_saving(visitor, key))


def save_now() -> None:
    """Before the server stops, or an upload is forgotten."""
    if FOLDER:
        FOLDER.save_changes(at_once=True)
