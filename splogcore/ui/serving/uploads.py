"""Uploads, held in memory under unguessable keys, within a budget and a lifetime."""

import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from splogcore.reading.limits import MEGABYTE, UPLOAD_MB
from splogcore.reading.parts import File
from splogcore.study.sources import Source
from splogcore.values.messages import SplogError, counted


@dataclass
class Upload:
    key: str
    files: list[File]
    owner: str  # the visitor who brought a corpus; nobody, for metadata and the like
    base: str  # the key of the corpus that it adds documents to, or goes with
    last_used: float
    source: Source | None = None  # once it is a corpus
    is_forgotten: bool = False  # but held, as a corpus that grew from it reads its files
    sheet: str = ""  # the name of a file in it that seems to be the others' metadata
    is_sheet_news: bool = True  # until the offer to join it is answered

    @property
    def title(self) -> str:
        return self.files[0].name if len(self.files) == 1 else counted(len(self.files), "file")

    @property
    def size(self) -> int:
        return sum(len(file.data) for file in self.files)


class Uploads:
    def __init__(
        self,
        budget: int,
        lifetime: float,
        on_forget: Callable[[str], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.budget, self.lifetime = budget, lifetime
        self._on_forget, self._clock = on_forget, clock
        self._held: dict[str, Upload] = {}
        self._lock = threading.RLock()

    @property
    def minutes(self) -> int:
        return round(self.lifetime / 60)

    def add(self, files: list[File], owner: str = "", base: str = "", key: str = "") -> Upload:
        """Hold an upload under a random key, unless a free one is given."""
        with self._lock:
            key = key if key and key not in self._held else secrets.token_urlsafe(24)
            upload = Upload(key, files, owner, base, self._clock())
            UPLOAD_MB.check(upload.size / MEGABYTE, upload.title)
            # Refusing keeps one visitor from pushing out another's work.
            if sum(one.size for one in [upload, *self._held.values()]) > self.budget:
                raise SplogError(
                    f"There is no room for {upload.title}: this server holds "
                    f"{self.budget // MEGABYTE:,} MB of uploads in all. Forget an earlier one, or "
                    "raise SPLOG_UPLOADS_MB."
                )
            return self._held.setdefault(key, upload)

    def get(self, key: str, is_use: bool = True) -> Upload | None:
        upload = self._held.get(key)
        if not upload or upload.is_forgotten:
            return None
        if is_use:
            upload.last_used = self._clock()
        return upload

    def lineage(self, key: str) -> list[Upload]:
        """List this upload, then the one that it grew from or goes with, and so on."""
        upload = self._held.get(key)
        return [upload, *self.lineage(upload.base)] if upload else []

    def grown_from(self, key: str) -> list[Upload]:
        """The corpora that hold this one's documents and more."""
        corpora = [one for one in [*self._held.values()] if one.owner and not one.is_forgotten]
        return [one for one in corpora if key in (step.base for step in self.lineage(one.key))]

    def forget(self, key: str) -> None:
        """Forget an upload and what goes with it. One that grew from it keeps what it reads."""
        with self._lock:
            if not (upload := self.get(key, is_use=False)):
                return
            upload.is_forgotten = True
            self._on_forget(key)
            for one in self.lineage(key):
                if one.is_forgotten and not self.grown_from(one.key):
                    self._held = {
                        name: other
                        for name, other in self._held.items()
                        if one.key not in (name, other.base)
                    }

    def sweep(self) -> None:
        oldest = self._clock() - self.lifetime
        for upload in [*self._held.values()]:
            lasts_with_its_corpus = not upload.owner and upload.base in self._held
            if upload.last_used < oldest and not lasts_with_its_corpus:
                self.forget(upload.key)
