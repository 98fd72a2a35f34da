"""Read one zip in memory: an archive, or a format that is a zip under another name."""

import io
import struct
import unicodedata
import zipfile
import zlib

from splogcore.reading.decoding import decode_names
from splogcore.reading.parts import File, damaged_unless_read_as
from splogcore.values.messages import SplogError

_UTF8_NAME_FLAG, _ENCRYPTED_FLAG = 0x800, 0x1
_UNICODE_PATH = 0x7075
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


class CheckedZip:
    """A zip whose every member is held to the size that it claims."""

    def __init__(self, file: File) -> None:
        if file.data.startswith(_OLD_OFFICE):
            raise SplogError(
                "It is locked with a password, or in an older format. "
                f"Save an unlocked copy as {file.suffix}."
            )
        with damaged_unless_read_as(f"a {file.suffix} file"):
            self._archive = zipfile.ZipFile(io.BytesIO(file.data))
        entries = self._archive.infolist()
        self.members = list(zip(_names_of(entries), entries, strict=True))
        self.names = dict(self.members)
        self.size = sum(entry.file_size for entry in entries)  # once unpacked

    def read(self, member: str | zipfile.ZipInfo) -> bytes:
        entry = self.names.get(member) if isinstance(member, str) else member
        if entry is None:
            raise SplogError(f"It is damaged: its part {member} is missing. Save it again.")
        if entry.flag_bits & _ENCRYPTED_FLAG:
            raise SplogError("It is locked with a password. Unlock it first.")
        # zipfile cannot bound what one read of the other methods unpacks.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise SplogError("It is packed by an unusual method. Zip it again with the defaults.")
        with damaged_unless_read_as(), self._archive.open(entry) as stream:
            return stream.read(entry.file_size + 1)


def _names_of(entries: list[zipfile.ZipInfo]) -> list[str]:
    """Decode the names. zipfile takes one not marked as UTF-8 for cp437, whatever wrote it."""
    names, unmarked = {entry: entry.filename for entry in entries}, {}
    for entry in entries:
        if second_name := _unicode_name(entry):
            names[entry] = second_name
        elif not entry.flag_bits & _UTF8_NAME_FLAG:
            unmarked[entry] = entry.orig_filename.encode("cp437")
    names.update(zip(unmarked, decode_names([*unmarked.values()]), strict=True))
    slashed = (name.replace("\\", "/").removeprefix("./") for name in names.values())
    return [unicodedata.normalize("NFC", name) for name in slashed]


def _unicode_name(entry: zipfile.ZipInfo) -> str:
    """Find the second name in UTF-8 that some programs store, with a checksum of the first."""
    extra = entry.extra
    while len(extra) >= 4 and not entry.flag_bits & _UTF8_NAME_FLAG:
        kind, size = struct.unpack_from("<HH", extra)
        field, extra = extra[4 : 4 + size], extra[4 + size :]
        checksum = zlib.crc32(entry.orig_filename.encode("cp437"))
        if kind == _UNICODE_PATH and field[:5] == struct.pack("<BI", 1, checksum):
            return field[5:].decode("utf-8", "replace")
    return ""
