"""Read one zip in memory: an archive, or a format that is a zip under another name."""

import io
import lzma
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from zlib_ng import zlib_ng

from splogcore.reading.decoding import decode_name
from splogcore.reading.limits import LimitError
from splogcore.reading.parts import File
from splogcore.values.errors import SplogError

# All that zipfile and gzip raise on damaged or unsupported data.
_DAMAGE: tuple[Any, ...] = (
    zipfile.BadZipFile,
    zlib.error,
    zlib_ng.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    NotImplementedError,
    ValueError,
    OverflowError,
)
_UTF8_NAME_FLAG, _ENCRYPTED_FLAG = 0x800, 0x1
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


class CheckedZip:
    """A zip whose every member is held to the size that it claims."""

    def __init__(self, file: File) -> None:
        if file.data.startswith(_OLD_OFFICE):
            raise SplogError(
                "It is locked with a password, or in an older format. "
                f"Save an unlocked copy as {file.suffix}."
            )
        with unless_damaged(f"It is damaged, or not really a {file.suffix} file."):
            self._archive = zipfile.ZipFile(io.BytesIO(file.data))
        self.entries = self._archive.infolist()
        self.names = {entry_name(entry): entry for entry in self.entries}

    def read(self, member: str | zipfile.ZipInfo) -> bytes:
        entry = self.names.get(member) if isinstance(member, str) else member
        if entry is None:
            raise SplogError(f"It is damaged: its part {member} is missing. Save it again.")
        if entry.flag_bits & _ENCRYPTED_FLAG:
            raise SplogError("It is locked with a password. Unlock it first.")
        # zipfile cannot bound what one read of the other methods unpacks.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise SplogError("It is packed by an unusual method. Zip it again with the defaults.")
        with unless_damaged("It is damaged inside."), self._archive.open(entry) as stream:
            return stream.read(entry.file_size + 1)

    def repacked(self) -> bytes:
        stream = io.BytesIO()
        with zipfile.ZipFile(stream, "w") as archive:
            for name in filter(None, self.names):
                archive.writestr(name, self.read(name))
        return stream.getvalue()


@contextmanager
def unless_damaged(fault: str) -> Iterator[None]:
    try:
        yield
    except LimitError:
        raise
    except _DAMAGE as error:
        raise SplogError(f"{fault} Save it again.") from error


def entry_name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME_FLAG and not name.isascii():
        with suppress(UnicodeEncodeError):  # newer Pythons may have found its Unicode name
            name = decode_name(name.encode("cp437"))
    return unicodedata.normalize("NFC", name).replace("\\", "/").removeprefix("./")
