"""Uploads, held in memory under unguessable keys, within a budget and a lifetime."""

import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from splogcore.pipeline.sources import Source
from splogcore.reading.limits import MEGABYTE, UPLOAD_MB
from splogcore.reading.parts import File
from splogcore.values.errors import SplogError
from splogcore.values.wording import counted


@dataclass
class Upload:
    key: str
    files: list[File]
    part_of: str  # the key of the upload that it goes with, if it is metadata or more documents
    last_used: float
    source: Source | None = None  # if it is a corpus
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

    def add(self, files: list[File], part_of: str = "") -> Upload:
        upload = Upload(secrets.token_urlsafe(24), files, self.first_of(part_of), self._clock())
        UPLOAD_MB.check(upload.size / MEGABYTE, upload.title)
        with self._lock:
            self.sweep()
            # Refusing keeps one visitor from pushing out another's work.
            if sum(one.size for one in [upload, *self._held.values()]) > self.budget:
                raise SplogError(
                    f"There is no room for {upload.title}: this server holds "
                    f"{self.budget // MEGABYTE:,} MB of uploads in all. Forget an earlier one, or "
                    "raise SPLOG_UPLOADS_MB."
                )
            return self._held.setdefault(upload.key, upload)

    def get(self, key: str, is_use: bool = True) -> Upload | None:
        with self._lock:
            self.sweep()
            if (upload := self._held.get(key)) and is_use:
                self._held.get(upload.part_of, upload).last_used = self._clock()
            return upload

    def first_of(self, key: str) -> str:
        """The key of the upload that this one is part of, or else its own."""
        upload = self._held.get(key)
        return (upload and upload.part_of) or key

    def with_parts(self, key: str) -> list[str]:
        return [key, *(one.key for one in [*self._held.values()] if one.part_of == key)]

    def forget(self, key: str) -> None:
        """With all that is part of it."""
        with self._lock:
            for one in self.with_parts(key):
                self._held.pop(one, None)
                self._on_forget(one)

    def sweep(self) -> None:
        with self._lock:
            oldest = self._clock() - self.lifetime
            for upload in list(self._held.values()):
                if upload.last_used < oldest and upload.part_of not in self._held:
                    self.forget(upload.key)
