"""What the server remembers for each browser, so that a refresh loses nothing."""

import threading
import time
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from splogcore.findings.found import Findings
from splogcore.findings.history import History, Snapshot
from splogcore.settings.declared import Settings
from splogcore.study.steadying import Steadier
from splogcore.ui.streamlit_internals import is_connected


class Stamp(NamedTuple):
    """Tells one version of a file from another."""

    nanoseconds: int
    size: int
    inode: int

    def __str__(self) -> str:
        when = datetime.fromtimestamp(self.nanoseconds / 1e9).astimezone()
        return f"{when.day} {when:%b %Y, %H:%M}"


@dataclass
class StudyFile:
    """Where a study is saved in the folder of projects, and how far."""

    written: Snapshot  # until there is a file, the study as it needs none
    name: str = ""
    stamp: Stamp | None = None  # as this study last read or wrote it
    links: tuple[str, ...] = ()  # the keys that its corpus has had
    bases: tuple[str, ...] = ()  # those of the corpora that it grew from
    public: str = ""  # the identity of the sample or the INPUT that it began on
    reading: Settings | None = None  # by which its corpus was last read for it
    is_lost: bool = False  # something else has removed or replaced it
    is_overtaken: bool = False  # the same study has been saved there from elsewhere
    due: float = 0
    failure: str = ""
    left: str = ""  # the file that it had, until something else changed that


@dataclass(eq=False)
class Remembered:
    """One visitor's study of one corpus, which all their tabs share."""

    visitor: str
    key: str
    history: History
    steadier: Steadier
    file: StudyFile
    saved: Findings  # as a project file last had them, downloaded or in the folder
    judged: dict[str, str] = field(default_factory=dict)  # the retrieval test's uploads, by role
    grown_into: str = ""  # the key of the corpus in which this study goes on
    tabs: set[str] = field(default_factory=set)  # those that have shown it
    lock: threading.RLock = field(default_factory=threading.RLock)  # held while it changes

    @property
    def snapshot(self) -> Snapshot:
        history = self.history
        return Snapshot(self.steadier.as_drawn(history.settings), history.findings)

    @property
    def is_unsaved(self) -> bool:
        """Whether findings are unsaved. Settings alone are not, since the link holds them."""
        findings = self.history.findings
        return bool(findings) and findings != self.saved

    @property
    def is_in_use(self) -> bool:
        return any(map(is_connected, [*self.tabs]))

    @property
    def has_work(self) -> bool:
        """Whether it has work of the visitor's own, as against what the corpus came with."""
        return bool(self.file.name) or self.is_ahead_of_its_file

    @property
    def is_ahead_of_its_file(self) -> bool:
        """Whether a save is due. Until there is a file, a change of settings alone starts none."""
        if self.file.name:
            return self.snapshot != self.file.written
        findings = self.history.findings
        return bool(findings) and findings != self.file.written.findings


class Visitors:
    def __init__(self, lifetime: float) -> None:
        self._lifetime, self._lock = lifetime, threading.Lock()
        self._seen: dict[str, tuple[float, dict[str, Remembered]]] = {}

    def corpora_of(self, visitor: str) -> dict[str, Remembered]:
        """Give a visitor's studies by key, oldest first. Asking puts off their expiry."""
        with self._lock:
            corpora = self._seen.get(visitor, (0, {}))[1]
            self._seen[visitor] = time.monotonic(), corpora
            return corpora

    def studies(self) -> list[Remembered]:
        with self._lock:
            return [one for _, corpora in self._seen.values() for one in [*corpora.values()]]

    def forget(self, key: str) -> None:
        with self._lock:
            for _, corpora in self._seen.values():
                corpora.pop(key, None)

    def sweep(self) -> None:
        oldest = time.monotonic() - self._lifetime
        with self._lock:
            self._seen = {name: seen for name, seen in self._seen.items() if seen[0] > oldest}
