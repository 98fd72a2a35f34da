"""How much one upload may hold. Each limit has an environment variable."""

import os
from typing import NamedTuple

from splogcore.runtime import memory
from splogcore.values.messages import SplogError

MEGABYTE = memory.MEGABYTE


class LimitError(SplogError):
    """Past a limit the whole upload is refused, not just the file."""


class Limit(NamedTuple):
    variable: str
    default: int
    wording: str = "{:,}"

    @property
    def value(self) -> int:
        setting = os.environ.get(self.variable, str(self.default))
        if not setting.isdecimal():
            raise LimitError(f"{self.variable} must be a whole number, not {setting!r}.")
        return int(setting)

    def check(self, amount: float, name: str) -> None:
        if amount > self.value:
            raise LimitError(
                f"{name} is past the limit of {self.wording.format(self.value)}. "
                f"Use a smaller part of it, or raise {self.variable}."
            )


UPLOAD_MB = Limit("SPLOG_MAX_UPLOAD_MB", 500, "{:,} MB for an upload")
UNPACKED_MB = Limit("SPLOG_MAX_UNPACKED_MB", 2000, "{:,} MB once unpacked")
FILES = Limit("SPLOG_MAX_FILES", 200_000, "{:,} files in an archive")
NESTING = Limit("SPLOG_MAX_NESTING", 2, "archives nested {} deep")


def require_room(need: float, name: str) -> None:
    """Refuse to go on reading if `need`, the bytes that it takes so far, does not fit."""
    if not memory.fits(need):
        raise LimitError(
            f"Reading {name} would take over the {memory.room() // MEGABYTE:,} MB of memory that "
            f"there is room for. Use a smaller part of it, or raise {memory.VARIABLE}."
        )


class Allowance:
    """What an upload has unpacked so far, across all its archives."""

    def __init__(self) -> None:
        self.bytes = 0
        self.files = 0

    def spend(self, name: str, size: int, files: int = 0) -> None:
        self.claim(name, size, files)
        require_room(self.bytes, name)

    def claim(self, name: str, size: int, files: int = 0) -> None:
        """Count against the limits what is measured, but not yet kept."""
        self.bytes += size
        self.files += files
        UNPACKED_MB.check(self.bytes / MEGABYTE, name)
        FILES.check(self.files, name)
