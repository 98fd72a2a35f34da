"""Open zip and gz files in memory, within the limits."""

import gzip
import io
import lzma
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator

from splogcore.reading.decoding import decode_name
from splogcore.reading.limits import MEGABYTE, NESTING, Allowance
from splogcore.reading.parts import Account, File
from splogcore.values.errors import SplogError

# All that zipfile and gzip raise on damaged or unsupported data.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    NotImplementedError,
    UnicodeDecodeError,
    OverflowError,
)
_JUNK = re.compile(r"(^|/)(\.(?!\.?/)|~\$|__MACOSX(/|$)|(Thumbs\.db|desktop\.ini|Icon\r)$)")
_UTF8_NAME_FLAG, _ENCRYPTED_FLAG = 0x800, 0x1


def is_junk(name: str) -> bool:
    """Hidden files, and what operating systems and Office leave in folders."""
    return bool(_JUNK.search(name))


def unpacked(files: list[File], allowance: Allowance, account: Account) -> list[File]:
    """Every plain file in `files` and inside their archives."""

    def expand(file: File, depth: int, alone: bool) -> Iterator[File]:
        if file.suffix not in (".zip", ".gz"):
            yield file
            return
        NESTING.check(depth, file.name)
        try:
            if file.suffix == ".gz":
                inside: Iterable[File] = [_gunzipped(file, allowance)]
            else:
                inside = _members(file, "" if alone else f"{file.stem}/", allowance, account)
            for member in inside:
                yield from expand(member, depth + 1, alone and file.suffix == ".gz")
        except _UnreadableError as error:
            account.leave_out(file.name, str(error))

    return [plain for file in files for plain in expand(file, 1, len(files) == 1)]


class _UnreadableError(SplogError):
    pass


def open_zip(file: File, allowance: Allowance) -> zipfile.ZipFile:
    """Charge the allowance before anything is unpacked. `member_bytes` holds each to its claim."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(file.data))
    except (*_DAMAGE, ValueError) as error:
        raise _UnreadableError(
            f"It is damaged, or not really a {file.suffix} file. Make it again."
        ) from error
    entries = archive.infolist()
    allowance.spend(file.name, sum(entry.file_size for entry in entries), len(entries))
    return archive


def member_bytes(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.flag_bits & _ENCRYPTED_FLAG:
        raise _UnreadableError("It is locked with a password. Unlock it first.")
    # zipfile cannot bound what one read of the other methods unpacks.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise _UnreadableError("It is packed by an unusual method. Zip it again with the defaults.")
    try:
        with archive.open(entry) as stream:
            return stream.read(entry.file_size + 1)
    except (*_DAMAGE, ValueError) as error:
        raise _UnreadableError("It is damaged inside its archive. Make it again.") from error


def _members(file: File, prefix: str, allowance: Allowance, account: Account) -> Iterator[File]:
    archive = open_zip(file, allowance)
    for entry in archive.infolist():
        name = entry.filename
        if not entry.flag_bits & _UTF8_NAME_FLAG:
            name = decode_name(name.encode("cp437", "replace"))
        name = unicodedata.normalize("NFC", name).replace("\\", "/").removeprefix("./")
        if not name or name.endswith("/") or is_junk(name):
            continue
        try:
            yield File(prefix + name, member_bytes(archive, entry))
        except _UnreadableError as error:
            account.leave_out(prefix + name, str(error))


def _gunzipped(file: File, allowance: Allowance) -> File:
    try:
        # A gz does not say how large it is. Measure it first, keeping nothing.
        with gzip.GzipFile(fileobj=io.BytesIO(file.data)) as stream:
            while chunk := stream.read(4 * MEGABYTE):
                allowance.spend(file.name, len(chunk))
            stream.seek(0)
            return File(file.stem, stream.read())
    except _DAMAGE as error:
        raise _UnreadableError("It is damaged, or not really a .gz file. Make it again.") from error
