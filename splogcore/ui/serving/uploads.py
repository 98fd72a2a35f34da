"""Uploads, held in memory under unguessable keys, within a budget and a lifetime."""

import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from splogcore.reading.limits import MEGABYTE, UPLOAD_MB
from splogcore.reading.parts import File
from splogcore.saving.settings import Settings
from splogcore.ui.session import sources
from splogcore.values.errors import SplogError
from splogcore.values.wording import counted


@dataclass
class Upload:
    source: sources.Source
    size: int
    last_used: float
    settings: Settings = field(default_factory=Settings)  # so that a refresh keeps them too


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

    def add(self, files: list[File]) -> Upload:
        title = files[0].name if len(files) == 1 else counted(len(files), "file")
        size = sum(len(file.data) for file in files)
        with self._lock:
            self._require_room(size, title)
            key = secrets.token_urlsafe(24)
            self._held[key] = Upload(sources.of_upload(key, title, files), size, self._clock())
            return self._held[key]

    def charge(self, key: str, file: File) -> None:
        """Count a file that joins an upload, such as its metadata, against the budget."""
        with self._lock:
            self._require_room(len(file.data), file.name)
            if upload := self._held.get(key):
                upload.size += len(file.data)

    def get(self, key: str) -> Upload | None:
        with self._lock:
            self.sweep()
            if upload := self._held.get(key):
                upload.last_used = self._clock()
            return upload

    def forget(self, key: str) -> None:
        with self._lock:
            self._held.pop(key, None)
            self._on_forget(key)

    def sweep(self) -> None:
        with self._lock:
            oldest = self._clock() - self.lifetime
            for key in [key for key, upload in self._held.items() if upload.last_used < oldest]:
                self.forget(key)

    def _require_room(self, size: int, title: str) -> None:
        UPLOAD_MB.check(size / MEGABYTE, title)
        self.sweep()
        # Refusing keeps one visitor from pushing out another's work.
        if size + sum(upload.size for upload in self._held.values()) > self.budget:
            raise SplogError(
                f"There is no room for {title}: this server holds {self.budget // MEGABYTE:,} "
                "MB of uploads in all. Forget an earlier one, or raise SPLOG_UPLOADS_MB."
            )
